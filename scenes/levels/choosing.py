"""The options that override the conventions: which things are solid, which are one-way, and which map is read."""

import math
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..model.errors import InputError, unknown
from .level import LevelOptions

UNNAMED = "unnamed"
"""What the options call an object with no name or class."""
ONE_MAP = "it holds one level, so there is nothing for the map option to choose"
_RANGE = re.compile(r"(\d+) ?(?:-|\.\.) ?(\d*)")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_MOST_LISTED = 8

Member = tuple[str, str]
"""The name of a layer, and the name, class or value of something in it."""


class Answer(NamedTuple):
    solid: bool
    reason: str


class Verdict(NamedTuple):
    """On a layer of a map."""

    reason: str
    left_out: list[str] | None = None
    """For each thing in the layer, why it is not solid, or "" if it is. None if the layer is not."""

    @property
    def is_solid(self) -> bool:
        return self.left_out is not None

    def only(self, names: Sequence[str]) -> tuple[str, ...]:
        """Given each thing's name: the names that tell what is solid from the rest, if there are such."""
        if not self.left_out or not any(self.left_out):
            return ()
        pairs = list(zip(names, self.left_out, strict=True))
        taken = dict.fromkeys(name for name, why in pairs if not why)
        return () if any(name in taken for name, why in pairs if why) else tuple(taken)


class Choices:
    """The `solid` and `one_way` options, matched against the names in one level."""

    def __init__(self, options: LevelOptions, layers: Iterable[str], what: str, members: Iterable[Member] = ()) -> None:
        known = list(dict.fromkeys(layers))
        inside = list(dict.fromkeys(members)) if options.solid or options.one_way else []
        self._solid, self._not_solid = _resolved(options.solid, known, inside, what)
        self._one_way, self._not_one_way = _resolved(options.one_way, known, inside, what)

    def solid(self, layers: Sequence[str], labels: Sequence[str] = ()) -> Answer | None:
        """For a layer, given with its groups, or for the thing in it with these labels. None if no option says."""
        keys = _keys(layers, labels)
        if keys & self._not_solid:
            return Answer(False, "excluded by the solid option")
        if keys & self._solid:
            return Answer(True, "named by the solid option")
        if self.one_way(layers, labels):
            return Answer(True, "named by the one-way option")
        return Answer(False, "not named by the solid option") if self._solid else None

    def one_way(self, layers: Sequence[str], labels: Sequence[str] = ()) -> bool | None:
        keys = _keys(layers, labels)
        return False if keys & self._not_one_way else True if keys & self._one_way else None

    def overrule(
        self, usual: Verdict, layers: Sequence[str], things: Sequence[Sequence[str]], spared: Sequence[str] = ()
    ) -> Verdict:
        """`spared` says, for each thing, why it stays out when only its layer is named, or has "" there."""
        whole, answers = self.solid(layers), [self.solid(layers, labels) for labels in things]
        if not any(answers):
            return usual
        left_out = list(usual.left_out or [usual.reason] * len(things))
        for index, answer in enumerate(answers):
            if answer and answer.solid:
                left_out[index] = spared[index] if spared and answer == whole else ""
            elif answer:
                left_out[index] = answer.reason
        if all(left_out) and not (whole and whole.solid):
            return Verdict(left_out[0])
        return Verdict(next((answer.reason for answer in answers if answer and answer.solid), usual.reason), left_out)


def choose_map(options: LevelOptions, maps: Iterable[str]) -> list[str]:
    """Those that the `map` option names, or else all."""
    known = list(maps)
    if not options.map:
        return known
    if options.map in known:
        return [options.map]
    if chosen := [name for name in known if _matches(name, options.map)]:
        return chosen
    raise unknown("map", options.map, known[:50])


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + ", ..." * (len(names) > _MOST_LISTED)


def _keys(layers: Sequence[str], labels: Sequence[str]) -> set[str | Member]:
    return {*layers, *((layer, label) for layer in layers for label in labels)}


def _resolved(
    option: str, layers: list[str], members: list[Member], what: str
) -> tuple[set[str | Member], set[str | Member]]:
    """What the option names, and what it excludes."""
    known = list(dict.fromkeys([*layers, *(label for _, label in members)]))
    named: set[str | Member] = set()
    excluded: set[str | Member] = set()
    for entry in [option] if option and option in known else filter(None, map(str.strip, option.split(","))):
        excludes = entry.startswith("-") and entry not in known  # a grid may have cells of - or -1
        pattern = entry[1:] if excludes else entry
        if not (found := _found(pattern, layers, members)):
            raise unknown(what, pattern, known[:50])
        (excluded if excludes else named).update(found)
    return named, excluded


def _found(pattern: str, layers: list[str], members: list[Member]) -> Sequence[str | Member]:
    """A pattern that fits a layer means layers alone, so that "W*" takes the Walls and not an object named water."""
    outer, _, inner = pattern.rpartition("/")
    return (
        [layer for layer in layers if _matches(layer, pattern)]
        or [(layer, label) for layer, label in members if _matches(label, pattern)]
        or [(layer, label) for layer, label in members if outer and _matches(layer, outer) and _matches(label, inner)]
    )


def _matches(name: str, pattern: str) -> bool:
    if name.casefold() == pattern.casefold() or fnmatchcase(name.casefold(), pattern.casefold()):
        return True
    ends = _RANGE.fullmatch(pattern)
    if not (ends and _NUMBER.fullmatch(name)):
        return False
    low, high = float(ends[1]), float(ends[2] or math.inf)
    if low > high:
        raise InputError(f"the range {pattern} runs backward. Write {ends[2]}-{ends[1]}")
    return low <= float(name) <= high
