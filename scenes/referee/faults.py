"""The kinds of fault, in plain words, and what a game may declare to be meant."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.limits import LARGEST_COORDINATE

from ..model.errors import InputError, unknown
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, OTHER, TEXT, WANTED, Color


class Kind(NamedTuple):
    letter: str
    color: Color
    """The two stand for it where several kinds are shown together."""
    happened: str
    cause: str = ""
    cure: str = "exact, nor among upright boxes with swept-box"


_OR_BY_AXIS = "exact, nor among upright boxes with swept-box or push-axes"
_OF_MOVERS = {
    "fling": Kind(
        "F", ACCENT, "The body was thrown {} farther than it could have moved.",
        "It was backed out along an axis that did not cause the overlap.",
    ),
    "sink": Kind(
        "S", BODY, "The body ended {} deep in a solid.",
        "An overlap was never corrected, or one push undid another, or solids left no room.", "exact",
    ),
    "tunnel": Kind(
        "T", FAULT, "The body passed through a solid in one move of {}.",
        "Only the end of the move was tested, and it was already past the solid.",
    ),
    "gap": Kind(
        "G", OTHER, "The body stopped {} short of the solid ahead.",
        "A blocked step was refused whole, instead of being taken as far as it fits.", _OR_BY_AXIS,
    ),
    "snag": Kind(
        "N", GOOD, "The body lost {} of its move on a seam.",
        "It was pushed back from a face that is hidden between two solids.", _OR_BY_AXIS,
    ),
    "stick": Kind(
        "K", WANTED, "The body lost {} of its move, with nothing in the way.",
        "The motion along a surface was dropped together with the motion into it.", _OR_BY_AXIS,
    ),
    "drift": Kind(
        "D", MUTED, "With nothing near, the body ended {} from where it wanted to.",
        "Positions were rounded, or the step was not velocity times time.",
    ),
    "jitter": Kind(
        "J", (0.4, 0.9, 0.95, 1.0), "The body shook by {} from frame to frame under steady input.",
        "It was pushed clear of a surface, lost touch with it, and fell back.",
    ),
    "creep": Kind(
        "R", (0.75, 0.85, 0.35, 1.0), "With no input, the body slid {} on ground that it should stand on.",
        "Gravity was slid along the ground, instead of being stopped by it.", "exact or character",
    ),
    "hover": Kind(
        "V", (0.55, 0.7, 1.0, 1.0), "With nothing under it, the body fell {} less than gravity asks.",
        "A grounded flag was never cleared, or touching a wall stopped the fall.",
    ),
    "windup": Kind(
        "W", (0.85, 0.6, 0.45, 1.0), "The body kept a speed of {} into a floor or ceiling that had stopped it.",
        "The position was corrected, and the velocity was not.",
    ),
    "hop": Kind(
        "P", (0.3, 0.75, 0.7, 1.0), "The body left ground that it should keep to, and ended {} above it.",
        "Nothing set it down after it had moved across.", "character",
    ),
    "hang": Kind(
        "H", TEXT, "The code gave no answer in time.",
        "A loop that pushes the body out, or feels its way forward, never ends.",
    ),
    "crash": Kind(
        "C", (1.0, 0.55, 0.8, 1.0), "The code raised an error, or gave no finite position.",
        "A division by a speed of zero, or an index outside the map.",
    ),
}  # fmt: skip
LEAKS = {
    "hole": Kind("O", FAULT, "The body can leave the level here."),
    "crack": Kind("X", FAULT, "Two triangles are {} apart here. A point or a ray slips through."),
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
    def traceback(self) -> str:
        return self.detail if self.is_failure else ""

    @property
    def label(self) -> str:
        return f"{self.kind} {measure(self.size)}" if self.size else self.kind

    @property
    def happened(self) -> str:
        if self.detail and not self.is_failure:
            return self.detail
        return KIND_OF[self.kind].happened.format(measure(self.size))

    @property
    def cause(self) -> str:
        """Empty for a fault that is not the usual one of its kind."""
        return "" if self.detail and not self.is_failure else KIND_OF[self.kind].cause

    @property
    def explained(self) -> str:
        return f"{self.happened} Usual cause: {self.cause[0].lower()}{self.cause[1:]}" if self.cause else self.happened

    @property
    def sentence(self) -> str:
        """What happened, its size, the usual cause, and the methods that do not have it."""
        return f"{self.explained} Not with {KIND_OF[self.kind].cure}." if self.cause else self.happened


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

    def __or__(self, other: Allow) -> Allow:
        """All that either allows."""
        if other == NOTHING:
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
