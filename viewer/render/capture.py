"""Pictures of a scene, as files. OpenGL is loaded only when the first one is drawn."""

import io
import math
import re
from collections.abc import Callable, Iterable, Mapping

from PIL import Image, PngImagePlugin

from hitbench.scenes import Drawing, InputError
from hitbench.scenes.model.drawing import OVERLAYS
from hitbench.scenes.model.errors import unknown
from hitbench.scenes.model.limits import MOST_PIXELS_A_SIDE
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.playback.script import Script
from hitbench.scenes.presets import built_in

from .camera import Orbit
from .context import hidden_window

Size = tuple[int, int]
DEFAULT_FRAME = 45
_OWN_VIEW = Orbit()


def parse_size(text: str) -> Size:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found or not all(1 <= int(side) <= MOST_PIXELS_A_SIDE for side in found.groups()):
        raise InputError(
            f"size must be like 1280x720, within the limit of {MOST_PIXELS_A_SIDE:,} pixels a side, not {text!r}"
        )
    return int(found[1]), int(found[2])


def parse_hidden(texts: Iterable[str]) -> frozenset[str]:
    """From names of overlays, which may also be joined by commas."""
    names = frozenset(filter(None, (part.strip().lower() for text in texts for part in text.split(","))))
    for name in sorted(names - OVERLAYS.keys()):
        raise unknown("overlay to hide:", name, OVERLAYS)
    return names


def orbit_for(script: Script, camera: str | None) -> Orbit:
    """The one that is asked for, or else that of the F12 picture that the script came from."""
    return Orbit.from_png_text(script.notes) if camera is None else Orbit.parse(camera)


def picture(
    moment: Moment, size: Size, drawings: list[Drawing] | None = None, labeled: bool = True, orbit: Orbit = _OWN_VIEW
) -> Image.Image:
    hidden_window().switch_to()
    from .studio import shared_studio  # only now: it needs the context

    return shared_studio().picture(moment, size, orbit, drawings, labeled)


def png_bytes(image: Image.Image, texts: Mapping[str, str] | None = None, smallest: bool = False) -> bytes:
    info, file = PngImagePlugin.PngInfo(), io.BytesIO()
    for key, text in (texts or {}).items():
        info.add_itxt(key, text, zip=True)
    image.save(file, "PNG", pnginfo=info, optimize=smallest, compress_level=3)  # the default takes twice as long
    return file.getvalue()


def contact_sheet(track: Callable[[list[str]], Iterable[str]]) -> Image.Image:
    pictures = [picture(open_script(name).at(DEFAULT_FRAME), (800, 450)) for name in track(list(built_in()))]
    return side_by_side(pictures, columns=3, gap=6)


def side_by_side(images: list[Image.Image], columns: int, gap: int = 0) -> Image.Image:
    width, height = (side + gap for side in images[0].size)
    sheet = Image.new("RGB", (columns * width - gap, math.ceil(len(images) / columns) * height - gap))
    for place, image in enumerate(images):
        sheet.paste(image, (place % columns * width, place // columns * height))
    return sheet
