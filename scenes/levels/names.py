"""What the names in a level mean by convention."""

import re
from collections.abc import Sequence
from functools import lru_cache


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns).replace(' ', ' ?')})s?\b")


COLLISION = _words("collision", "collider", "collide", "collidable", "solid", "blocking", "blocked", "blocker")
TERRAIN = _words(
    "ground", "floor", "wall", "platform", "terrain", "block", "obstacle", "bound", "boundary", "slope", "ramp"
)  # fmt: skip
ONE_WAY = _words("one way", "jump thr(?:ough|u)", "pass thr(?:ough|u)", "semi solid")
_NOT_IN_THE_WAY = (
    "back ground", "bg", "back", "backdrop", r"\w*deco\w*", "no(?:n|t)? (?:solid|collision|collide|collidable|blocking)"
)  # fmt: skip
_BEHIND = _words(*_NOT_IN_THE_WAY)
SCENERY = _words(
    *_NOT_IN_THE_WAY, "parallax", "sky", "cloud", "detail", "shadow", "shading", "light", "water", "lava", "ladder",
    "coin", "item", "pickup", "collectible", "enemy", "enemies", "hazard", "spike", "bomb", "trigger", "zone", "sensor",
    "camera",
)  # fmt: skip
SPAWN = _words("spawn", "spawn point", "player start", "player spawn", "start (?:point|pos|position)")
PLAYER = _words("player", "hero", "start")
NOT_THE_PLAYER = _words("enemy", "enemies", "monster", "mob", "npc", "boss", "item", "coin", "death", "camera")
MESH_COLLISION = re.compile(r"\b(?:collisions?|colliders?)\b|^u(?:cx|bx|sp|cp)\b|\b(?:conv)?col(?:only)?$")
"""Beside the plain words, Unreal's UCX_ prefixes and Godot's -col suffixes."""
SLOPE = _words("slope", "ramp")
CHARACTER = _words("player", "hero", "character", "npc", "enemy")
AIR = _words("air", "empty", "none", "nothing", "open", "free", "walkable", "passable")
FLOOR = _words("floor", "ground", "grass", "path", "road", "sand", "carpet")
BACKDROP = 0.95
"""A "ground" layer that covers this much of the map is the floor of a top-down game, and no obstacle."""

_STRUCTURE = _words(
    "ceiling", "roof", "border", "edge", "ledge", "barrier", "fence", "pillar", "column", "pipe", "brick", "bridge",
    "stair", "step", "cliff", "rock", "stone", "tree", "building", "house", "table", "crate", "barrel",
)  # fmt: skip
_ACTOR = _words(
    "player", "hero", "spawn(?:er)?", "start", "npc", "enemy", "enemies", "monster", "mob", "boss", "zombie",
    "skeleton", "slime", "goblin", "ghost", "bat", "spider", "item", "pickup", "collect[ai]ble", "power up", "loot",
    "coin", "gem", "key", "heart", "health", "potion", "ammo", "weapon", "trigger", "sensor", "zone", "portal",
    "teleport(?:er)?", "warp", "exit", "goal", "check point", "way point", "camera", "ladder",
)  # fmt: skip
"""What a game puts among its walls, and tells from them by name."""
_WALL = re.compile(
    r"(?:(?:invisible|static|outer|inner|left|right|top|bottom|north|south|east|west) )*"
    r"(?:wall|ground|floor|ceiling|platform|terrain|block|obstacle|barrier|slope|ramp)s?"
    r"(?: (?:left|right|top|bottom|north|south|east|west|[a-z]))?"
)
"""The whole name, since a "wall torch", a "floor switch" and a "secret wall" are something else."""


@lru_cache(maxsize=4096)
def spelled_out(name: str) -> str:
    """OneWay, one_way2 and ONE-WAY all become "one way"."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()


@lru_cache(maxsize=4096)
def says(words: re.Pattern[str], name: str) -> bool:
    return bool(words.search(spelled_out(name)))


def spawn_rank(name: str) -> int:
    """0 for a name that does not mark where the player starts; the higher, the surer."""
    return 0 if says(NOT_THE_PLAYER, name) else 2 * says(SPAWN, name) + says(PLAYER, name)


def is_wall(labels: Sequence[str]) -> bool:
    """Whether its name or class makes an object solid, in a layer that is not."""
    if any(says(_ACTOR, label) or says(SCENERY, label) for label in labels):
        return False
    return any(says(COLLISION, label) or _WALL.fullmatch(spelled_out(label)) for label in labels)


def is_actor(labels: Sequence[str]) -> bool:
    """A creature, a pickup or a trigger. A "coin block" is none."""
    return any(says(_ACTOR, label) and not _is_structure([label]) for label in labels)


def is_scenery(labels: Sequence[str]) -> bool:
    """Water is, and a "back wall" is, but "lava rock" is not."""
    return any(says(_BEHIND, label) or (says(SCENERY, label) and not _is_structure([label])) for label in labels)


def strangers(objects: Sequence[Sequence[str]], for_collision: bool) -> list[str]:
    """For each object of a solid layer, given by its name and class: why it is no wall, or "" if it is one.

    Where some objects are called walls, the game goes by name, so other names are other things. A layer that is
    `for_collision` may just have its shapes labeled, unless there are actors among them.
    """
    by_name = any(map(is_wall, objects)) and (not for_collision or any(map(is_actor, objects)))

    def why(labels: Sequence[str]) -> str:
        if is_actor(labels):
            return "the name marks a creature, a pickup or a trigger"
        return "others in the layer are named as walls" if by_name and labels and not _is_structure(labels) else ""

    return list(map(why, objects))


def _is_structure(labels: Sequence[str]) -> bool:
    return any(says(words, label) for label in labels for words in (COLLISION, TERRAIN, ONE_WAY, _STRUCTURE))
