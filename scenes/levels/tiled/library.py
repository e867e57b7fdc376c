"""Finds what a map refers to: tilesets, tiles and templates, in the map or in other files."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...formats.files import naming
from ...model.errors import InputError
from ..guards import as_text, fit, linked_path, parse_json, read_linked
from .cells import ID_BITS
from .model import Object, Template, Tile, Tileset, TilesetLink
from .tmx import Table, parse_xml

_BUILT_IN = (":/", "qrc:/")
"""Tilesets inside Tiled itself, such as that of its automapping rules."""


def parse_document(data: bytes) -> Any:
    """Tiled goes by a file's content, not its suffix, and a map may use tilesets of either format."""
    text = as_text(data).lstrip()
    if not text.startswith(("<", "{")):
        raise InputError("not a Tiled file: it is neither XML nor a JSON object")
    return parse_xml(text) if text.startswith("<") else parse_json(text)


@dataclass(frozen=True)
class Sheet:
    """A tileset, and the folder from which its own references start."""

    tileset: Tileset
    folder: Path

    @cached_property
    def tiles(self) -> dict[int, Tile]:
        listed = self.tileset.tiles
        tiles = dict(listed) if isinstance(listed, dict) else {tile.id: tile for tile in listed}
        for number, properties in self.tileset.tileproperties.items():
            tiles[number] = replace(tiles.get(number, Tile()), properties=properties)
        return tiles

    def has(self, number: int) -> bool:
        return number in self.tiles or self.tileset.tilecount is None or number < self.tileset.tilecount


@dataclass(frozen=True)
class UsedTile:
    tileset: Tileset
    tile: Tile
    shapes: list[Object]
    """Its collision shapes."""
    gid: int
    """With the flip bits."""
    exists: bool


@dataclass(frozen=True)
class Item:
    """An object, or all the cells of a layer that hold one tile."""

    object: Object | None
    tile: UsedTile | None
    count: int = 1


Sheets = list[tuple[int, Sheet]]
"""Each with its first tile id, in rising order."""


class Library:
    def __init__(self, tilesets: list[Table], folder: Path) -> None:
        self._folder = folder
        self._file, self._template = cache(self._read_tileset), cache(self._read_template)
        self._sheets = sorted((self._sheet(entry, folder) for entry in tilesets), key=lambda pair: pair[0])

    def tile(self, gid: int, sheets: Sheets | None = None) -> UsedTile:
        number = gid & ID_BITS
        for first, sheet in reversed(self._sheets if sheets is None else sheets):
            if first <= number:
                tile = sheet.tiles.get(number - first, Tile())
                written = tile.objectgroup.objects if tile.objectgroup else []
                shapes = [self._with_template(table, sheet.folder)[0] for table in written]
                return UsedTile(sheet.tileset, tile, shapes, gid, sheet.has(number - first))
        raise InputError(f"tile {number} is out of range: it is in no tileset")

    def object(self, table: Table) -> Item:
        with naming(f"object {table.get('id', table.get('name', ''))}".strip()):
            whole, sheets = self._with_template(table, self._folder)
            return Item(whole, self.tile(whole.gid, sheets) if whole.gid & ID_BITS else None)

    def _with_template(self, table: Table, folder: Path) -> tuple[Object, Sheets | None]:
        """The object with its template filled in and, if its tile is the template's, the template's tileset."""
        own = fit(table, Object)
        if not own.template:
            return own, None
        with naming(f"template {own.template}"):
            base, sheets = self._template(linked_path(folder, own.template))
            properties = fit(base, Object).values | own.values
        return fit(base | table | {"properties": properties}, Object), None if own.gid else sheets

    def _read_tileset(self, path: Path) -> Sheet:
        return Sheet(fit(parse_document(read_linked(path)), Tileset), path.parent)

    def _read_template(self, path: Path) -> tuple[Table, Sheets]:
        template = fit(parse_document(read_linked(path)), Template)
        return template.object, [self._sheet(template.tileset, path.parent)] if template.tileset else []

    def _sheet(self, entry: Table, folder: Path) -> tuple[int, Sheet]:
        link = fit(entry, TilesetLink)
        with naming(f"tileset {link.source or entry.get('name', '')}"):
            if not link.source:
                return link.firstgid, Sheet(fit(entry, Tileset), folder)
            if link.source.startswith(_BUILT_IN):
                return link.firstgid, Sheet(Tileset(0, 0), folder)
            return link.firstgid, self._file(linked_path(folder, link.source))
