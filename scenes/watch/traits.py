"""What a game does that may well be meant."""

from __future__ import annotations

from collections.abc import Sequence

from .frames import Input, holding
from .game import Game, Run

_RATES = (20, 60, 144)
_SETTLE = 90  # frames


def jump_heights(game: Game, opening: Sequence[Input], jump: str) -> dict[int, float]:
    """By frames a second. Empty if a jump from where the game starts cannot be measured at each of them."""
    heights = {rate: _height(game, opening, jump, rate) for rate in _RATES}
    return heights if all(heights.values()) else {}


def _height(game: Game, opening: Sequence[Input], jump: str, rate: int) -> float:
    with Run(game) as run:
        run.play([*opening, *holding(_SETTLE)], is_unheard=True, is_quiet=True)
        rest = run.play(holding(5), fps=rate)[2:]
        frames = run.play(holding(max(60, rate), jump), fps=rate)
    feet = [frame.body[1] + frame.body[3] for frame in (*rest, *frames) if frame.body]
    if not frames or len(feet) < len(rest) + len(frames) or max(feet[:3]) - min(feet[:3]) > 1:
        return 0.0
    rise = next((index for index in range(4, len(feet)) if feet[index - 1] < min(feet[index], feet[2] - 1)), 0)
    bumped = (
        hit.rect[1] + hit.rect[3] <= frame.body[1]
        for frame in frames[: max(0, rise - 3)]
        for probe in frame.probes
        for hit in probe.hits
        if frame.body
    )
    return feet[2] - feet[rise - 1] if rise and not any(bumped) else 0.0
