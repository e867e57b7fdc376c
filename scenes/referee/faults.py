"""The kinds of fault, in plain words, and what a game may declare to be meant."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.limits import LARGEST_COORDINATE

from ..model.errors import InputError, unknown
from ..palette import ACCENT, BODY, FAULT, MUTED, OTHER, TEXT, WANTED, Color


class Kind(NamedTuple):
    color: Color
    """Where several kinds are shown together. It is never green, which means right."""
    happened: str
    """What was measured, and never a guess at why."""


_OF_MOVERS = {
    "fling": Kind(ACCENT, "The body was thrown {} farther than it could have moved."),
    "sink": Kind(BODY, "The body ended {} deep in a solid."),
    "tunnel": Kind(FAULT, "The body passed through a solid in one move of {}."),
    "gap": Kind(OTHER, "The body stopped {} short of the solid ahead."),
    "snag": Kind((0.95, 0.5, 0.95, 1.0), "The body lost {} of its move on a seam."),
    "stick": Kind(WANTED, "The body lost {} of its move, with nothing in the way."),
    "drift": Kind(MUTED, "With nothing near, the body ended {} from where it wanted to."),
    "jitter": Kind((0.4, 0.9, 0.95, 1.0), "The body shook by {} from frame to frame under steady input."),
    "creep": Kind((0.85, 0.8, 0.65, 1.0), "With no input, the body slid {} on ground that it should stand on."),
    "hover": Kind((0.55, 0.7, 1.0, 1.0), "With nothing under it, the body fell {} less than gravity asks."),
    "windup": Kind((0.85, 0.6, 0.45, 1.0), "The body kept a speed of {} into a floor or ceiling that had stopped it."),
    "hop": Kind((0.4, 0.68, 0.75, 1.0), "The body left ground that it should keep to, and ended {} above it."),
    "hang": Kind(TEXT, "The code timed out."),
    "crash": Kind((1.0, 0.55, 0.8, 1.0), "The code gave no position."),
}
LEAKS = {
    "hole": Kind(FAULT, "The body can leave the level here."),
    "crack": Kind(FAULT, "Two triangles are {} apart here. A point or a ray slips through."),
}
"""Flaws of a level, whatever the method."""
KINDS = tuple(_OF_MOVERS)
KIND_OF = _OF_MOVERS | LEAKS


class Fault(NamedTuple):
    kind: str
    size: float
    position: Vec3
    """Where the body's center was when it went wrong."""
    vector: Vec3
    """From there, what was measured: the free way, the depenetration, the motion lost, or the move itself."""
    detail: str = ""
    """For a crash or a hang, the user's own traceback. For others, what happened, if not what the kind says."""

    @property
    def is_failure(self) -> bool:
        """Whether the code made no move at all."""
        return self.kind in ("hang", "crash")

    @property
    def cause(self) -> str:
        """The error of a crash or a hang. The referee cannot see why any other fault came about."""
        return _parted(self.detail)[1] if self.is_failure else ""

    @property
    def traceback(self) -> str:
        """What came before that error."""
        return _parted(self.detail)[0] if self.is_failure else ""

    @property
    def label(self) -> str:
        return f"{self.kind} {measure(self.size)}" if self.size else self.kind

    @property
    def happened(self) -> str:
        told = self.cause if self.is_failure else self.detail
        return told or KIND_OF[self.kind].happened.format(measure(self.size))

    @property
    def sentence(self) -> str:
        """Another name for `happened`, as is `explained`."""
        return self.happened

    @property
    def explained(self) -> str:
        return self.happened


def _parted(detail: str) -> tuple[str, str]:
    """A traceback ends with its error, which may take several lines. Any other detail ends with one."""
    lines = detail.strip().splitlines()
    frames = [number for number, line in enumerate(lines) if line.startswith('  File "')]
    after = (number for number in range(frames[-1], len(lines)) if lines[number][:1].strip()) if frames else iter(())
    error = next(after, len(lines) - 1)
    return "\n".join(lines[:error]), "\n".join(lines[error:])


def measure(size: float) -> str:
    """Two decimals, or as many as it takes to show two digits."""
    return f"{size:.2f}" if size >= 0.1 or size == 0 else f"{size:.2g}"


@dataclass(frozen=True)
class Allow:
    """What a game does on purpose."""

    skin: float = 0.0
    """It keeps up to this far from surfaces, or lets itself this far in."""
    step: float = 0.0
    """It steps up onto things this high."""
    snap: float = 0.0
    """It pulls the body down to ground this far below."""
    kinds: frozenset[str] = frozenset()
    """It does not mind these faults at all."""
    rounding: float = 0.0
    """Its positions may be off by this much, as whole pixels are."""
    nudge: float = 0.0
    """It pushes the body this far sideways, to get it round a corner."""
    short: float = 0.0
    """Its skin is thicker by this part of the move, as where a search finds the time of impact."""
    corner: float = 0.0
    """It rounds the edges of boxes with this radius."""
    precision: float = 0.0
    """Its coordinates may be off by this part of themselves."""

    def __or__(self, other: Allow) -> Allow:
        """All that either allows."""
        if other is NOTHING:
            return self
        lengths = {name: max(getattr(self, name), getattr(other, name)) for name in _LENGTHS}
        return Allow(kinds=self.kinds | other.kinds, **lengths)

    def __str__(self) -> str:
        """As `parse` reads it."""
        lengths = (f"{name}={getattr(self, name):.15g}" for name in _LENGTHS if getattr(self, name))
        return ",".join([*lengths, *sorted(self.kinds)])

    @staticmethod
    def parse(entries: Iterable[str]) -> Allow:
        """From entries such as "skin=0.01" and "gap", which may also be joined by commas."""
        lengths, kinds = dict[str, float](), set[str]()
        for entry in filter(None, (part.strip() for text in entries for part in text.split(","))):
            name, _, value = (part.strip() for part in entry.partition("="))
            if name in KINDS and not value:
                kinds.add(name)
            elif name in _LENGTHS:
                try:
                    lengths[name] = float(value)
                except ValueError:
                    lengths[name] = math.nan
                if not 0 <= lengths[name] <= LARGEST_COORDINATE:
                    raise InputError(
                        f"allow: {name} needs a length from 0 to the limit of 1e9, as in {name}=0.1, not {entry!r}"
                    )
            else:
                raise unknown("allowance", entry, [*(f"{name}=" for name in _LENGTHS), *KINDS])
        return Allow(kinds=frozenset(kinds), **lengths)


NOTHING = Allow()
_LENGTHS = [field.name for field in fields(Allow) if field.name != "kinds"]
