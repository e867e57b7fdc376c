"""Puts Tiled's XML (maps, tilesets and templates) into the form of its JSON. Numbers are left as text."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from ...model.errors import InputError
from ...model.limits import check_count

Table = dict[str, Any]
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def parse_xml(text: str) -> Table:
    if "<!ENTITY" in text:  # they can swell without bound, or pull in other files
        raise InputError("it declares XML entities, which Tiled never writes and hitbench does not expand")
    check_count(text.count("<") - text.count("</"), "XML elements")
    try:
        root = fromstring(text)
    except ParseError as error:
        raise InputError(f"not valid XML, or cut short: {error}") from None
    table: Table
    if root.tag == "map":
        table = {**root.attrib, "layers": _layers(root), "tilesets": list(map(_tileset, root.findall("tileset")))}
    elif root.tag == "template":
        table = {child.tag: _object(child) if child.tag == "object" else _tileset(child) for child in root}
    else:
        table = _tileset(root)
    return {**table, "type": root.tag}


def _described(element: Element) -> Table:
    properties = {
        each.get("name", ""): each.get("value", each.text or "") for each in element.findall("properties/property")
    }
    return {**element.attrib, "properties": properties}


def _layers(parent: Element) -> list[Table]:
    return [_layer(child) for child in parent if child.tag in _LAYER_TYPES]


def _layer(element: Element) -> Table:
    layer = _described(element) | {"type": _LAYER_TYPES[element.tag], "layers": _layers(element)}
    layer["objects"] = list(map(_object, element.findall("object")))
    if (data := element.find("data")) is not None:
        layer |= data.attrib
        if chunks := data.findall("chunk"):
            layer["chunks"] = [{**chunk.attrib, "data": _cells(chunk)} for chunk in chunks]
        else:
            layer["data"] = _cells(data)
    return layer


def _cells(element: Element) -> str:
    """The oldest encoding has a <tile> for each cell. It becomes CSV."""
    return ",".join(tile.get("gid", "0") for tile in element) if len(element) else element.text or ""


def _object(element: Element) -> Table:
    table = _described(element)
    for child in element:
        if child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            table[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif child.tag in ("point", "ellipse", "capsule", "text"):
            table[child.tag] = True
    return table


def _tileset(element: Element) -> Table:
    tileset = _described(element) | {"tiles": list(map(_tile, element.findall("tile")))}
    if (offset := element.find("tileoffset")) is not None:
        tileset["tileoffset"] = offset.attrib
    return tileset


def _tile(element: Element) -> Table:
    tile = _described(element)
    if (image := element.find("image")) is not None:
        tile |= {"imagewidth": image.get("width", 0), "imageheight": image.get("height", 0)}
    if (shapes := element.find("objectgroup")) is not None:
        tile["objectgroup"] = _layer(shapes)
    return tile
