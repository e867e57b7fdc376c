"""Opens a trace, and plays one in format 1."""

from __future__ import annotations

import json
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.response import World
from hitbench.collision.vec import ZERO

from ...formats.files import HEAD, decode, numbered_lines, read_bytes
from ...formats.frame_trace import frames_in
from ...formats.trace import Logged, moves_in, with_header
from ...model.drawing import Drawing, View
from ...model.errors import InputError
from ...model.limits import MOST_FRAMES, check_count
from ...model.rects import Pair, Rect, RectMove, grown, overlap, span, tidy
from ...model.settings import Settings
from ...referee import Allow
from ...referee.history.streaks import History
from ...referee.rect_moves import Outcome
from ...referee.trace_judge import TraceJudge
from ...simulation.body_drawing import draw_motion
from ...simulation.motion import Mark, Motion
from ...simulation.preset import Controls, Frame
from .frame_trace import FramesPreset
from .logged import AS_LOGGED, REST, TRAIL, WIDEST_VIEW, LoggedPreset


def is_trace(first_line: str) -> bool:
    """By its keys, so that a line that is wrong or cut short still gets a trace's error message."""
    if re.search(r'"hitbench"\s*:\s*"recording"', first_line) or not first_line.lstrip("\ufeff \t").startswith("{"):
        return False
    keys = r'"(rect|move|solids|world)"\s*:|^\W*"format"\s*:\s*\d+\s*}|"format"\s*:\s*2\b'
    return bool(re.search(keys, first_line, re.IGNORECASE))


def open_trace(path: Path, text: str | None = None) -> LoggedPreset[Any]:
    """`text` is the file's, where that has been read already."""
    text = decode(read_bytes(path), HEAD) if text is None else text
    header, lines = with_header(numbered_lines(text))
    if min(text.count('"dt"' if header else '"move"'), text.count("\n") + 1) > MOST_FRAMES:
        raise InputError(f"it has more than the limit of {MOST_FRAMES:,} moves. `hitbench judge` has no limit")
    warnings: list[str] = []
    if header:
        return FramesPreset(path, header, list(frames_in(lines, warnings.append)), "; ".join(warnings))
    moves = list(_sharing_solids(moves_in(lines, warnings.append)))
    return TracePreset(path, moves, "; ".join(warnings))


def _sharing_solids(moves: Iterable[Logged]) -> Iterator[Logged]:
    """Games often log the nearby solids on every line. Kept once each, they take a twentieth of the memory."""
    known: dict[Rect, Rect] = {}
    read: Sequence[Rect] = ()
    shared: list[Rect] = []
    for line, asked, to in moves:
        if asked.solids is not read:
            read, shared = asked.solids, [known.setdefault(solid, solid) for solid in asked.solids]
            check_count(len(known), "different solids")
        yield Logged(line, RectMove(asked.rect, asked.move, shared), to)


class _State(NamedTuple):
    frame: int
    outcome: Outcome | None = None
    """Of this frame's move, if there is one."""
    marked: tuple[int, Outcome] | None = None
    """The last frame that had a fault."""
    history: History = ()


