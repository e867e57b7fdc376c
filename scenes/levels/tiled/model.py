"""The parts of Tiled's JSON Map Format that bear on collision. TMX is first put into the same form."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from ...formats.files import Coordinate, Size

Whole = Annotated[int, Meta(ge=-(2**31), lt=2**32)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Alignment = Literal[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"
]


class Property(Struct):
    name: str
    value: Any = ""


class Described(Struct, kw_only=True):
    """Anything that can have a class and custom properties."""

    name: str = ""
    type: str = ""
    class_: str = field(name="class", default="")
    properties: list[Property] | dict[str, Any] | None = None
    """A table in files from before Tiled 1.2."""

    @property
    def values(self) -> dict[str, Any]:
        if isinstance(self.properties, list):
            return {each.name: each.value for each in self.properties}
        return self.properties or {}


class Point(Struct):
    x: Coordinate = 0
    y: Coordinate = 0


class Object(Described):
    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0
    rotation: Coordinate = 0
    gid: Whole = 0
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] | None = None
    polyline: list[Point] | None = None
    text: Any = None
    template: str = ""


class Chunk(Struct):
    width: Count
    height: Count
    data: Any
    x: Whole = 0
    y: Whole = 0


class MapLayer(Described):
    """Its `type` is tilelayer, objectgroup, imagelayer or group."""

    visible: bool = True
    offsetx: Coordinate = 0
    offsety: Coordinate = 0
    parallaxx: float = 1
    parallaxy: float = 1
    width: Count | None = None
    height: Count | None = None
    data: Any = None
    chunks: list[Chunk] | None = None
    encoding: str = "csv"
    compression: str | None = None
    objects: list[dict[str, Any]] = []
    """As written, because only the keys that are there override a template."""
    layers: list[MapLayer] = []


class Tile(Described):
    id: Count = 0
    imagewidth: Coordinate = 0
    imageheight: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0
    objectgroup: MapLayer | None = None


class Tileset(Described):
    tilewidth: Coordinate
    tileheight: Coordinate
    tilecount: Count | None = None
    tileoffset: Point = field(default_factory=Point)
    objectalignment: Alignment = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, dict[str, Any]] = {}
    """Before Tiled 1.2, `tiles` was a table by id, and their properties were kept here."""


class TilesetLink(Struct):
    firstgid: Count = 1
    source: str = ""


class Template(Struct):
    object: dict[str, Any]
    tileset: dict[str, Any] | None = None


class Map(Struct):
    tilewidth: Size
    tileheight: Size
    width: Count = 0
    height: Count = 0
    layers: list[MapLayer] = []
    infinite: bool = False
    tilesets: list[dict[str, Any]] = []
