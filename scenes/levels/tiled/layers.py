"""A map's layers with their groups flattened and their contents looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...formats.files import naming
from ...model.errors import unknown
from ..polygons import Floats
from .cells import CellReader, Cells
from .library import Item, Library
from .model import Map, MapLayer

_KINDS = ("tilelayer", "objectgroup", "imagelayer", "group")


@dataclass(frozen=True)
class Contents:
    lineage: tuple[MapLayer, ...]
    """The layer, then the groups that it is in, from the inside out."""
    items: list[Item]
    cells: Cells | None = None
    coverage: float = 0
    """The part of the map's cells that are in use."""

    @property
    def layer(self) -> MapLayer:
        return self.lineage[0]

    @property
    def names(self) -> list[str]:
        return [layer.name for layer in self.lineage]

    @property
    def count(self) -> int:
        return sum(item.count for item in self.items)

    def places(self, cell: Floats) -> tuple[Floats, list[NDArray[np.intp]]]:
        """The top left corner of each cell in use, and each item's rows among them. Objects are all at zero."""
        if self.cells is None:
            return np.zeros((self.count, 2)), list(np.arange(self.count)[:, None])
        ends = np.cumsum([item.count for item in self.items], dtype=np.intp)
        return self.cells.places() * cell, np.split(self.cells.gids().argsort(kind="stable"), ends)[:-1]

    @property
    def offset(self) -> Floats:
        return np.asarray(np.sum([(layer.offsetx, layer.offsety) for layer in self.lineage], axis=0), float)


def read_layers(tiled_map: Map, library: Library) -> list[Contents]:
    reader, found = CellReader(tiled_map), []
    for lineage in _flattened(tiled_map.layers, ()):
        layer = lineage[0]
        with naming(f"layer {layer.name!r}"):
            if layer.type not in _KINDS:
                raise unknown("layer type", layer.type, _KINDS)
            if layer.type != "tilelayer":
                found.append(Contents(lineage, list(map(library.object, layer.objects))))
                continue
            cells = reader.read(layer)
            gids, counts = (each.tolist() for each in np.unique(cells.gids(), return_counts=True))
            items = [Item(None, library.tile(gid), count) for gid, count in zip(gids, counts, strict=True)]
            coverage = 0 if tiled_map.infinite else sum(counts) / max(1, tiled_map.width * tiled_map.height)
            found.append(Contents(lineage, items, cells, coverage))
    return found


def _flattened(layers: list[MapLayer], groups: tuple[MapLayer, ...]) -> Iterator[tuple[MapLayer, ...]]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, (layer, *groups))
        else:
            yield layer, *groups
