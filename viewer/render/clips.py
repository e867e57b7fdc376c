"""Clips: which frames they show and for how long, and writing them as a GIF or an animated PNG."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from hitbench.scenes import InputError
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.script import Script

from .capture import Size, side_by_side

_RATE = 25  # pictures a second. A GIF counts time in hundredths, so 30 or 60 would run at the wrong speed
_SHORTEST, _STRETCHED_TO = 1.0, 2.0  # seconds: a shorter clip is over before it can be read
_LEAST_PICTURE, _MOST_PICTURE = 0.02, 60.0  # seconds. Browsers slow down a GIF that asks for less
_MOST_PIXELS = 600_000_000  # Pillow holds a whole clip in memory


class Clip(NamedTuple):
    moments: Sequence[Moment]
    seconds_each: float
    size: Size


def cut(script: Script, first: int, last: int, size: Size, slow: float | None = None) -> Clip:
    """At the scene's own speed it skips frames. Slowed, it shows every one."""
    dt = script.at(0).settings.dt
    if slow is None:
        slow = _STRETCHED_TO / ((last - first) * dt) if round((last - first) * dt, 6) < _SHORTEST else 1.0
    seconds = dt * slow if slow > 1 else max(dt, 1 / _RATE)
    count = last - first + 1 if slow > 1 else math.floor(round((last - first) * dt / seconds, 6)) + 1
    _check(count, size)
    numbers = [first + round(i * (last - first) / max(1, count - 1)) for i in range(count)]
    return Clip(list(_shown(script, numbers)), seconds, size)


def writing(path: Path, clip: Clip, draw: Callable[[Moment, Size], Image.Image]) -> Iterator[int]:
    """Yields once for each picture, so that a window can go on drawing. The file is written before the last."""
    moments, seconds, size = clip
    _check(len(moments), size)
    is_gif, images, file = path.suffix.lower() == ".gif", list[Image.Image](), io.BytesIO()
    if is_gif:  # with the palette chosen beforehand, each picture shrinks to a quarter as soon as it is drawn
        samples = [draw(moment, size) for moment in (*moments[:: math.ceil(len(moments) / 8)], moments[-1])]
        palette = side_by_side(samples, 1).quantize(255, Image.Quantize.FASTOCTREE)
    for moment in moments:
        if images:
            yield len(images)
        image = draw(moment, size)
        images.append(image.quantize(palette=palette, dither=Image.Dither.NONE) if is_gif else image)
    duration = 10 * round(100 * min(_MOST_PICTURE, max(_LEAST_PICTURE, seconds)))
    images[0].save(file, "GIF" if is_gif else "PNG", save_all=True, append_images=images[1:], duration=duration, loop=0)
    write_whole(path, file.getvalue())
    yield len(images)


def _check(count: int, size: Size) -> None:
    if count * size[0] * size[1] > _MOST_PIXELS:
        raise InputError(
            f"the clip would pass the limit of {_MOST_PIXELS:,} pixels in all; shorten it, or lower the size"
        )


def _shown(script: Script, numbers: list[int]) -> Iterator[Moment]:
    """Where frames are skipped, one on which a fault begins takes the place of the next that would be shown."""
    played, kinds = script.moments(), set[str]()
    for number in numbers:
        onset = None
        for moment in played:
            before, kinds = kinds, {fault.kind for lane in moment.lanes if lane.frame for fault in lane.frame.faults}
            onset = onset or (moment if kinds - before else None)
            if moment.number == number:
                yield onset if onset and numbers[0] < number < numbers[-1] else moment
                break
