"""From a Tiled map to a level."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...formats.files import naming
from ...model.errors import InputError
from ..flat import FlatSolids, Stamp
from ..guards import fit
from ..level import Layer, Level, LevelOptions, Skips
from ..names import spawn_rank
from ..polygons import Floats
from .cells import ID_BITS
from .layers import Contents, read_layers
from .library import Item, Library, parse_document
from .marks import labels
from .model import Map
from .placing import cell_outlines, object_center, object_outlines
from .solidity import Verdict, decide, one_way


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    tiled_map = _parse_map(data)
    cell = np.array([tiled_map.tilewidth, tiled_map.tileheight])
    solids = FlatSolids(float(cell.min()), options)
    layers = read_layers(tiled_map, Library(tiled_map.tilesets, folder))
    marker, spawn = _spawn(layers, cell)

    account = []
    for layer, verdict in zip(layers, decide(layers, options.solid), strict=True):
        if verdict.takes:
            places, rows = layer.places(cell)
            with naming(f"layer {layer.layer.name!r}"):
                solids.add(_stamps(layer, rows, verdict, marker, cell, solids.skips), places, layer.offset)
        account.append(Layer(layer.layer.name, layer.count, verdict.takes is not None, verdict.reason))
    return solids.level(account, spawn, (tiled_map.width * cell[0], tiled_map.height * cell[1]))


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
            own = " ".join([*labels(item.object), *(labels(item.tile.tile) if item.tile else ())])
            if (rank := spawn_rank(own if own.strip() else layer.layer.name)) > best[0]:
                best = rank, item, (object_center(item.object, item.tile, cell) + layer.offset).tolist()
    return best[1:]


def _stamps(
    layer: Contents, rows: list[NDArray[np.intp]], verdict: Verdict, marker: Item | None, cell: Floats, skips: Skips
) -> Iterator[Stamp]:
    """The solid outlines of a layer. What a solid layer leaves out is noted."""
    assert verdict.takes
    what = f"{'tiles' if layer.layer.type == 'tilelayer' else 'objects'} in {layer.layer.name!r}"
    for item, where in zip(layer.items, rows, strict=True):
        if item is marker:
            skips[what, "it marks the spawn"] += 1
        elif not verdict.takes(item):
            skips[what, verdict.others] += item.count
        elif item.tile and not item.tile.exists:
            raise InputError(
                f"tile {item.tile.gid & ID_BITS} is out of range: tileset {item.tile.tileset.name!r} ends before it. "
                "If the tileset's image has grown, save the tileset again"
            )
        else:
            if item.object:
                outlines = object_outlines(item.object, item.tile, cell)
            else:
                outlines = cell_outlines(item.tile, cell) if item.tile else []
            if not outlines:
                skips[what, "they are points or text, or have no solid shape"] += item.count
            passable = one_way(layer, item)
            yield from ((replace(each, one_way=True) if passable else each, where) for each in outlines)
