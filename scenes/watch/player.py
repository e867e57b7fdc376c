"""Finds the player's body and keys: the body is the rect that ends farther right for holding right than left."""

from __future__ import annotations

import re
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..model.errors import InputError
from .frames import Input, holding
from .game import Game, Run

_PAIRS = (("left", "right"), ("a", "d"), ("q", "d"), ("j", "l"), ("kp4", "kp6"))
# Others would as likely pause the game, restart it or turn a cheat on.
_ACTIONS = ("space", "up", "down", "w", "s", "z", "x", "c", "i", "k", "lshift", "lctrl", "kp8", "kp2")
_HELD, _COUNTED = 15, 3  # frames
_LARGEST = 0.2  # of the screen. A larger rect is a camera


class Keys(NamedTuple):
    left: str
    right: str
    others: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ",".join([self.left, self.right, *self.others])

    def opposites(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Keys that should lead equally far, the opposite way."""
        ups = [pair for pair in (("up", "down"), ("w", "s")) if set(pair) <= set(self.others)]
        slants = [((self.left, up), (self.right, down)) for up, down in ups]
        return [((self.left,), (self.right,)), *(((up,), (down,)) for up, down in ups), *slants]

    @staticmethod
    def parse(text: str) -> Keys:
        names = [name.strip().lower().removeprefix("k_") for name in text.split(",")]
        if len(names) < 2 or not all(names):
            raise InputError(f"--keys takes the keys for left and right and then any others, as in a,d,space: {text!r}")
        return Keys(names[0], names[1], tuple(names[2:]))


class Player(NamedTuple):
    bodies: list[str]
    """Expressions, the likeliest first."""
    keys: Keys
    opening: list[Input]
    """What gets past the menu."""


def find_player(game: Game, opening: list[Input], known: Sequence[str], given: Keys | None) -> Player | None:
    """`known` are the keys that the game's code names."""
    others = tuple(key for key in _ACTIONS if key in known) or _ACTIONS[:5]
    pairs = [pair for pair in _PAIRS if set(pair) <= set(known)] or _PAIRS[:2]
    for keys in [given] if given else [Keys(*pair, others) for pair in pairs]:
        left, right = (_survey(game, opening, key) for key in keys[:2])
        if (bodies := _ranked(left, right)) and (not game.body or game.body in bodies):
            return Player([game.body] if game.body else bodies, keys, opening)
    return None


def _survey(game: Game, opening: list[Input], key: str) -> dict[str, Any]:
    with Run(game._replace(body="")) as run:
        run.play([*opening, *holding(_HELD - _COUNTED, key)], is_unheard=True, is_quiet=True)
        run.play(holding(_COUNTED, key), census=True, survey=True, given=game.body)
        return run.answer if "candidates" in run.answer else {"candidates": {}, "screen": (0, 0)}


def _ranked(left: dict[str, Any], right: dict[str, Any]) -> list[str]:
    lefts, rights, (width, height) = left["candidates"], right["candidates"], right["screen"]
    names = [name for name in lefts if name in rights and _area(lefts[name]) < _LARGEST * width * height]
    tests = {name: lefts[name]["tests"] + rights[name]["tests"] for name in names}
    leads = {name: rights[name]["rect"][0] - lefts[name]["rect"][0] for name in names}
    # Where the body stays put and the level scrolls, it is most of the rest that differs, and the other way.
    tested = [leads[name] for name in names if tests[name] and not name.startswith("pygame.")]
    scroll = min(0.0, statistics.median(tested)) if len(tested) > 2 else 0.0

    def rank(name: str) -> tuple[Any, ...]:
        is_made_up, is_an_item = name.startswith("pygame."), bool(re.search(r"\[\d", name))
        is_a_copy = bool(re.search("old|last|prev|next|new|test|temp", name.rpartition(".")[2]))
        is_named = bool(re.search("player|hero", name, re.IGNORECASE))
        return (
            (tests[name] > 0, leads[name] > scroll, not is_made_up, not is_an_item, not is_a_copy, is_named),
            (tests[name], _area(rights[name]), leads[name], len(name) > 2, -len(name)),
        )

    return sorted((name for name in names if leads[name] != scroll), key=rank, reverse=True)


def _area(candidate: dict[str, Any]) -> float:
    return float(candidate["rect"][2] * candidate["rect"][3])
