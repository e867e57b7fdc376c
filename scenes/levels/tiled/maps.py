"""From a Tiled map to a level."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...formats.files import naming
from ...model.errors import InputError
from ..choosing import Choices
from ..flat import FlatSolids, Stamp
from ..guards import fit
from ..level import Layer, Level, LevelOptions, Skips
from ..names import spawn_rank
from ..polygons import Floats
from .cells import ID_BITS
from .layers import Contents, read_layers
from .library import Item, Library, parse_document
from .marks import kinds
from .model import Map
from .placing import cell_outlines, object_center, object_outlines
from .solidity import called, choices_in, decide, one_way


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    tiled_map = _parse_map(data)
    cell = np.array([tiled_map.tilewidth, tiled_map.tileheight])
    solids = FlatSolids(float(cell.min()), options)
    layers = read_layers(tiled_map, Library(tiled_map.tilesets, folder))
    marker, spawn = _spawn(layers, cell)

    choices, account = choices_in(layers, options), []
    for layer, verdict in zip(layers, decide(layers, choices), strict=True):
        if verdict.left_out is not None:
            places, rows = layer.places(cell)
            taken = _taken(layer, verdict.left_out, marker, solids.skips)
            with naming(f"layer {layer.layer.name!r}"):
                solids.add(_stamps(layer, taken, rows, choices, cell, solids.skips), places, layer.offset)
        only = verdict.only([called(item)[0] for item in layer.items])
        account.append(Layer(layer.layer.name, layer.count, verdict.is_solid, verdict.reason, only))
    return solids.level(account, spawn, (0, 0, *cell * (tiled_map.width, tiled_map.height)))


def _parse_map(data: bytes) -> Map:
    document = parse_document(data)
    kind = document.get("type", "map")
    if kind in ("tileset", "template", "world"):
        raise InputError(f"it is a Tiled {kind}, not a map. Open a map that it belongs to")
    if kind != "map" or "layers" not in document:
        raise InputError("not a Tiled map: it has no layers")
    if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
        raise InputError(f"its orientation is {orientation}, and only orthogonal maps are read")
    return fit(document, Map)


def _spawn(layers: list[Contents], cell: Floats) -> tuple[Item | None, list[float] | None]:
    """The first of the objects that most surely mark the start, and its center."""
    best: tuple[int, Item | None, list[float] | None] = (0, None, None)
    for layer in layers:
        for item in layer.items:
            if item.object is None:
                continue
            if (rank := spawn_rank(" ".join(kinds(item)) or layer.layer.name)) > best[0]:
                best = rank, item, (object_center(item.object, item.tile, cell) + layer.offset).tolist()
    return best[1:]


def _taken(layer: Contents, left_out: list[str], marker: Item | None, skips: Skips) -> Iterator[int]:
    """The indices of its solid items. The rest are noted."""
    for index, (item, why) in enumerate(zip(layer.items, left_out, strict=True)):
        if item is marker or why:
            skips[_described(layer, item), "it marks the spawn" if item is marker else why] += item.count
        else:
            yield index


def _described(layer: Contents, item: Item) -> str:
    what = "tiles" if item.object is None else f"objects named {kinds(item)[0]!r}" if kinds(item) else "objects"
    return f"{what} in {layer.layer.name!r}"


def _stamps(
    layer: Contents, taken: Iterable[int], rows: list[NDArray[np.intp]], choices: Choices, cell: Floats, skips: Skips
) -> Iterator[Stamp]:
    for index in taken:
        item = layer.items[index]
        if item.tile and not item.tile.exists:
            raise InputError(
                f"tile {item.tile.gid & ID_BITS} is out of range: tileset {item.tile.tileset.name!r} ends before it. "
                "If the tileset's image has grown, save the tileset again"
            )
        if item.object:
            outlines = object_outlines(item.object, item.tile, cell)
        else:
            outlines = cell_outlines(item.tile, cell) if item.tile else []
        if not outlines:
            skips[_described(layer, item), "they are points or text, or have no solid shape"] += item.count
        passable = one_way(layer, item, choices)
        yield from ((each if passable is None else replace(each, one_way=passable), rows[index]) for each in outlines)
