"""What an LDtk layer holds, gathered over the levels that are read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...formats.files import naming
from ...model.errors import InputError
from ..marks import said_one_way, said_solid
from ..polygons import Floats
from .model import Definitions, Entity, LayerDefinition, LayerInstance, Room


@dataclass(frozen=True)
class Kind:
    """Alike things in a layer: the cells with one value, the tiles with one id, or entities of one name and size."""

    labels: tuple[str, ...]
    """Its name, its group or tags, and its number, as far as it has them."""
    size: tuple[float, float]
    solid: bool | None = None
    """What an entity's fields say."""
    one_way: bool | None = None

    @property
    def words(self) -> list[str]:
        return [label for label in self.labels if not label.isdigit()]


@dataclass
class Contents:
    name: str
    type: str
    cell: float
    visible: bool
    has_parallax: bool
    cells: int = 0
    """In use or not."""
    count: int = 0
    kinds: dict[Kind, int] = field(default_factory=dict)
    """How many there are of each."""
    places: list[tuple[Floats, dict[Kind, Floats]]] = field(default_factory=list)
    """For each level: the layer's origin in the world, and from there the top left corners of each kind."""


def read_layers(rooms: list[Room], definitions: Definitions) -> list[Contents]:
    defined = {layer.uid: layer for layer in definitions.layers}
    found: dict[str, Contents] = {}
    for room in rooms:
        for layer in room.layer_instances or ():
            definition = defined.get(layer.layer_def_uid, LayerDefinition())
            parallax = bool(definition.parallax_factor_x or definition.parallax_factor_y)
            contents = found.setdefault(
                layer.name, Contents(layer.name, layer.type, layer.grid_size, layer.visible, parallax)
            )
            with naming(f"level {room.identifier}, layer {layer.name!r}"):
                corners = dict(_cells(layer, definition)) | dict(_things(layer, definitions))
            contents.places.append((np.array([room.world_x + layer.offset_x, room.world_y + layer.offset_y]), corners))
            contents.cells += layer.columns * layer.rows
            contents.count += sum(map(len, corners.values())) + len(layer.auto_layer_tiles) * (
                layer.type == "AutoLayer"
            )
            for kind, places in corners.items():
                contents.kinds[kind] = contents.kinds.get(kind, 0) + len(places)
    return list(found.values())


def _cells(layer: LayerInstance, definition: LayerDefinition) -> Iterator[tuple[Kind, Floats]]:
    if layer.type != "IntGrid":
        return
    count = layer.columns * layer.rows
    if layer.int_grid_csv is None:
        indices, values = np.array([(cell.coord_id, cell.v + 1) for cell in layer.int_grid], int).reshape(-1, 2).T
    else:
        indices, values = np.arange(len(layer.int_grid_csv)), np.array(layer.int_grid_csv, int)
    if (indices >= count).any() or (layer.int_grid_csv and len(values) != count):
        raise InputError(f"it has {indices.max() + 1:,} cells, but is said to be {layer.columns} by {layer.rows}")
    groups = {group.uid: group.identifier for group in definition.int_grid_values_groups}
    named = {
        each.value or number: (each.identifier, groups.get(each.group_uid, ""))
        for number, each in enumerate(definition.int_grid_values, 1)
    }
    for value in np.unique(values[values > 0]).tolist():
        rows, columns = np.divmod(indices[values == value], layer.columns)
        kind = Kind((*filter(None, named.get(value, ())), str(value)), (layer.grid_size, layer.grid_size))
        yield kind, np.column_stack([columns, rows]) * float(layer.grid_size)


def _things(layer: LayerInstance, definitions: Definitions) -> Iterator[tuple[Kind, Floats]]:
    """Tiles and entities. The tiles that rules paint over an IntGrid are only its picture."""
    tags = defaultdict(list)
    for tag in (tag for tileset in definitions.tilesets if tileset.uid == layer.tileset for tag in tileset.enum_tags):
        for tile_id in tag.tile_ids:
            tags[tile_id].append(tag.enum_value_id)
    corners = defaultdict(list)
    for tile in layer.grid_tiles:
        corners[Kind((*tags[tile.t], str(tile.t)), (layer.grid_size, layer.grid_size))].append(tile.px)
    for entity in layer.entity_instances:
        kind = _entity_kind(entity, layer.grid_size)
        corners[kind].append(tuple(np.subtract(entity.px, np.multiply(entity.pivot, kind.size))))
    return ((kind, np.array(places, float)) for kind, places in corners.items())


def _entity_kind(entity: Entity, cell: float) -> Kind:
    values = {each.name: each.value for each in entity.field_instances if isinstance(each.value, bool)}
    size = entity.width or cell, entity.height or cell
    return Kind((entity.name, *entity.tags), size, said_solid(values), said_one_way(values))
