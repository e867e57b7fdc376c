"""The parts of LDtk's JSON that bear on collision. A field that starts with __ repeats one of the definitions."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from ...formats.files import Coordinate, Length, Size

Count = Annotated[int, Meta(ge=0, lt=2**31)]


class _Record(Struct, rename="camel", kw_only=True):
    pass


class Field(_Record):
    name: str = field(name="__identifier")
    value: Any = field(name="__value", default=None)


class Entity(_Record):
    name: str = field(name="__identifier")
    px: tuple[Coordinate, Coordinate]
    """Where its pivot is."""
    pivot: tuple[Coordinate, Coordinate] = field(name="__pivot", default=(0, 0))
    tags: list[str] = field(name="__tags", default=[])
    width: Length = 0
    height: Length = 0
    field_instances: list[Field] = []


class Tile(_Record):
    px: tuple[Coordinate, Coordinate]
    t: Count = 0


class OldCell(_Record):
    """Before LDtk 0.8, only the cells in use were listed, and values counted from 0."""

    coord_id: Count
    v: Annotated[int, Meta(ge=-1, lt=2**31)]


class LayerInstance(_Record):
    name: str = field(name="__identifier")
    type: str = field(name="__type")
    columns: Count = field(name="__cWid")
    rows: Count = field(name="__cHei")
    grid_size: Size = field(name="__gridSize")
    offset_x: Coordinate = field(name="__pxTotalOffsetX", default=0)
    offset_y: Coordinate = field(name="__pxTotalOffsetY", default=0)
    tileset: int | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: int | None = None
    visible: bool = True
    int_grid_csv: list[Count] | None = None
    int_grid: list[OldCell] = []
    entity_instances: list[Entity] = []
    grid_tiles: list[Tile] = []
    auto_layer_tiles: list[Any] = []


class Room(_Record):
    """LDtk calls it a level."""

    px_wid: Length
    px_hei: Length
    identifier: str = ""
    world_x: Coordinate = 0
    world_y: Coordinate = 0
    world_depth: int = 0
    external_rel_path: str = ""
    layer_instances: list[LayerInstance] | None = None


class Value(_Record):
    value: int | None = None
    identifier: str = ""
    group_uid: int = 0


class Group(_Record):
    uid: int
    identifier: str = ""


class LayerDefinition(_Record):
    uid: int | None = None
    parallax_factor_x: float = 0
    parallax_factor_y: float = 0
    int_grid_values: list[Value] = []
    int_grid_values_groups: list[Group] = []


class Tag(_Record):
    enum_value_id: str
    tile_ids: list[int] = []


class Tileset(_Record):
    uid: int
    enum_tags: list[Tag] = []


class Definitions(_Record):
    layers: list[LayerDefinition] = []
    tilesets: list[Tileset] = []


class World(_Record):
    identifier: str = ""
    world_layout: str = "LinearHorizontal"
    levels: list[Room] = []


class Project(World):
    """It is a world itself, unless it lists several."""

    defs: Definitions = field(default_factory=Definitions)
    worlds: list[World] = []
