"""A game's own picture of a faulty frame, with the fault marked on it."""

import io

from PIL import Image, ImageDraw

from hitbench.scenes.model.rects import Rect, grown, span
from hitbench.scenes.palette import BODY, FAULT, WANTED, Color
from hitbench.scenes.watch.evidence import Picture
from hitbench.scenes.watch.suspects import Suspect

_LEAST_WIDTH = 700  # pixels. A smaller screen is enlarged, so that the outlines do not hide what they mark


def marked(picture: Picture, suspect: Suspect) -> tuple[Image.Image, str]:
    """With its caption."""
    image, step = Image.open(io.BytesIO(picture.png)).convert("RGB"), suspect.step
    if not picture.camera:
        return image, "The game's screen in that frame. Where the body is on it could not be told."
    zoom = -(-_LEAST_WIDTH // image.width)
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    camera = picture.camera._replace(scale=(picture.camera.scale[0] * zoom, picture.camera.scale[1] * zoom))
    (x, y, w, h), (dx, dy) = step.start, suspect.wanted
    start, wanted, end = (camera.seen(rect) for rect in (step.start, (x + dx, y + dy, w, h), step.end))
    pen, whole = ImageDraw.Draw(image), span([start, wanted, end])
    ring = _corners(grown(whole, max(14, 0.35 * max(whole[2:]))))
    pen.ellipse(ring, outline="black", width=6)
    pen.ellipse([ring[0] + 1, ring[1] + 1, ring[2] - 1, ring[3] - 1], outline=_rgb(FAULT), width=4)
    for rect, color in ((start, BODY), (wanted, WANTED), (end, FAULT)):
        pen.rectangle(_corners(grown(rect, 1)), outline="black", width=4)
        pen.rectangle(_corners(rect), outline=_rgb(color), width=2)
    return image, "The game's screen in that frame. The move's start is blue, what it wanted yellow, and its end red."


def _corners(rect: Rect) -> list[float]:
    x, y, w, h = rect
    return [x, y, x + max(0, w - 1), y + max(0, h - 1)]


def _rgb(color: Color) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in color[:3])
