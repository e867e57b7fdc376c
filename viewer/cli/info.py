"""The `info` command: what was taken from a level, what was skipped, and why."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .shared import Json, answering, table, warn

if TYPE_CHECKING:
    from hitbench.scenes.levels import Level, LevelOptions


_MOST_ROWS = 60

LevelFile = Annotated[
    Path,
    Argument(metavar="LEVEL", help="A Tiled or LDtk map, an OBJ, STL or glTF mesh, or a grid.", show_default=False),
]
Solid = Annotated[
    str | None,
    Option(
        "--solid",
        metavar="NAMES",
        help="The solid layers, objects, parts or cell values: a,b*,1-9. A leading - excludes.",
    ),
]
OneWay = Annotated[str | None, Option("--one-way", metavar="NAMES", help="What is one-way, written like --solid.")]
Map = Annotated[
    str | None, Option("--map", metavar="NAME", help="Which level of an LDtk project, or grid of a Python file.")
]
Up = Annotated[str | None, Option("--up", metavar="AXIS", help="A mesh's up axis: x, y, z, -x, -y or -z.")]
Scale = Annotated[str | None, Option("--scale", metavar="N", help="World units for each of the level's own.")]
LevelValues = Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="Any of these options.")]


def info(
    level: LevelFile, solid: Solid = None, up: Up = None, scale: Scale = None, values: LevelValues = None,
    json: Json = False, one_way: OneWay = None, map_: Map = None,
) -> None:  # fmt: skip
    """Say what was loaded from a level, what was skipped, and why."""
    from hitbench.scenes.levels import read_level

    with answering() as answer:
        named = {"solid": solid, "one_way": one_way, "map": map_, "up": up, "scale": scale}
        facts = _facts(read_level(level, _options(values, named)))
        answer(facts if json else _text(level, facts))
    for warning in facts["warnings"]:
        warn(f"{level}: {warning}")


def _options(values: list[str] | None, named: dict[str, str | None]) -> LevelOptions:
    from hitbench.scenes.levels import LevelOptions
    from hitbench.scenes.model.errors import InputError, unknown
    from hitbench.scenes.playback.options import Options

    given = {name.replace("-", "_"): text for name, text in Options.of(values=values).settings.items()}
    given |= {name: text for name, text in named.items() if text is not None}
    for name in given:
        if name not in named:
            raise unknown("level option", name, named)
    try:
        given["scale"] = float(given.get("scale", 1))
    except ValueError:
        raise InputError(f"scale must be a number, not {given['scale']!r}") from None
    return LevelOptions(**given)


def _facts(level: Level) -> dict[str, Any]:
    """Lengths and positions are in the level's own coordinates."""
    scale = level.coordinates.scale
    spans = list(zip(level.to_level(level.bounds.min), level.to_level(level.bounds.max), strict=True))
    return {
        "flat": level.flat,
        "up": level.coordinates.up,
        "unit": level.unit / scale,
        "triangles": len(level.triangles) if level.flat else sum(layer.items for layer in level.layers),
        "area": _area(level) / scale**2,
        "solids": {"boxes": len(level.boxes), "triangles": len(level.triangles), "others": len(level.others)},
        "one_way": int(level.boxes_one_way.sum() + level.triangles_one_way.sum()),
        "bounds": [list(map(min, spans)), list(map(max, spans))],
        "spawn": None if level.spawn is None else level.to_level(level.spawn),
        "layers": list(map(asdict, level.layers)),
        "skipped": list(map(asdict, level.skipped)),
        "warnings": list(level.warnings),
    }


def _area(level: Level) -> float:
    """In a flat level, only that of the triangles."""
    from hitbench.collision import Aabb
    from hitbench.scenes.levels.colliders import surface_area
    from hitbench.scenes.levels.polygons import total_area

    shapes = [] if level.flat else [*(Aabb(*box) for box in level.boxes.tolist()), *level.others]
    return total_area(level.triangles) + sum(map(surface_area, shapes))


def _text(path: Path, facts: dict[str, Any]) -> str:
    kinds = {"boxes": "boxes", "triangles": "triangles", "others": "round shapes and turned boxes"}
    solids = ", ".join(f"{count:,} {kinds[kind]}" for kind, count in facts["solids"].items() if count)
    summary = [
        ("solids", (solids or "none") + (f" ({facts['one_way']:,} one-way)" if facts["one_way"] else "")),
        ("bounds", " to ".join(map(_position, facts["bounds"]))),
        ("tile", f"{facts['unit']:g}") if facts["flat"] else ("area", f"{facts['area']:.6g}"),
        ("spawn", _position(facts["spawn"]) if facts["spawn"] else "none"),
    ]
    kind = "a flat level, y down" if facts["flat"] else f"a mesh, {facts['up']} up"
    sections = [f"{path}: {kind}\n{table(summary, '  ')}"]
    if layers := facts["layers"]:
        rows = [
            (each["name"], f"{each['items']:,}", "yes" if each["solid"] else "no", each["reason"]) for each in layers
        ]
        more = f"\n  and {len(rows) - _MOST_ROWS:,} more, which --json lists" if len(rows) > _MOST_ROWS else ""
        sections.append("Layers\n" + table([("name", "items", "solid", "why"), *rows[:_MOST_ROWS]], "  ") + more)
    skipped = [(f"{each['count']:,}", each["what"], each["why"]) for each in facts["skipped"]]
    sections.append("Skipped\n" + table(skipped, "  ") if skipped else "Nothing else was skipped.")
    if not solids:
        sections.append("Nothing in this level is solid. Say what should be with --solid NAME.")
    return "\n\n".join(sections)


def _position(position: list[float]) -> str:
    return f"({', '.join(f'{part:.7g}' for part in position)})"
