"""Where Tiled draws a tile or an object, and so where its collision shapes lie."""

from dataclasses import replace

import numpy as np

from ..outline import Kind, Outline
from ..polygons import Floats
from .library import UsedTile
from .marks import is_one_way, solid_mark
from .model import Object

_HORIZONTAL, _VERTICAL, _DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def cell_outlines(tile: UsedTile, cell: Floats) -> list[Outline]:
    """Measured from the cell's top left. A tile without collision shapes fills its cell."""
    if not tile.shapes:
        return [Outline.sized("rectangle", *cell)]
    size = cell if tile.tileset.tilerendersize == "grid" else _image_size(tile, cell)
    drawn_height = size[0] if tile.gid & _DIAGONAL else size[1]
    # A tile larger than its cell stands on the cell's bottom left corner.
    return [outline.moved((0, cell[1] - drawn_height)) for outline in _drawn(tile, size, cell)]


def object_outlines(thing: Object, tile: UsedTile | None, cell: Floats) -> list[Outline]:
    """Measured from the layer's origin."""
    if tile is None:
        return [_placed(outline, thing) for outline in _plain(thing)]
    written = np.array([thing.width, thing.height])
    size = np.where(written != 0, written, _image_size(tile, cell))
    corner = -size * _anchor(tile.tileset.objectalignment)
    return [_placed(outline.moved(corner), thing) for outline in _drawn(tile, size, cell)]


def object_center(thing: Object, tile: UsedTile | None, cell: Floats) -> Floats:
    outlines = object_outlines(thing, tile and replace(tile, shapes=[]), cell)
    return outlines[0].center if outlines and len(outlines[0].points) else np.array([thing.x, thing.y], float)


def _placed(outline: Outline, thing: Object) -> Outline:
    return outline.turned(thing.rotation).moved((thing.x, thing.y))


def _plain(thing: Object) -> list[Outline]:
    """The outline of an object that is not a tile, if it has one."""
    if thing.point or thing.text is not None:
        return []
    if (points := thing.polygon if thing.polyline is None else thing.polyline) is not None:
        kind: Kind = "polygon" if thing.polyline is None else "polyline"
        return [Outline(kind, np.array([(point.x, point.y) for point in points], float).reshape(-1, 2))]
    if thing.capsule and thing.width != thing.height:
        return [Outline.capsule(thing.width, thing.height)]
    return [Outline.sized("ellipse" if thing.ellipse or thing.capsule else "rectangle", thing.width, thing.height)]


def _drawn(tile: UsedTile, size: Floats, cell: Floats) -> list[Outline]:
    """The tile's shapes, or else its whole image, once it is drawn at this size with its top left at the origin."""
    image = _image_size(tile, cell)
    outlines = [
        replace(_placed(outline, shape), one_way=is_one_way(shape))
        for shape in tile.shapes
        if solid_mark(shape) is not False
        for outline in _plain(shape)
    ]
    stretch = size / image
    if tile.tileset.fillmode == "preserve-aspect-fit":
        stretch = np.full(2, stretch.min())
    if tile.shapes:
        outlines = [outline.stretched(stretch).moved((size - image * stretch) / 2) for outline in outlines]
    else:
        drawn = size if tile.tileset.fillmode == "stretch" else image * stretch
        outlines = [Outline.sized("rectangle", *drawn).moved((size - drawn) / 2)]
    offset = stretch * (tile.tileset.tileoffset.x, tile.tileset.tileoffset.y)
    return [_flipped(outline, tile.gid, size).moved(offset) for outline in outlines]


def _flipped(outline: Outline, gid: int, size: Floats) -> Outline:
    """The diagonal flip comes first (Tiled manual, Global Tile IDs, Tile Flipping)."""
    if gid & _DIAGONAL:
        outline, size = outline.transposed(), size[::-1]
    mirrored = np.array([gid & _HORIZONTAL, gid & _VERTICAL], bool)
    return outline.stretched(np.where(mirrored, -1, 1)).moved(size * mirrored)


def _image_size(used: UsedTile, cell: Floats) -> Floats:
    tile, tileset = used.tile, used.tileset
    width = tile.width or tile.imagewidth or tileset.tilewidth or cell[0]
    height = tile.height or tile.imageheight or tileset.tileheight or cell[1]
    return np.array([width, height], float)


def _anchor(alignment: str) -> Floats:
    """The point of a tile object that its x and y give, as parts of its width and height."""
    if alignment == "unspecified":
        alignment = "bottomleft"
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    down = 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5
    return np.array([across, down], float)
