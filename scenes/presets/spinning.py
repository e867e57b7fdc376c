"""Tunneling by turning: a thin bar passes through a ball between two frames, though its center never moves."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Obb, Shape, Sphere, SpinHit, Triangle, Vec3, overlaps, sweep_spinning, turned_axes
from hitbench.collision.impact import spinning
from hitbench.collision.impact.spin import Spin
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import AXES, ZERO

from ..model.drawing import Bar, Drawing, View
from ..model.settings import Settings
from ..palette import BODY, FAULT, GOOD, MUTED, OTHER, TEXT, WANTED, faded
from ..simulation.preset import Controls, Frame, Preset, Question

HALF, RADIUS = Vec3(4.0, 0.06, 0.3), 0.35
BALL = Vec3(1.0, 2.6, 0.0)
_MOST_STOPS = 8  # of those that are drawn and listed


class _Turn(NamedTuple):
    """One frame of the bar, in degrees."""

    start: float
    rate: float
    dt: float
    ball: Sphere

    def angle(self, time: float) -> float:
        return self.start + self.rate * time

    def hit(self) -> SpinHit | None:
        return sweep_spinning(_bar(self.start), self.ball, AXES[2] * self.rate, dt=self.dt)

    @property
    def meets(self) -> bool:
        """Whether the bar comes to the ball. One that begins in it came earlier."""
        return (hit := self.hit()) is not None and hit.converged and hit.time > 0

    @property
    def is_seen(self) -> bool:
        """By a test of overlap where the frame ends."""
        return overlaps(_bar(self.angle(self.dt)), self.ball)


class _State(NamedTuple):
    turn: _Turn
    """The frame that has just ended."""
    meeting: _Turn | None = None
    """The last frame in which the bar came to the ball."""
    meetings: int = 0
    missed: int = 0


class Spinning(Preset[_State]):
    name = "spinning"
    order = 340
    summary = "A thin bar turns through a ball between two frames. Conservative advancement finds the time of impact."
    hint = "Press - until a test of overlap sees every hit. Drag the ball, or steer it. Enter steps through the search."
    speed, fps = 12.0, 4.0
    stepped_through = (spinning,)

    def ignored(self, settings: Settings) -> tuple[str, ...]:
        return "direction", "heading"

    def method_name(self, settings: Settings) -> str:
        return "advancement"

    def start(self, settings: Settings) -> _State:
        rate = _rate(settings)
        return _State(_Turn(5.0 - rate * settings.dt, rate, settings.dt, Sphere(BALL, RADIUS)))

    def step(self, state: _State, settings: Settings, controls: Controls) -> _State:
        ball = state.turn.ball.moved(controls.steer.normalized() * settings.dt)
        turn = _Turn(state.turn.angle(state.turn.dt) % 360, _rate(settings), settings.dt, ball)
        state = state._replace(turn=turn)
        if turn.meets:
            return state._replace(meeting=turn, meetings=state.meetings + 1, missed=state.missed + (not turn.is_seen))
        return state

    def report(self, state: _State, settings: Settings) -> Frame:
        tip = _way(state.turn.angle(state.turn.dt)) * HALF.x
        return Frame(tip, AXES[2].cross(tip) * math.radians(state.turn.rate))

    def stats(self, state: _State, settings: Settings) -> dict[str, Any]:
        hit = state.turn.hit()
        return {"time_of_impact": hit and hit.time, "hits": state.meetings, "missed_by_overlap": state.missed}

    def view(self, settings: Settings) -> View:
        return View(Aabb((-4.4, -4.2, -0.5), (4.4, 4.4, 0.5)), 0.0, 0.0, flat=True)

    def handles(self, state: _State, settings: Settings) -> Sequence[Shape]:
        return (state.turn.ball,)

    def dragged(self, state: _State, settings: Settings, handle: int, center: Vec3) -> _State:
        turn = state.turn._replace(ball=Sphere(center, RADIUS))
        return state._replace(turn=turn, meeting=turn if turn.meets else None)

    def question(self, state: _State, settings: Settings) -> Question:
        turn = state.meeting or state.turn
        return Question(turn.hit, partial(_draw_step, turn))

    def draw(self, state: _State, settings: Settings, drawing: Drawing) -> None:
        drawing.shape(_bar(state.turn.angle(state.turn.dt)), BODY)
        drawing.shape(state.turn.ball, OTHER)
        drawing.heading(f"{state.turn.rate * state.turn.dt:.3g}° a frame")
        drawing.row("hits", str(state.meetings))
        drawing.row("missed by overlap", str(state.missed), FAULT if state.missed else MUTED)
        if turn := state.meeting:
            _draw_meeting(drawing, turn)
        else:
            drawing.verdict = "A frame in which the bar comes to the ball will be shown here.", MUTED


def _rate(settings: Settings) -> float:
    """`speed` is that of the bar's tips."""
    return math.degrees(settings.speed / HALF.x)


