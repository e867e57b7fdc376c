"""Works out where the level is on the screen, from where a frame drew things of the sizes of its solids."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..model.rects import Pair, Rect, grown, overlap
from .steps import Step


class Draw(NamedTuple):
    rect: Rect
    on: Pair
    """The size of the surface."""
    is_body: bool
    """Whether the body's owner drew it, or it was that owner's image."""


class Camera(NamedTuple):
    offset: Pair
    scale: Pair

    def seen(self, rect: Rect) -> Rect:
        (x, y, w, h), (dx, dy), (sx, sy) = rect, self.offset, self.scale
        return (x + dx) * sx, (y + dy) * sy, w * sx, h * sy


def camera_of(step: Step, draws: Sequence[Draw], screen: Pair) -> Camera | None:
    """Tiles repeat, so many offsets fit most of them. The body's own picture, if there is one, decides."""
    votes = Counter[tuple[Pair, Pair]]()
    rects = {step.end, *(partner.later for partner in step.frame.partners)}
    for (x, y, *size), surface, _ in set(draws):
        votes.update(((round(x - r[0]), round(y - r[1])), surface) for r in rects if list(r[2:]) == size)
    bodies = [draw for draw in draws if draw.is_body]

    def fits(offset: Pair, surface: Pair) -> bool:
        body = Camera(offset, (1, 1)).seen(step.end)
        if not bodies:
            return overlap(body, (0, 0, *surface))
        return any(draw.on == surface and overlap(grown(body, -min(body[2:]) / 4), draw.rect) for draw in bodies)

    def rank(choice: tuple[Pair, Pair]) -> tuple[int, bool]:
        return votes[choice], choice[0] == (0, 0)

    choices = [choice for choice in votes if fits(*choice) and (bodies or votes[choice] > 1)]
    for (x, y, w, h), surface, _ in bodies[-1:] * (not choices):
        choices = [((x + (w - step.end[2]) / 2 - step.end[0], y + (h - step.end[3]) / 2 - step.end[1]), surface)]
    if not choices:
        return None
    offset, surface = max(choices, key=rank)
    # A small canvas is scaled up to the screen. A large one is drawn at an offset that is not known.
    is_scaled = abs(screen[0] / surface[0] - screen[1] / surface[1]) < 0.1 and surface[0] <= screen[0]
    return Camera(offset, (screen[0] / surface[0], screen[1] / surface[1])) if is_scaled else None
