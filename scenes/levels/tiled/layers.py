"""A map's layers with their groups flattened and their contents looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...errors import unknown
from ...files import naming
from ..polygons import Floats
from .cells import CellReader
from .library import Item, Library
from .model import Map, MapLayer

__all__: list[str] = []

_KINDS = ("tilelayer", "objectgroup", "imagelayer", "group")


@dataclass(frozen=True)
class Contents:
    lineage: tuple[MapLayer, ...]
    """The layer, then the groups that it is in, from the inside out."""
    items: list[Item]
    places: Floats
    """The top left corner of each cell in use. For objects, which have their own positions, zeros."""
    where: list[NDArray[np.intp]]
    """For each item, its rows in `places`."""
    coverage: float = 0
    """The part of the map's cells that are in use."""

    @property
    def layer(self) -> MapLayer:
        return self.lineage[0]

    @property
    def names(self) -> list[str]:
        return [layer.name for layer in self.lineage]

    @property
    def offset(self) -> Floats:
        return np.asarray(np.sum([(layer.offsetx, layer.offsety) for layer in self.lineage], axis=0), float)


def read_layers(tiled_map: Map, library: Library) -> list[Contents]:
    cells = CellReader(tiled_map)

    def contents(lineage: tuple[MapLayer, ...]) -> Contents:
        layer = lineage[0]
        if layer.type not in _KINDS:
            raise unknown("layer type", layer.type, _KINDS)
        if layer.type != "tilelayer":
            count = len(layer.objects)
            objects = list(map(library.object, layer.objects))
            return Contents(lineage, objects, np.zeros((count, 2)), list(np.arange(count)[:, None]))
        places, gids = cells.read(layer)
        order = gids.argsort(kind="stable")
        kinds, starts, counts = np.unique(gids[order], return_index=True, return_counts=True)
        return Contents(
            lineage,
            [Item(None, library.tile(gid), count) for gid, count in zip(kinds.tolist(), counts.tolist(), strict=True)],
            places * np.array([tiled_map.tilewidth, tiled_map.tileheight]),
            [order[start : start + count] for start, count in zip(starts, counts, strict=True)],
            0 if tiled_map.infinite else len(gids) / max(1, tiled_map.width * tiled_map.height),
        )

    found = []
    for lineage in _flattened(tiled_map.layers, ()):
        with naming(f"layer {lineage[0].name!r}"):
            found.append(contents(lineage))
    return found


def _flattened(layers: list[MapLayer], groups: tuple[MapLayer, ...]) -> Iterator[tuple[MapLayer, ...]]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, (layer, *groups))
        else:
            yield layer, *groups