def _bar(angle: float) -> Obb:
    return Obb(ZERO, HALF, turned_axes((0, 0, angle)))


def _way(angle: float) -> Vec3:
    sin, cos = sin_cos(angle)
    return Vec3(cos, sin, 0.0)


def _tip(turn: _Turn, time: float) -> Vec3:
    """The end of the bar that is the next to come to the ball."""
    bearing = math.degrees(math.atan2(turn.ball.center.y, turn.ball.center.x))
    return _way(turn.angle(time)) * (HALF.x if (bearing - turn.start) % 360 < 180 else -HALF.x)


def _draw_frame(drawing: Drawing, turn: _Turn) -> None:
    """Where the frame begins and ends, and what the bar sweeps in between."""
    color, shown = GOOD if turn.is_seen else FAULT, min(turn.dt, 360 / (turn.rate or 1))
    for part in range(24):
        corners = _tip(turn, shown * part / 24), _tip(turn, shown * (part + 1) / 24)
        drawing.shape(Triangle(ZERO, *corners), faded(color, 0.12))
    for time, text in ((0.0, "frame begins"), (turn.dt, "frame ends")):
        drawing.outline(_bar(turn.angle(time)), faded(BODY, 0.7), 1.2, dashed=True)
        tip = _tip(turn, time)
        drawing.label(tip, text, BODY, (round(tip.x / HALF.x), round(tip.y / HALF.x)))


def _draw_meeting(drawing: Drawing, turn: _Turn) -> None:
    motion = Spin(ZERO, AXES[2] * math.radians(turn.rate))
    stops = list(filter(None, spinning.advance_spinning(_bar(turn.start), turn.ball, motion, turn.dt)))
    _draw_frame(drawing, turn)
    drawing.heading(f"The gap, over {len(stops)} rounds")
    for number, stop in enumerate(stops[:_MOST_STOPS], 1):
        drawing.line(ZERO, _tip(turn, stop.time), faded(WANTED, 0.7), 1.2)
        drawing.row(str(number), f"{stop.gap:.2g}", WANTED, [Bar(0, stop.gap / stops[0].gap, WANTED)])
    hit = stops[-1]
    drawing.row(str(len(stops)), f"{hit.gap:.1g}", GOOD)
    drawing.outline(_bar(turn.angle(hit.time)), GOOD, 2, on_top=True)
    drawing.dot(hit.point, GOOD, 8)
    drawing.label(_tip(turn, hit.time), "impact", GOOD, strong=True)
    when = f"{hit.time / turn.dt:.0%} of the way through"
    if turn.is_seen:
        drawing.verdict = f"The frame ends with the bar in the ball, so overlap sees this hit. It began {when}.", GOOD
    else:
        drawing.verdict = f"The bar is clear of the ball at both ends of the frame, and hits it {when}.", FAULT


def _draw_step(turn: _Turn, drawing: Drawing, variables: Mapping[str, Any]) -> None:
    _draw_frame(drawing, turn)
    drawing.shape(turn.ball, OTHER)
    drawing.shape(_bar(turn.angle(time := variables.get("time", 0.0))), BODY)
    drawing.verdict = f"The bar is safe until {time / turn.dt:.2%} of the frame.", TEXT
    if (stop := variables.get("stop")) and stop.time == time:
        drawing.measure(stop.point, stop.point + stop.normal * stop.gap, WANTED)
        drawing.label(stop.point + stop.normal * (stop.gap / 2), f"gap {stop.gap:.3g}", WANTED, (1, 1), strong=True)
