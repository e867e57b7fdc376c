"""Pictures and clips of a scene, as files. OpenGL is loaded only when the first one is drawn."""

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from PIL import Image, PngImagePlugin

from hitbench.scenes import Drawing, InputError
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.model.limits import MOST_PIXELS_A_SIDE
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.playback.script import Script
from hitbench.scenes.presets import built_in

from .context import hidden_window

Size = tuple[int, int]
DEFAULT_FRAME = 45
_CLIP_RATE = 25  # pictures a second. A GIF counts time in hundredths, so 30 or 60 would run at the wrong speed
_MOST_CLIP_PIXELS = 600_000_000  # Pillow holds a whole clip in memory


def parse_size(text: str) -> Size:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found or not all(1 <= int(side) <= MOST_PIXELS_A_SIDE for side in found.groups()):
        raise InputError(
            f"size must be like 1280x720, within the limit of {MOST_PIXELS_A_SIDE:,} pixels a side, not {text!r}"
        )
    return int(found[1]), int(found[2])


def picture(moment: Moment, size: Size, drawings: list[Drawing] | None = None, labeled: bool = True) -> Image.Image:
    hidden_window().switch_to()
    from .studio import shared_studio  # only now: it needs the context

    return shared_studio().picture(moment, size, drawings=drawings, labeled=labeled)


def png_bytes(image: Image.Image, texts: Mapping[str, str] | None = None, smallest: bool = False) -> bytes:
    info, file = PngImagePlugin.PngInfo(), io.BytesIO()
    for key, text in (texts or {}).items():
        info.add_itxt(key, text, zip=True)
    image.save(file, "PNG", pnginfo=info, optimize=smallest)
    return file.getvalue()


def write_clip(
    path: Path, script: Script, first: int, last: int, size: Size, track: Callable[[list[int]], Iterable[int]]
) -> None:
    """A GIF or an animated PNG that plays at the scene's own speed."""
    rate = script.at(0).settings.fps
    count = math.floor((last - first) * min(1.0, _CLIP_RATE / rate)) + 1
    if count * size[0] * size[1] > _MOST_CLIP_PIXELS:
        raise InputError(
            f"the clip would pass the limit of {_MOST_CLIP_PIXELS:,} pixels in all; shorten it, or lower the size"
        )
    numbers = [first + round(i * (last - first) / max(1, count - 1)) for i in range(count)]
    moments = list(_shown(script, numbers))
    is_gif, images = path.suffix.lower() == ".gif", (picture(moments[i], size) for i in track(list(range(count))))
    if is_gif:
        # With the palette chosen beforehand, each picture shrinks to a quarter as soon as it is drawn.
        samples = [picture(moment, size) for moment in moments[:: math.ceil(count / 8)] + moments[-1:]]
        palette = _side_by_side(samples, 1).quantize(255, Image.Quantize.FASTOCTREE)
        images = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)

    file, milliseconds = io.BytesIO(), min(60_000, round(1000 / min(rate, _CLIP_RATE)))
    opening, *rest = images
    opening.save(file, "GIF" if is_gif else "PNG", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    write_whole(path, file.getvalue())


def _shown(script: Script, numbers: list[int]) -> Iterator[Moment]:
    """A clip skips frames. One on which a fault begins takes the place of the next that would be shown."""
    played, kinds = script.moments(), set[str]()
    for number in numbers:
        onset = None
        for moment in played:
            before, kinds = kinds, {fault.kind for lane in moment.lanes if lane.frame for fault in lane.frame.faults}
            onset = onset or (moment if kinds - before else None)
            if moment.number == number:
                yield onset if onset and numbers[0] < number < numbers[-1] else moment
                break


def contact_sheet(track: Callable[[list[str]], Iterable[str]]) -> Image.Image:
    pictures = [picture(open_script(name).at(DEFAULT_FRAME), (800, 450)) for name in track(list(built_in()))]
    return _side_by_side(pictures, columns=3, gap=6)


def _side_by_side(images: list[Image.Image], columns: int, gap: int = 0) -> Image.Image:
    width, height = (side + gap for side in images[0].size)
    sheet = Image.new("RGB", (columns * width - gap, math.ceil(len(images) / columns) * height - gap))
    for place, image in enumerate(images):
        sheet.paste(image, (place % columns * width, place // columns * height))
    return sheet
