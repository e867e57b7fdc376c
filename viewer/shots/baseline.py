"""A baseline is one PNG with the numbers inside it, so that the two can never be out of step."""

import json
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from hitbench.scenes import InputError
from hitbench.scenes.formats.files import check_format, read_bytes, reading, write_whole
from hitbench.scenes.formats.png import open_png
from hitbench.scenes.model.limits import FILE_LIMIT, LARGEST_FILE

from ..render.capture import png_bytes
from .numbers import Numbers

FORMAT = 2
LOOK = 3
"""Raise it in any release that draws a scene differently, so that no user's baseline fails for that."""

_KEY = "hitbench numbers"
_ADVICE = "Restore it, or delete it and run `shots update`"


class Baseline(NamedTuple):
    image: Image.Image
    numbers: Numbers
    look: int = LOOK


def read_baseline(path: Path) -> Baseline | None:
    if not path.exists():
        return None
    with reading(path):
        data = read_bytes(path)
        try:
            image = open_png(data)
            stored = json.loads(image.info.get(_KEY, "null"))
        except InputError as error:
            raise InputError(f"{error}. {_ADVICE}") from None
        except (ValueError, RecursionError):
            raise InputError(f"this baseline is damaged. {_ADVICE}") from None
        if isinstance(stored, dict):
            check_format(stored.get("format", 1), FORMAT)
        frames = stored.get("frames") if isinstance(stored, dict) else None
        if not (isinstance(frames, list) and frames and all(isinstance(frame, dict) for frame in frames)):
            raise InputError(f"this baseline is damaged: its numbers are gone, as when an editor saves it. {_ADVICE}")
        return Baseline(image.convert("RGB"), frames, stored.get("look", 1))  # format 1 had the first look


def write_baseline(path: Path, baseline: Baseline) -> None:
    stored = {"format": FORMAT, "look": baseline.look, "frames": baseline.numbers}
    text = json.dumps(stored, separators=(",", ":"), default=str)
    if len(text) > LARGEST_FILE:  # it could never be read again
        raise InputError(f"cannot write {path}: its numbers would pass {FILE_LIMIT}. Choose an earlier frame")
    write_whole(path, png_bytes(baseline.image, {_KEY: text}, smallest=True))
