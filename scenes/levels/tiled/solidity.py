"""Decides which layers, and which of their tiles and objects, are solid. Tiled itself has no such notion."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .. import names
from .layers import Contents
from .library import Item
from .marks import has_solid_class, is_one_way, solid_mark
from .model import Described

_BACKDROP = 0.95
"""A "ground" layer that covers this much of the map is the floor of a top-down game, and no obstacle."""


@dataclass(frozen=True)
class Verdict:
    reason: str
    takes: Callable[[Item], bool] | None = None
    """Which of the layer's items are solid. None if the layer is not."""
    others: str = "a property says that they are not solid"
    """Why the rest are not."""


def decide(layers: list[Contents], option: str) -> list[Verdict]:
    override = names.Override(option, (name for layer in layers for name in layer.names), "layer")
    stated = [_stated(layer) for layer in layers]
    pairs = list(zip(layers, stated, strict=True))
    dedicated = any(verdict and verdict.takes and _named(names.COLLISION, layer) for layer, verdict in pairs)
    verdicts = [verdict or _by_name(layer, dedicated) for layer, verdict in pairs]

    # With no hint anywhere, take what is seen: tiles that leave room to move, or else any tiles, or else objects.
    for kind, coverage in (("tilelayer", _BACKDROP), ("tilelayer", float("inf")), ("objectgroup", 1)):
        if not any(verdict and verdict.takes for verdict in verdicts):
            verdicts = [
                verdict or (_guess(layer) if layer.layer.type == kind and layer.coverage < coverage else None)
                for layer, verdict in zip(layers, verdicts, strict=True)
            ]

    def final(layer: Contents, verdict: Verdict | None) -> Verdict:
        if layer.items and (asked := override.verdict(*layer.names)):
            return Verdict(asked[1], _unless_marked if asked[0] else None)
        backdrop = "it fills the map, like the floor of a top-down game"
        return verdict or Verdict(backdrop if layer.coverage >= _BACKDROP else "nothing marks it as solid")

    return list(map(final, layers, verdicts))


def one_way(layer: Contents, item: Item) -> bool:
    return any(map(is_one_way, (*_sources(item), *layer.lineage)))


def _stated(layer: Contents) -> Verdict | None:
    """What the map says outright."""
    if not layer.items:
        return Verdict("it is an image" if layer.layer.type == "imagelayer" else "it is empty")
    for mark in map(solid_mark, layer.lineage):
        if mark is not None:
            return Verdict("a property says so", _unless_marked if mark else None)
    scenery = _named(names.SCENERY, layer)
    own_name_wins = names.says(names.COLLISION, layer.layer.name) and not names.says(names.SCENERY, layer.layer.name)
    if own_name_wins or (not scenery and _named(names.COLLISION, layer)):
        return Verdict("its name marks a collision layer", _unless_marked)
    if any((each.parallaxx, each.parallaxy) != (1, 1) for each in layer.lineage):
        return Verdict("it scrolls with parallax")
    if scenery:
        return Verdict("its name marks scenery, pickups or hazards")
    if any(map(is_one_way, layer.lineage)):
        return Verdict("it is marked one-way", _unless_marked)
    if any(map(_mark, layer.items)):
        return Verdict("properties mark what is solid in it", _is_hinted, "others in the layer are marked solid")
    return None


def _by_name(layer: Contents, dedicated: bool) -> Verdict | None:
    if dedicated and layer.layer.type == "tilelayer":
        return Verdict("the map has a collision layer")
    if _named(names.TERRAIN, layer) and layer.coverage < _BACKDROP:
        return Verdict("its name marks terrain", _unless_marked)
    if any(map(_is_hinted, layer.items)):
        return Verdict("collision shapes or classes mark what is solid in it", _is_hinted, "they have no such mark")
    return None


def _guess(layer: Contents) -> Verdict | None:
    visible = all(each.visible for each in layer.lineage)
    return Verdict("a guess, since nothing in the map is marked solid", _unless_marked) if visible else None


def _named(words: re.Pattern[str], layer: Contents) -> bool:
    return any(names.says(words, label) for each in layer.lineage for label in (each.name, each.class_))


def _sources(item: Item) -> list[Described]:
    """An object's own properties come before those of its tile."""
    own: list[Described] = [item.object] if item.object else []
    return [*own, item.tile.tile, item.tile.tileset] if item.tile else own


def _mark(item: Item) -> bool | None:
    return next((mark for mark in map(solid_mark, _sources(item)) if mark is not None), None)


def _unless_marked(item: Item) -> bool:
    return _mark(item) is not False


def _is_hinted(item: Item) -> bool:
    if (mark := _mark(item)) is not None:
        return mark
    has_shapes = bool(item.tile and item.tile.shapes)
    return has_shapes or any(has_solid_class(source) or is_one_way(source) for source in _sources(item))
