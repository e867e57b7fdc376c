"""The commands for your own code: check and judge."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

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
    str | None, Option("--command", metavar="COMMAND", help="Instead, any program that talks JSON lines.")
]
_Query = Annotated[
    str | None,
    Option(
        "--query", metavar="PAIR", help="For a yes-or-no test: obb-obb, box-box, sphere-sphere or segment-triangle."
    ),
]
_BodySize = Annotated[str | None, Option("--body-size", metavar="WxH", help="[default: 16x16, or 1x1 for a 3D step]")]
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
    function: _Function = None, command: _Command = None, query: _Query = None, body_size: _BodySize = None,
    max_speed: _MaxSpeed = None, tile_size: _Tile = None, whole_pixels: _Whole = False, allow: Allow = None,
    level: _Level = None, trials: Trials = None, rect: _Rect = "auto", form: _Form = "auto",
    timeout: _Timeout = 2.0, out: Out = OUT, json: Json = False,
) -> None:  # fmt: skip
    """Put your own function through the stock situations. It runs with your rights: this is no sandbox."""
    from hitbench.scenes import InputError, referee
    from hitbench.scenes.model.errors import unknown
    from hitbench.scenes.movers.program import Command, Function
    from hitbench.scenes.movers.spec import Calling
    from hitbench.scenes.playback.options import Options
    from hitbench.scenes.search import checking, queries
    from hitbench.scenes.search.pairs import QUERIES
    from hitbench.scenes.search.stock import Fit

    from ..reports.checks import of_check, of_query

    if (function is None) == (command is None):
        raise InputError('name a function, as in `hitbench check game.py:move`, or else a program with --command "..."')
    if query is not None and query not in QUERIES:
        raise unknown("query", query, QUERIES)
    if query and (body_size or max_speed or tile_size or whole_pixels or allow or rect != "auto"):
        raise InputError("--query takes no option that describes moves, such as --body-size or --allow")
    if level is not None:
        if function is None or query:
            raise InputError("--level takes a function, and neither --command nor --query")
        allow = [*(allow or []), *["rounding=1.5"] * whole_pixels]  # up to a pixel on each axis
        scale = _level_scale(Path(level), tile_size, has_sizes=bool(body_size or max_speed))
        given = Options.of(function, allow=allow, rect=rect, form=form, body_size=body_size, scale=scale)
        _check_level(level, given, max_speed, trials, out, json)
    allowed, query = referee.Allow.parse(allow or []), query or ""
    program = (
        Command(command, query, timeout)
        if command is not None
        else Function(str(function), Calling(form=form, rect=rect), query, timeout)
    )
    with answering() as answer, program:
        if query:
            report = of_query(queries.check_query(program, query), program.name, query, out)
        else:
            fit = Fit.of(program, body_size, max_speed, tile_size, whole_pixels)
            checked = checking.check(program, fit, allowed, progress("Situations"))
            options = {"command": command or "", "allow": ",".join(allow or []), "rect_type": rect * (rect != "auto")}
            options["form"] = form * (form != "auto")
            report = of_check(checked, fit, function or "", options, out)
        answer(report.published(json))
    raise typer.Exit(1 if report.sections else 0)


def _level_scale(path: Path, tile_size: int | None, has_sizes: bool) -> int | None:
    """A grid is measured in tiles. A Tiled map knows its own pixels."""
    from hitbench.scenes.levels.reading import level_kind

    kind = level_kind(path)
    if kind == "grid" and has_sizes and tile_size is None:
        warn(f"{path} is measured in tiles, and so are --body-size and --max-speed. For pixels, give --tile-size")
    return None if kind == "map" else tile_size


def _check_level(
    level: str, options: "Options", max_speed: float | None, trials: int | None, out: Path, json: bool
) -> None:
    from hitbench.scenes import Parameter
    from hitbench.scenes.movers.registry import admitted

    from ..reports.probes import Request, of_probe

    # Here a speed is the move of one frame, and a level runs at 60 frames a second.
    fastest = None if max_speed is None else 60 * Parameter("max-speed", 1.0, limits=(1e-6, 1e7)).check(max_speed)
    with answering() as answer:
        report = of_probe(Request(level, options, out, progress("Probing"), warn, fastest=fastest, trials=trials))
        answer(report.published(json))
        own, allowed = admitted().get(options.methods[0]), options.settings.get("allow", "")
        if report.data["faults"] and own and own.function.rect == "rect" and "rounding" not in allowed:
            warn("pygame's Rect rounds to whole pixels, which causes small faults. --whole-pixels allows those")
    raise typer.Exit(1 if report.data["faults"] else 0)


def judge(trace: _Trace, allow: Allow = None, out: Out = OUT, json: Json = False) -> None:
    """Judge the moves that a running game has logged, in any language."""
    from hitbench.scenes import referee
    from hitbench.scenes.formats.files import naming
    from hitbench.scenes.formats.trace import read_trace
    from hitbench.scenes.referee.trace_judge import TraceJudge

    from ..reports.checks import of_trace

    with answering() as answer:
        judged = TraceJudge(referee.Allow.parse(allow or []))
        outcomes = ((logged.line, judged(logged.asked, logged.to)) for logged in read_trace(trace, warn))
        with naming(trace):
            report = of_trace(outcomes, trace, ",".join(allow or []), out)
        answer(report.published(json))
    raise typer.Exit(1 if report.sections else 0)
