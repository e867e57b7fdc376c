"""Decides what is solid in an LDtk level. As in Tiled, that is for the game to say, so names are all there is."""

import re

from .. import names
from ..choosing import Choices, Verdict
from .layers import Contents, Kind

_MARKED_NOT = "a field says that they are not solid"


def decide(layers: list[Contents], choices: Choices) -> list[Verdict]:
    dedicated = any(_is_for_collision(layer) and layer.type != "Entities" and layer.kinds for layer in layers)
    verdicts = [_stated(layer, dedicated) for layer in layers]

    def is_found() -> bool:
        return any(v and v.is_solid and layer.type != "Entities" for layer, v in zip(layers, verdicts, strict=True))

    # Tiles are a picture, so they count only where no IntGrid gives the walls.
    for rule in (_named_tiles, _guess):
        if not is_found():
            verdicts = [verdict or rule(layer) for layer, verdict in zip(layers, verdicts, strict=True)]

    def final(layer: Contents, verdict: Verdict | None) -> Verdict:
        things, spared = [kind.labels for kind in layer.kinds], [_MARKED_NOT * (k.solid is False) for k in layer.kinds]
        return choices.overrule(verdict or Verdict("nothing marks it as solid"), [layer.name], things, spared)

    return list(map(final, layers, verdicts))


def is_one_way(layer: Contents, kind: Kind, choices: Choices) -> bool:
    by_name = any(names.says(names.ONE_WAY, label) for label in (layer.name, *kind.labels))
    return next(
        said for said in (choices.one_way([layer.name], kind.labels), kind.one_way, by_name) if said is not None
    )


def _stated(layer: Contents, dedicated: bool) -> Verdict | None:
    if not layer.kinds:
        return Verdict("rules paint it, as a picture of an IntGrid" if layer.count else "it is empty")
    if _is_for_collision(layer):
        return _all_but_others(layer, "its name marks a collision layer")
    if layer.has_parallax:
        return Verdict("it scrolls with parallax")
    if names.says(names.SCENERY, layer.name):
        return Verdict("its name marks scenery, pickups or hazards")
    if names.says(names.ONE_WAY, layer.name):
        return _all_but_others(layer, "it is marked one-way")
    if layer.type == "IntGrid" and _is_full(layer) and names.says(names.FLOOR, layer.name):
        return Verdict("it fills the map, like the floor of a top-down game")
    if layer.type != "Tiles" and names.says(names.TERRAIN, layer.name):
        return _all_but_others(layer, "its name marks terrain")
    if layer.type == "IntGrid" and not dedicated:
        return _all_but_others(layer, "it is an IntGrid")
    left_out = ["" if _is_marked(kind) else "they have no such mark" for kind in layer.kinds]
    return None if all(left_out) else Verdict("names or fields mark what is solid in it", left_out)


def _named_tiles(layer: Contents) -> Verdict | None:
    is_terrain = layer.type == "Tiles" and names.says(names.TERRAIN, layer.name) and not _is_full(layer)
    return _all_but_others(layer, "its name marks terrain") if is_terrain else None


def _guess(layer: Contents) -> Verdict | None:
    is_seen = layer.type == "Tiles" and layer.visible and not _is_full(layer)
    return _all_but_others(layer, "a guess, since nothing in the map is marked solid") if is_seen else None


def _all_but_others(layer: Contents, reason: str) -> Verdict:
    def why_not(kind: Kind) -> str:
        if kind.solid is not None:
            return "" if kind.solid else _MARKED_NOT
        if _is_full(layer) and _says(names.FLOOR, kind):
            return "they fill the map, like the floor of a top-down game"
        is_other = names.is_scenery(kind.words) or _says(names.AIR, kind) or names.is_actor(kind.words)
        return "the name marks scenery, pickups or hazards" if is_other and not _is_marked(kind) else ""

    left_out = list(map(why_not, layer.kinds))
    return Verdict(left_out[0]) if all(left_out) else Verdict(reason, left_out)


def _is_marked(kind: Kind) -> bool:
    if kind.solid is not None:
        return kind.solid
    return bool(kind.one_way) or names.is_wall(kind.words) or _says(names.ONE_WAY, kind)


def _is_for_collision(layer: Contents) -> bool:
    return names.says(names.COLLISION, layer.name) and not names.says(names.SCENERY, layer.name)


def _is_full(layer: Contents) -> bool:
    return layer.type != "Entities" and layer.count >= names.BACKDROP * layer.cells


def _says(words: re.Pattern[str], kind: Kind) -> bool:
    return any(names.says(words, label) for label in kind.words)