class TracePreset(LoggedPreset[_State]):
    def __init__(self, path: Path, moves: list[Logged], warning: str) -> None:
        super().__init__(path, len(moves), warning)
        self._moves = moves
        self._judge = lru_cache(maxsize=4)(lambda allow: TraceJudge(Allow.parse([allow])))
        sample = moves[:: 1 + len(moves) // 2000]
        size = max(moves[0].asked.rect[2:])
        x, y, w, h = grown(span([rect for move in sample for rect in _places(move)]), 2 * size)
        usual_move = statistics.median(move.asked.speed for move in sample)
        self.speed = min(usual_move * self.fps, LARGEST_COORDINATE)  # only for the caption
        widest = max(WIDEST_VIEW * size, 4 * usual_move)
        self._middle: Pair = (x + w / 2, y + h / 2)
        self._page: Pair = (min(w, widest), min(h, widest * 9 / 16))
        self._is_paged = self._page != (w, h)

    def start(self, settings: Settings) -> _State:
        return _State(0)

    def step(self, state: _State, settings: Settings, controls: Controls) -> _State:
        frame = state.frame + 1
        if frame > self.length:
            return _State(frame, None, state.marked)
        outcome, history = self._judge(settings.allow).following(state.history, *self._logged(frame)[1:])
        return _State(frame, outcome, (frame, outcome) if outcome.fault else state.marked, history)

    def is_lost(self, state: _State) -> bool:
        return state.frame > self.length + REST * self.fps

    def report(self, state: _State, settings: Settings) -> Frame:
        asked, outcome = self._logged(state.frame).asked, state.outcome
        position = asked.center_at(self._corner(state.frame))
        velocity = (position - asked.center_at(asked.rect[:2])) / settings.dt if outcome else ZERO
        return Frame(position, velocity, (outcome.fault,) if outcome and outcome.fault else ())

    def stats(self, state: _State, settings: Settings) -> dict[str, Any]:
        return {"line": self._logged(state.frame).line, "to": tidy(self._corner(state.frame))}

    def view(self, settings: Settings) -> View:
        half = Vec3(self._page[0], self._page[1], self._moves[0].asked.size) / 2
        return View.face_on(Aabb(-half, half))

    def draw(self, state: _State, settings: Settings, drawing: Drawing) -> None:
        """Moved so that the body's page is in front of the camera."""
        line, asked, _ = self._logged(state.frame)
        x, y = self._page_middle(asked.rect)
        area = grown((x, y, 0.0, 0.0), 1.5 * max(self._page))
        shown = asked._replace(solids=[solid for solid in asked.solids if overlap(area, solid)]).shifted(-x, -y)
        scene, offset = shown.scene(settings.fps, deep=False), Vec3(-x, y, 0.0)
        frames = range(max(0, min(state.frame, self.length) - TRAIL), min(state.frame, self.length) + 1)
        trail = tuple(self._logged(frame).asked.center_at(self._corner(frame)) + offset for frame in frames)

        marks: tuple[Mark, ...] = ()
        if state.marked and min(state.frame, self.length) - state.marked[0] < REST * settings.fps:
            marks = (self._mark(*state.marked, settings, (-x, -y)),)
        before = scene.body(scene.position, scene.velocity) if state.outcome else None
        motion = replace(Motion.begin(scene, AS_LOGGED).placed(trail[-1]), before=before, marks=marks, trail=trail)
        draw_motion(drawing, motion, settings.dt)
        drawing.heading(f"Line {line}")
        for name, numbers in (("rect", asked.rect), ("move", asked.move), ("to", self._corner(max(1, state.frame)))):
            drawing.row(name, json.dumps(tidy([round(number, 2) for number in numbers])))

    def _logged(self, frame: int) -> Logged:
        return self._moves[min(max(frame, 1), self.length) - 1]

    def _corner(self, frame: int) -> Pair:
        logged = self._logged(frame)
        return logged.to if frame and logged.to else logged.asked.rect[:2]

    def _page_middle(self, rect: Rect) -> Pair:
        if not self._is_paged:
            return self._middle
        x, y = (
            middle + round((place - middle) / (0.6 * side)) * 0.6 * side
            for place, middle, side in zip(rect[:2], self._middle, self._page, strict=True)
        )
        return x, y

    def _mark(self, frame: int, outcome: Outcome, settings: Settings, shift: Pair) -> Mark:
        asked, _, fault = outcome
        assert fault
        scene, offset = asked.shifted(*shift).scene(settings.fps), Vec3(shift[0], -shift[1], 0.0)
        body, end = scene.body(scene.position, scene.velocity), asked.center_at(self._corner(frame)) + offset
        world = World(scene.solids, settings.dt)
        return Mark(fault._replace(position=fault.position + offset), body, end, world, settings.dt)


def _places(move: Logged) -> list[Rect]:
    (x, y, w, h), (dx, dy) = move.asked.rect, move.asked.move
    return [(*corner, w, h) for corner in ((x, y), (x + dx, y + dy), move.to or (x, y))]
