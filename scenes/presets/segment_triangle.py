"""After the notes' last section: cast the frame's move as a segment, and nothing is stepped over."""

import itertools
import math
from dataclasses import replace
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Crossing, Segment, Sphere, Triangle, Vec3, cast, overlaps
from hitbench.collision.impact import segment_triangle
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.vec import ZERO

from ..model.drawing import Bar, Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, OTHER, TEXT, WANTED, faded
from ..referee import Allow
from ..simulation.body_drawing import draw_body
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.motion import Motion
from ..simulation.preset import Controls, Question
from ._pair import PAIR, around, parse_pair

GRAVITY = Vec3(0.0, -30.0, 0.0)
RADIUS = 0.35
BALL_X, BALL_Z = 4.6, 1.6


def _corner(x: float, z: float) -> Vec3:
    return Vec3(x, round(0.55 * math.sin(0.8 * x + 0.3 * z) - 0.12 * z, 2), z)


_SQUARES = [(_corner(x, -2.5), _corner(x + 4, -2.5), _corner(x, 2.5), _corner(x + 4, 2.5)) for x in (-6, -2, 2)]
TERRAIN = [triangle for p, q, r, s in _SQUARES for triangle in (Triangle(p, r, q), Triangle(s, q, r))]


class _Cast(NamedTuple):
    segment: Segment
    triangle: Triangle
    crossing: Crossing


class _Notes(NamedTuple):
    ball: Motion
    cast: _Cast | None = None
    landing: _Cast | None = None


class SegmentTriangle(BodyPreset):
    name = "segment-triangle"
    order = 320
    summary = "A point on triangle terrain, beside a sphere that tests only overlap and falls through."
    hint = "Arrows walk and Space jumps. Lower drop in the panel until the sphere lands too."
    method = "segment"
    speed, heading, jump_speed = 1.5, 20.0, 11.0
    replay_after = 4.0
    stepped_through = (segment_triangle,)
    parameters = (Parameter("drop", 72.0, "how fast both fall at the start", (0, 6000), (1, 300), restarts=True), PAIR)

    def scene(self, settings: Settings) -> Scene:
        if settings.pair:
            segment, triangle = _given(settings)
            return Scene(Sphere(ZERO, 0), segment.start, [triangle])
        return Scene(Sphere(ZERO, 0), Vec3(-5.2, 4.0, 0.9), TERRAIN, Vec3(0, -settings.drop, 0), gravity=GRAVITY)

    def view(self, settings: Settings) -> View:
        if settings.pair:
            return View(around(*_given(settings)))
        return View(Aabb((-6, -2, -2.5), (6, 2.4, 2.5)), yaw=-8, pitch=33)

    def start(self, settings: Settings) -> BodyState:
        if settings.pair:
            return super().start(settings)
        # The sphere starts where one of its steps will straddle the ground, if its steps are long enough to.
        step = settings.drop * settings.dt
        ground = min(_cast(Segment((BALL_X, 9, BALL_Z), (BALL_X, -9, BALL_Z))), key=_time).crossing.point
        above = step / 2 + step * math.floor(4 / step) if step > RADIUS else 4.0
        start = ground + Vec3(0, above, 0)
        scene = replace(self.scene(settings), shape=Sphere(ZERO, RADIUS), position=start, drive=ZERO)
        return replace(super().start(settings), notes=_Notes(Motion.begin(scene, "sphere-overlap")))

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        if settings.pair:
            return state
        state = super().step(state, settings, controls)
        notes, body = state.notes, state.motion.before
        if notes.ball.move.position.y > -2:  # it is kept in sight once it is through
            notes = notes._replace(ball=notes.ball.advanced(ZERO, settings.dt, Allow()))
        if body:
            wanted = (body.velocity + body.acceleration * settings.dt) * settings.dt
            first = min(_cast(Segment(body.position, body.position + wanted)), key=_time, default=None)
            notes = notes._replace(cast=first, landing=notes.landing or first)
        return replace(state, notes=notes)

    def question(self, state: BodyState, settings: Settings) -> Question | None:
        if not settings.pair:
            return None
        return Question(lambda: cast(*_given(settings)), lambda drawing, _: _draw_pair(drawing, *_given(settings)))

    def stats(self, state: BodyState, settings: Settings) -> dict[str, Any]:
        if settings.pair:
            return {"overlap": overlaps(*_given(settings))}
        found = state.notes.cast
        crossing = {name: getattr(found.crossing, name) for name in "tuv"} if found else {}
        return super().stats(state, settings) | crossing | {"sphere_y": state.notes.ball.move.position.y}

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        if settings.pair:
            _draw_pair(drawing, *_given(settings))
            return
        super().draw(state, settings, drawing)
        ball, found, landing = state.notes
        draw_body(drawing, ball, settings.dt, OTHER)
        drawing.label(ball.move.position - Vec3(RADIUS, 0, 0), "sphere, overlap only", OTHER, side=(-1, 0))
        drawing.label(state.motion.move.position, self.method_name(settings), BODY, (1, 1))
        if landing:
            _draw_segment(drawing, landing)
            drawing.label(landing.segment.start, f"landing: t = {landing.crossing.t:.2f}", WANTED)
        if found:
            _draw_segment(drawing, found)
            _draw_coordinates(drawing, found)
        for title, shown in (("This frame's segment", found), ("The landing", landing)):
            drawing.heading(title)
            for name, color in (("t", WANTED), ("u", GOOD), ("v", ACCENT)):
                value = getattr(shown.crossing, name) if shown else 0.0
                drawing.row(
                    name, f"{value:.3f}" if shown else "no hit", TEXT if shown else MUTED, [Bar(0, value, color)]
                )
        if drawing.verdict is None and any(mark.fault.kind == "tunnel" for mark in ball.marks):
            drawing.verdict = "At the same speed, the segment finds the ground and the sphere steps over it.", FAULT


