"""What the names in a level mean by convention, and how the `solid` option overrides that."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from ..model.errors import unknown


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns).replace(' ', ' ?')})s?\b")


COLLISION = _words("collision", "collider", "collide", "collidable", "solid", "blocking", "blocked")
TERRAIN = _words(
    "ground", "floor", "wall", "platform", "terrain", "block", "obstacle", "bound", "boundary", "slope", "ramp"
)  # fmt: skip
ONE_WAY = _words("one way", "jump thr(?:ough|u)", "pass thr(?:ough|u)", "semi solid")
SCENERY = _words(
    "back ground", "bg", "back", "backdrop", "parallax", "sky", "cloud", r"\w*deco\w*", "detail", "shadow", "shading",
    "light", "water", "lava", "ladder", "coin", "item", "pickup", "collectible", "enemy", "enemies", "hazard", "spike",
    "bomb", "trigger", "zone", "sensor", "camera", "no(?:n|t)? (?:solid|collision|collide|collidable|blocking)",
)  # fmt: skip
SPAWN = _words("spawn", "spawn point", "player start", "player spawn", "start (?:point|pos|position)")
PLAYER = _words("player", "hero", "start")
NOT_THE_PLAYER = _words("enemy", "enemies", "monster", "mob", "npc", "boss", "item", "coin", "death", "camera")
MESH_COLLISION = re.compile(r"\b(?:collisions?|colliders?)\b|^u(?:cx|bx|sp|cp)\b|\b(?:conv)?col(?:only)?$")
"""Beside the plain words, Unreal's UCX_ prefixes and Godot's -col suffixes."""


def spelled_out(name: str) -> str:
    """OneWay, one_way2 and ONE-WAY all become "one way"."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()


@lru_cache(maxsize=4096)
def says(words: re.Pattern[str], name: str) -> bool:
    return bool(words.search(spelled_out(name)))


def spawn_rank(name: str) -> int:
    """0 for a name that does not mark where the player starts; the higher, the surer."""
    return 0 if says(NOT_THE_PLAYER, name) else 2 * says(SPAWN, name) + says(PLAYER, name)


class Override:
    """The `solid` option. If it only excludes, the conventions still decide about the rest."""

    def __init__(self, option: str, names: Iterable[str], what: str) -> None:
        known = list(dict.fromkeys(names))
        self._wanted: list[str] = []
        self._unwanted: list[str] = []
        for entry in [option] if option and option in known else filter(None, map(str.strip, option.split(","))):
            excludes = entry.startswith("-") and entry not in known  # a grid may have cells of - or -1
            pattern = entry[1:] if excludes else entry
            if not any(_matches(name, pattern) for name in known):
                raise unknown(what, pattern, known[:50])
            (self._unwanted if excludes else self._wanted).append(pattern)

    def verdict(self, *names: str) -> tuple[bool, str] | None:
        """Whether the thing with these names is solid, and why. None leaves it to the conventions."""
        if any(_matches(name, pattern) for name in names for pattern in self._unwanted):
            return False, "excluded by the solid option"
        if any(_matches(name, pattern) for name in names for pattern in self._wanted):
            return True, "named by the solid option"
        return (False, "not named by the solid option") if self._wanted else None


def _matches(name: str, pattern: str) -> bool:
    return name.casefold() == pattern.casefold() or fnmatchcase(name.casefold(), pattern.casefold())
