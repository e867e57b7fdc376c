"""The report of `judge`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from hitbench.collision.vec import ZERO
from hitbench.scenes import Scene
from hitbench.scenes.formats.frame_trace import frames_in
from hitbench.scenes.formats.json_lines import read_lines
from hitbench.scenes.formats.trace import Logged, moves_in, with_header
from hitbench.scenes.referee import Allow, Fault
from hitbench.scenes.referee.episodes import Tally, tallied, totals
from hitbench.scenes.referee.frame_judge import LoggedFrame, judge_frame
from hitbench.scenes.referee.history.streaks import History
from hitbench.scenes.referee.rect_moves import Outcome
from hitbench.scenes.referee.trace_judge import TraceJudge
from hitbench.scenes.search.check.single_moves import sighting_of
from hitbench.scenes.search.trial import Sighting, Trial
from hitbench.scenes.simulation.motion import Mark

from .diagram import diagram_of
from .pages import command_line
from .report import Report, Section, counted

_Move = Outcome | LoggedFrame
_Judged = Iterator[tuple[int, _Move, Iterable[Fault]]]
"""Each move with its line and its faults."""


def of_trace(trace: Path, allow: Allow, out: Path, warn: Callable[[str], None]) -> Report:
    """Only the faults are kept, and the worst move of each kind."""
    header, lines = with_header(read_lines(trace))
    moves = _frames(frames_in(lines, warn), header.allow | allow) if header else _rects(moves_in(lines, warn), allow)
    count, unknown, faults = 0, 0, list[dict[str, Any]]()
    tally: Tally = {}
    worst: dict[str, tuple[Fault, int, int, _Move]] = {}
    slowest, episodes = dict[str, float](), dict[str, list[list[int]]]()
    for count, (line, move, found) in enumerate(moves, 1):
        unknown += isinstance(move, LoggedFrame) and move.velocity is None and move.end is not None
        for fault in found:
            kind, tally, speed = fault.kind, tallied(tally, count, [fault]), _speed(move)
            faults.append({"line": line, "kind": kind, "size": fault.size})
            slowest[kind] = min(speed, slowest.get(kind, speed))
            if len(episodes.setdefault(kind, [])) < tally[kind].episodes:
                episodes[kind].append([line, line])
            episodes[kind][-1][1] = line
            if kind not in worst or fault.size > worst[kind][0].size:
                worst[kind] = fault, line, count, move
    sections = []
    for kind in sorted(worst, key=slowest.__getitem__):
        fault, line, frame, move = worst[kind]
        spans = [str(first) if first == last else f"{first} to {last}" for first, last in episodes[kind]]
        watch = ["hitbench", "view", str(trace), "--frame", str(frame), *["--allow", str(allow)] * bool(str(allow))]
        texts = [
            f"That is line {line}, the worst. {fault.explained}",
            f"Lines: {', '.join(spans[:12])}{f' and {len(spans) - 12:,} more' * (len(spans) > 12)}.",
        ]
        commands = [("Watch it", command_line(watch))] * (str(trace) != "-")
        headline = f"from {round(slowest[kind], 3):g} {'units' if header else 'px'} a frame, {tally[kind]}"
        diagram = diagram_of(_sighting(move, fault), is_3d=header is not None)
        sections.append(Section(kind, headline, texts, commands, diagram=diagram))
    intro = [f"{counted(count, 'move')}, {len({fault['line'] for fault in faults}):,} with a fault."]
    if header and str(header.allow):
        intro.append(f"The trace allows {header.allow}.")
    if unknown:
        intro.append(f"Judged only for sinks: {counted(unknown, 'move')} with no velocity logged.")
    data = {"moves": count, "faults": faults, "episodes": totals(tally)["episodes"], "partly_judged": unknown}
    if_clean = "No faults in what was judged." if unknown else "No faults."
    return Report(str(trace), intro, sections, data, out / "judge.html", if_clean)


def _rects(moves: Iterable[Logged], allow: Allow) -> _Judged:
    judge = TraceJudge(allow)
    history: History = ()
    for line, asked, to in moves:
        outcome, history = judge.following(history, asked, to)
        yield line, outcome, [outcome.fault] if outcome.fault else ()


def _frames(frames: Iterable[LoggedFrame], allow: Allow) -> _Judged:
    history: History = ()
    for frame in frames:
        faults, history = judge_frame(frame, history, allow)
        yield frame.line, frame, faults


def _speed(move: _Move) -> float:
    if isinstance(move, Outcome):
        return move.asked.speed
    return (move.body.velocity + move.gravity * move.dt).length() * move.dt


def _sighting(move: _Move, fault: Fault) -> Sighting:
    if isinstance(move, Outcome):
        return sighting_of(move)
    body = move.body
    scene = Scene(body.at(ZERO), body.position, move.world.solids, body.velocity, gravity=body.acceleration)
    return Sighting(Trial(scene), 1, Mark(fault, body, move.end or move.start, move.world, move.dt))
