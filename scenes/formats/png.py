"""Opens the PNG files that carry text of ours: F12 pictures and baselines."""

import io
import struct

from PIL import Image, PngImagePlugin

from ..model.errors import InputError
from ..model.limits import FILE_LIMIT, LARGEST_FILE, MOST_PIXELS_A_SIDE

# Pillow's own limit on text is 1 MB, and a long recording is more.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = LARGEST_FILE


def open_png(data: bytes) -> Image.Image:
    """Read whole. Its texts are in `info`."""
    try:
        image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        if max(image.size) <= MOST_PIXELS_A_SIDE:
            image.load()
            return image
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        if "MAX_TEXT" in str(error) or "too large" in str(error):  # Pillow has no type for it
            raise InputError(f"the picture's text unpacks to more than {FILE_LIMIT}") from None
        raise InputError(f"the picture is damaged: {error}") from None
    raise InputError(f"the picture is past the limit of {MOST_PIXELS_A_SIDE:,} pixels a side")
