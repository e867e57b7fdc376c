"""From an LDtk project to a level."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ...formats.files import naming
from ...model.errors import InputError
from ..choosing import Choices, Verdict, choose_map, listed
from ..flat import FlatSolids
from ..guards import as_text, fit, linked_path, parse_json, read_linked
from ..level import Layer, Level, LevelOptions
from ..names import SLOPE, says, spawn_rank
from ..outline import Outline
from .layers import Contents, Kind, read_layers
from .model import Project, Room, World
from .solidity import decide, is_one_way

_PLURALS = {"IntGrid": "cells", "Entities": "entities"}


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    project, warnings = _parse(data, folder)
    rooms, others = _chosen(project, options)
    rooms = [_loaded(room, folder) for room in rooms]
    layers = read_layers(rooms, project.defs)
    members = ((layer.name, label) for layer in layers for kind in layer.kinds for label in kind.labels)
    choices = Choices(options, (layer.name for layer in layers), "layer, value or entity", members)
    verdicts = decide(layers, choices)

    solids = FlatSolids(_tile_size(layers, verdicts), options)
    solids.warnings += warnings
    solids.skips[f"other levels ({listed(others)})", "choose one with --map"] = len(others)
    account = []
    for layer, verdict in zip(layers, verdicts, strict=True):
        _add(solids, layer, {kind: is_one_way(layer, kind, choices) for kind in _taken(layer, verdict, solids)})
        only = verdict.only([kind.labels[0] for kind in layer.kinds])
        account.append(Layer(layer.name, layer.count, verdict.is_solid, verdict.reason, only))
    spans = [(room.world_x, room.world_y, room.world_x + room.px_wid, room.world_y + room.px_hei) for room in rooms]
    return solids.level(account, _spawn(layers), spans)


def _parse(data: bytes, folder: Path) -> tuple[Project, list[str]]:
    """With a warning, if one is due."""
    document = _document(data)
    if "layerInstances" not in document:
        return fit(document, Project), []
    # A level's own file has no names for its values. LDtk saves it in a folder that is named after the project.
    room, home = fit(document, Room), folder.resolve()
    layout = "LinearHorizontal" if (room.world_x, room.world_y) == (-1, -1) else "Free"
    for path in (home.parent / f"{home.name}{suffix}" for suffix in (".ldtk", ".json")):
        if path.is_file():
            with naming(f"its project {path.name}"):
                definitions = fit(_document(read_linked(path)), Project).defs
            return Project(levels=[room], world_layout=layout, defs=definitions), []
    warning = f"its project {home.name}.ldtk is not beside its folder, so ladders and water cannot be told from walls"
    return Project(levels=[room], world_layout=layout), [warning]


def _document(data: bytes) -> dict[str, object]:
    document = parse_json(as_text(data))
    if not isinstance(document, dict) or not {"levels", "worlds", "layerInstances"} & set(document):
        raise InputError("not an LDtk file: it has neither levels nor layers")
    return document


def _chosen(project: Project, options: LevelOptions) -> tuple[list[Room], list[str]]:
    """The first level that fits the `map` option, with those that lie on one map with it. Then the others' names."""
    worlds: list[World] = project.worlds or [project]
    every = [(world, room) for world in worlds for room in world.levels]
    if not every:
        raise InputError("it has no levels")
    wanted = set(choose_map(options, (name for pair in every for name in _names(*pair))))
    (world, first), *rest = (pair for pair in every if wanted.intersection(_names(*pair)))
    if world.world_layout.startswith("Linear"):  # such levels have an order, but no places
        return [replace(first, world_x=0, world_y=0)], [room.identifier for _, room in every if room is not first]
    candidates = [first, *(room for home, room in rest if home is world)]
    depth = min((room.world_depth for room in candidates), key=abs)
    rooms = {id(room): room for room in candidates if room.world_depth == depth}
    return list(rooms.values()), [room.identifier for _, room in every if id(room) not in rooms]


def _names(world: World, room: Room) -> list[str]:
    return [room.identifier, world.identifier, f"{world.identifier}/{room.identifier}"][: 3 if world.identifier else 1]


def _loaded(room: Room, folder: Path) -> Room:
    if room.layer_instances is not None:
        return room
    with naming(f"level {room.identifier}"):
        if not room.external_rel_path:
            raise InputError("it has neither layers nor a file of its own")
        stored = fit(_document(read_linked(linked_path(folder, room.external_rel_path))), Room)
    return replace(room, layer_instances=stored.layer_instances)


def _tile_size(layers: list[Contents], verdicts: list[Verdict]) -> float:
    """It sizes the body, so it is that of the layer that the body will mostly walk on."""
    ranked = [(verdict.is_solid, layer.count, layer.cell) for layer, verdict in zip(layers, verdicts, strict=True)]
    return float(max(ranked)[2]) if ranked else 1.0


def _taken(layer: Contents, verdict: Verdict, solids: FlatSolids) -> Iterator[Kind]:
    """What is solid in it. What a solid layer leaves out is noted."""
    for kind, why in zip(layer.kinds, verdict.left_out or (), strict=verdict.is_solid):
        if why:
            solids.skips[_described(layer, kind), why] += layer.kinds[kind]
            continue
        if any(says(SLOPE, label) for label in kind.words):
            solids.warnings.append(f"the {_described(layer, kind)} are whole boxes here, since LDtk stores no slopes")
        yield kind


def _described(layer: Contents, kind: Kind) -> str:
    name = f" named {kind.labels[0]!r}" if kind.words else f" of value {kind.labels[0]}" * (layer.type == "IntGrid")
    return f"{_PLURALS.get(layer.type, 'tiles')}{name} in {layer.name!r}"


def _add(solids: FlatSolids, layer: Contents, one_way: dict[Kind, bool]) -> None:
    """Row by row, as a game would. Tiles that are stacked in one cell make one solid."""
    for origin, corners in layer.places:
        alike = defaultdict(list)
        for kind in (kind for kind in corners if kind in one_way):
            alike[kind.size, one_way[kind]].append(corners[kind])
        if not alike:
            continue
        groups = [np.unique(np.concatenate(each), axis=0) for each in alike.values()]
        places = np.concatenate(groups)
        order = np.lexsort(places.T)
        rows = np.split(order.argsort(), np.cumsum(list(map(len, groups)))[:-1])
        outlines = (Outline.sized("rectangle", *size, one_way=way) for size, way in alike)
        solids.add(zip(outlines, rows, strict=True), places[order], origin)


def _spawn(layers: list[Contents]) -> list[float] | None:
    """The center of the first of the entities that most surely mark the start."""
    marks = [
        (spawn_rank(kind.labels[0]), origin + places[0] + np.divide(kind.size, 2))
        for layer in layers
        if layer.type == "Entities"
        for origin, corners in layer.places
        for kind, places in corners.items()
    ]
    rank, center = max(marks, key=lambda mark: mark[0], default=(0, np.zeros(2)))
    return center.tolist() if rank else None
