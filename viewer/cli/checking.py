"""The commands for your own code: check and judge."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .info import Map, OneWay, Solid
from .shared import OUT, Allow, Json, Out, Trials, answering, progress, warn

if TYPE_CHECKING:
    from hitbench.scenes.playback.options import Options


_Function = Annotated[
    str | None,
    Argument(
        metavar="[FILE.py:FUNCTION]", help="Or FILE.py:Class.method, or package.module:function.", show_default=False
    ),
]
_Command = Annotated[
    list[str] | None, Option("--command", metavar="COMMAND", help="Instead, any program that talks JSON lines.")
]
_Query = Annotated[
    str | None,
    Option(
        "--query",
        metavar="PAIR",
        help="For a detection function: box-box, obb-obb, sphere-sphere, sphere-box, polygon-polygon, hull-hull, "
        "segment-triangle, ray-box, point-pairs or box-pairs.",
    ),
]
_BodySize = Annotated[
    str | None, Option("--body-size", metavar="WxH", help="[default: 16x16 and 12x14; for a step, 1x1 and 0.6x1.8]")
]
_Body = Annotated[
    str | None,
    Option("--body", metavar="SHAPE", help="For a step: box, sphere or capsule.  [default: one that it knows]"),
]
_MaxSpeed = Annotated[
    float | None, Option("--max-speed", metavar="N", help="The longest move of one frame.  [default: 6 body lengths]")
]
_Tile = Annotated[int | None, Option("--tile-size", metavar="N", help="Build every solid of tiles on a grid.")]
_Whole = Annotated[bool, Option("--whole-pixels", help="The game has no fractional positions or speeds.")]
_Rect = Annotated[str, Option("--rect", metavar="KIND", help="What it is given: pygame's Rect or FRect, or float.")]
_Form = Annotated[str, Option("--form", metavar="FORM", help="move or step, where that cannot be told.")]
_Timeout = Annotated[float, Option("--timeout", metavar="SECONDS", help="A call that takes longer is a hang.")]
_Level = Annotated[str | None, Option("--level", metavar="LEVEL", help="Try it on your own level instead.")]
_Trace = Annotated[Path, Argument(metavar="TRACE", help="JSON lines, or - for standard input.", show_default=False)]


def check(
    function: _Function = None, commands: _Command = None, query: _Query = None, body_size: _BodySize = None,
    max_speed: _MaxSpeed = None, tile_size: _Tile = None, whole_pixels: _Whole = False, allow: Allow = None,
    level: _Level = None, trials: Trials = None, rect: _Rect = "auto", form: _Form = "auto",
    timeout: _Timeout = 2.0, out: Out = OUT, json: Json = False, body: _Body = None, solid: Solid = None,
    one_way: OneWay = None, map_: Map = None,
) -> None:  # fmt: skip
    """Measure your own function, and put it through moves and courses. It runs with your rights: this is no sandbox."""
    from hitbench.scenes import InputError, referee
    from hitbench.scenes.model.errors import unknown
    from hitbench.scenes.model.settings import parse_body_size
    from hitbench.scenes.movers.program import Command, Function, Program
    from hitbench.scenes.movers.spec import Calling
    from hitbench.scenes.playback.options import Options
    from hitbench.scenes.search.check import checking
    from hitbench.scenes.search.queries.asking import QUERIES, check_query

    from ..reports.checks import of_check
    from ..reports.queries import of_query

    command = commands[0] if commands else None
    if commands and commands[1:]:
        raise InputError("check takes one --command. For several, use `hitbench compare`")
    if (function is None) == (command is None):
        raise InputError('name a function, as in `hitbench check game.py:move`, or else a program with --command "..."')
    if query is not None and query not in QUERIES:
        raise unknown("query", query, QUERIES)
    if query and (body or body_size or max_speed or tile_size or whole_pixels or allow or rect != "auto"):
        raise InputError("--query takes no option that describes moves, such as --body-size or --allow")
    calling, query = Calling(form=form, rect=rect, timeout=timeout), query or ""
    if level is not None:
        if query:
            raise InputError("--level takes no --query")
        scale = _level_scale(Path(level), tile_size, has_sizes=bool(body_size or max_speed))
        given = Options.of(
            function, command=command, allow=allow, rect=rect, form=form, body=body, body_size=body_size, scale=scale,
            solid=solid, one_way=one_way, map=map_,
        )  # fmt: skip
        given = replace(given, calling=calling._replace(whole_pixels=whole_pixels))
        _check_level(level, given, max_speed, trials, out, json)
    if solid or one_way or map_:
        raise InputError("--solid, --one-way and --map go with --level")
    size = parse_body_size(body_size) if body_size else None
    request = checking.Request(referee.Allow.parse(allow or []), size, max_speed, tile_size, whole_pixels, body)

    def start() -> Program:
        return Function(str(function), calling, query) if command is None else Command(command, query, timeout)

    with answering() as answer:
        if query:
            with start() as program:
                report = of_query(check_query(program, query), program.name, query, out)
        else:
            options = {"command": command, "rect_type": rect * (rect != "auto"), "form": form * (form != "auto")}
            checked = checking.check(start, request, progress("Checking"))
            report = of_check(checked, function or "", options | {"whole_pixels": whole_pixels}, out)
        answer(report.published(json))
    raise typer.Exit(1 if report.sections else 0)


def _level_scale(path: Path, tile_size: int | None, has_sizes: bool) -> int | None:
    """A grid is measured in tiles. A map knows its own pixels."""
    from hitbench.scenes.levels.reading import level_kind

    kind = level_kind(path)
    if kind == "grid" and has_sizes and tile_size is None:
        warn(f"{path} is measured in tiles, and so are --body-size and --max-speed. For pixels, give --tile-size")
    return None if kind == "map" else tile_size


def _check_level(
    level: str, options: "Options", max_speed: float | None, trials: int | None, out: Path, json: bool
) -> None:
    from hitbench.scenes import Parameter

    from ..reports.probes import Request, of_probe

    # Here a speed is the move of one frame, and a level runs at 60 frames a second.
    fastest = None if max_speed is None else 60 * Parameter("max-speed", 1.0, limits=(1e-6, 1e7)).check(max_speed)
    with answering() as answer:
        report = of_probe(Request(level, options, out, progress("Probing"), warn, fastest=fastest, trials=trials))
        answer(report.published(json))
    raise typer.Exit(1 if report.data["faults"] else 0)


def judge(trace: _Trace, allow: Allow = None, out: Out = OUT, json: Json = False) -> None:
    """Judge the moves that a running game has logged, in any language."""
    from hitbench.scenes import referee
    from hitbench.scenes.formats.files import naming

    from ..reports.traces import of_trace

    allowed = referee.Allow.parse(allow or [])
    with answering() as answer:
        with naming(trace):
            report = of_trace(trace, allowed, out, warn)
        answer(report.published(json))
    raise typer.Exit(1 if report.sections else 0)