def _given(settings: Settings) -> tuple[Segment, Triangle]:
    return parse_pair(settings.pair, Segment, Triangle)


def _draw_pair(drawing: Drawing, segment: Segment, triangle: Triangle) -> None:
    drawing.label(segment.start, "start", WANTED)
    drawing.label(segment.end, "end", WANTED, side=(0, -1))
    if crossing := cast(segment, triangle):
        _draw_segment(drawing, _Cast(segment, triangle, crossing))
        _draw_coordinates(drawing, _Cast(segment, triangle, crossing))
        drawing.verdict = f"It crosses at t = {crossing.t:.3f}, u = {crossing.u:.3f}, v = {crossing.v:.3f}.", GOOD
        return
    drawing.shape(triangle, faded(BODY, 0.35))
    drawing.line(segment.start, segment.end, WANTED, 3)
    if overlaps(segment, triangle):
        drawing.verdict = "It lies in the triangle's plane, and meets it there.", GOOD
    else:
        drawing.verdict = f"It misses by at least {separation(segment, triangle).gap:.3g}.", FAULT


def _cast(segment: Segment) -> list[_Cast]:
    return [_Cast(segment, triangle, crossing) for triangle in TERRAIN if (crossing := cast(segment, triangle))]


def _time(found: _Cast) -> float:
    return found.crossing.t


def _draw_segment(drawing: Drawing, found: _Cast) -> None:
    drawing.line(found.segment.start, found.crossing.point, WANTED, 3)
    drawing.line(found.crossing.point, found.segment.end, WANTED, 2, dashed=True)
    drawing.dot(found.crossing.point, WANTED, 6)


def _draw_coordinates(drawing: Drawing, found: _Cast) -> None:
    """The way from corner a to the crossing: u along one side, then v along the other."""
    (a, b, c), (_, u, v, point, normal) = found.triangle.points, found.crossing
    lift, center = normal * 0.01, found.triangle.center
    drawing.shape(found.triangle.moved(lift), faded(BODY, 0.35))
    origin = a - (b - a) * 0.2 - (c - a) * 0.2
    plane = [origin + (b - a) * i + (c - a) * j for i, j in ((0, 0), (1.4, 0), (1.4, 1.4), (0, 1.4), (0, 0))]
    for start, end in itertools.pairwise(plane):
        drawing.line(start, end, faded(BODY, 0.6), 1.2, dashed=True)
    drawing.label(plane[2], "its plane", BODY)
    turn = a + (b - a) * u
    for start, end, text, color in ((a, turn, f"u = {u:.2f}", GOOD), (turn, point, f"v = {v:.2f}", ACCENT)):
        drawing.arrow(start, end, color)
        drawing.label((start + end) / 2, text, color, side=(0, -1))
    for name, corner in zip("abc", (a, b, c), strict=True):
        drawing.label(corner + (corner - center) * 0.1, name, TEXT, side=(0, 0))
