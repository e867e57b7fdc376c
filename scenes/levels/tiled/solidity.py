"""Decides which layers, and which of their tiles and objects, are solid. Tiled itself has no such notion."""

import re

from .. import names
from ..choosing import UNNAMED, Choices, Verdict
from ..level import LevelOptions
from .cells import ID_BITS
from .layers import Contents
from .library import Item
from .marks import has_solid_class, is_one_way, kinds, solid_mark
from .model import Described

_MARKED_NOT = "a property says that they are not solid"


def choices_in(layers: list[Contents], options: LevelOptions) -> Choices:
    groups = (name for layer in layers for name in layer.names)
    members = ((name, label) for each in layers for item in each.items for label in called(item) for name in each.names)
    return Choices(options, groups, "layer, object or tile", members)


def called(item: Item) -> list[str]:
    """What the options may call it. A cell goes by its number in the map's file, too."""
    if item.object is None and item.tile:
        return [str(item.tile.gid & ID_BITS), *kinds(item)]
    return kinds(item) or [UNNAMED]


def decide(layers: list[Contents], choices: Choices) -> list[Verdict]:
    stated = [_stated(layer) for layer in layers]
    pairs = list(zip(layers, stated, strict=True))
    dedicated = any(verdict and verdict.is_solid and _named(names.COLLISION, layer) for layer, verdict in pairs)
    verdicts = [verdict or _by_name(layer, dedicated) for layer, verdict in pairs]

    # With no hint anywhere, take what is seen: tiles that leave room to move, or else any tiles, or else objects.
    for kind, coverage in (("tilelayer", names.BACKDROP), ("tilelayer", float("inf")), ("objectgroup", 1)):
        if not any(verdict and verdict.is_solid for verdict in verdicts):
            verdicts = [
                verdict or (_guess(layer) if layer.layer.type == kind and layer.coverage < coverage else None)
                for layer, verdict in zip(layers, verdicts, strict=True)
            ]

    def final(layer: Contents, verdict: Verdict | None) -> Verdict:
        backdrop = "it fills the map, like the floor of a top-down game"
        verdict = verdict or Verdict(backdrop if layer.coverage >= names.BACKDROP else "nothing marks it as solid")
        spared = [_MARKED_NOT * (_mark(item) is False) for item in layer.items]
        return choices.overrule(verdict, layer.names, list(map(called, layer.items)), spared)

    return list(map(final, layers, verdicts))


def one_way(layer: Contents, item: Item, choices: Choices) -> bool | None:
    """None leaves it to each of the tile's collision shapes."""
    if (asked := choices.one_way(layer.names, called(item))) is not None:
        return asked
    return any(map(is_one_way, (*_sources(item), *layer.lineage))) or None


def _stated(layer: Contents) -> Verdict | None:
    """What the map says outright."""
    if not layer.items:
        return Verdict("it is an image" if layer.layer.type == "imagelayer" else "it is empty")
    for mark in map(solid_mark, layer.lineage):
        if mark is not None:
            return Verdict("a property says so", _all_but_marked(layer, for_collision=True) if mark else None)
    scenery = _named(names.SCENERY, layer)
    own_name_wins = names.says(names.COLLISION, layer.layer.name) and not names.says(names.SCENERY, layer.layer.name)
    if own_name_wins or (not scenery and _named(names.COLLISION, layer)):
        return Verdict("its name marks a collision layer", _all_but_marked(layer, for_collision=True))
    if any((each.parallaxx, each.parallaxy) != (1, 1) for each in layer.lineage):
        return Verdict("it scrolls with parallax")
    if scenery:
        return Verdict("its name marks scenery, pickups or hazards")
    if any(map(is_one_way, layer.lineage)):
        return Verdict("it is marked one-way", _all_but_marked(layer, for_collision=True))
    if any(map(_mark, layer.items)):
        return Verdict(
            "properties mark what is solid in it", _only_hinted(layer, "others in the layer are marked solid")
        )
    return None


def _by_name(layer: Contents, dedicated: bool) -> Verdict | None:
    if dedicated and layer.layer.type == "tilelayer":
        return Verdict("the map has a collision layer")
    if _named(names.TERRAIN, layer) and layer.coverage < names.BACKDROP:
        return Verdict("its name marks terrain", _all_but_marked(layer))
    left_out = _only_hinted(layer, "they have no such mark", by_name=not dedicated)
    return None if all(left_out) else Verdict("names, classes or collision shapes mark what is solid in it", left_out)


def _guess(layer: Contents) -> Verdict | None:
    visible = all(each.visible for each in layer.lineage)
    return Verdict("a guess, since nothing in the map is marked solid", _all_but_marked(layer)) if visible else None


def _named(words: re.Pattern[str], layer: Contents) -> bool:
    return any(names.says(words, label) for each in layer.lineage for label in (each.name, each.class_))


def _sources(item: Item) -> list[Described]:
    """An object's own properties come before those of its tile."""
    own: list[Described] = [item.object] if item.object else []
    return [*own, item.tile.tile, item.tile.tileset] if item.tile else own


def _mark(item: Item) -> bool | None:
    return next((mark for mark in map(solid_mark, _sources(item)) if mark is not None), None)


def _all_but_marked(layer: Contents, for_collision: bool = False) -> list[str]:
    by_name = names.strangers([kinds(item) if item.object else [] for item in layer.items], for_collision)
    marks = map(_mark, layer.items)
    return [why if mark is None else _MARKED_NOT * (not mark) for why, mark in zip(by_name, marks, strict=True)]


def _only_hinted(layer: Contents, why_not: str, by_name: bool = True) -> list[str]:
    return ["" if _is_hinted(item, by_name) else why_not for item in layer.items]


def _is_hinted(item: Item, by_name: bool) -> bool:
    if (mark := _mark(item)) is not None:
        return mark
    if item.object and names.is_actor(kinds(item)):
        return False
    if by_name and _is_named_a_wall(item):
        return True
    has_shapes = bool(item.tile and item.tile.shapes)
    return has_shapes or any(has_solid_class(source) or is_one_way(source) for source in _sources(item))


def _is_named_a_wall(item: Item) -> bool:
    """A point only marks a place, and a line named "platform" is the path of a moving one."""
    if not (thing := item.object):
        return False
    is_line = thing.polyline and "platform" not in thing.name.lower()
    return bool((thing.width and thing.height) or thing.polygon or item.tile or is_line) and names.is_wall(kinds(item))
