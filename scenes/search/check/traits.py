"""Traits: measured facts about a mover that may well be meant. Some shape the trials, and none is a fault."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from hitbench.collision import Aabb, Vec3
from hitbench.collision.vec import AXES, ZERO

from ...model.rects import FPS, Pair
from ...movers.hello import Hello, Unsupported
from ...movers.mover import Mover, UserCodeFault
from ...movers.rounding import ALLOWANCE, rounding_of
from ...referee import Allow
from ...referee.tolerances import TOLERANCE
from .fit import FARTHEST, Fit
from .gauge import WAYS, Gauge
from .handling import abilities, body_kinds, carried

_T = TypeVar("_T")

THIN_SKIN = 0.02
"""Of the body's longer side. A skin up to this needs no declaring."""
_SKIN_SPREAD = 1.5  # out of a corner, a skin is √2 times as thick
_SAFE_RANGE = 256  # trials stay this many times nearer than where accuracy ends
_WAYS = (("right", "left"), ("up", "down"), ("along +z", "along -z"))
_NOISE = 1e-6  # of the body's size


@dataclass
class Traits:
    """None where it could not be measured, and for `top_speed` and `range` where there is no limit."""

    handles: list[str]
    bodies: list[str]
    skin: float | None = None
    rounding: float | None = None
    step: float | None = None
    snap: float | None = None
    nudge: float | None = None
    top_speed: float | None = None
    """The least of `top_speeds`."""
    top_speeds: dict[str, float] | None = None
    range: float | None = None
    thrown: float | None = None
    frame_rate: float | None = None
    carried: float | None = None
    tile: float | None = None

    def granted(self, fit: Fit) -> Allow:
        """What needs no declaring."""
        skin, grid = self.skin or 0.0, self.rounding or 0.0
        return Allow(skin=_SKIN_SPREAD * skin * _is_thin(skin, fit), rounding=ALLOWANCE * grid * (grid <= fit.pixel))

    def undeclared(self, fit: Fit, allow: Allow) -> Allow:
        """What may be meant, but excuses nothing until it is declared. Rounded up, as one would type it."""
        lengths = {"step": self.step, "snap": self.snap, "nudge": self.nudge}
        lengths["skin"] = None if _is_thin(self.skin or 0.0, fit) else self.skin
        new = {name: length for name, length in lengths.items() if length and not getattr(allow, name)}
        return Allow.parse(f"{name}={_typed(length, fit.grain)}" for name, length in new.items())


def _is_thin(skin: float, fit: Fit) -> bool:
    return skin <= THIN_SKIN * max(fit.size) * (1 + _NOISE)


def _typed(length: float, grain: float) -> str:
    """The shortest number within a grain of it, since it was measured no closer."""
    return next(text for digits in range(1, 16) if -grain / 2 < float(text := f"{length:.{digits}g}") - length <= grain)


def measure(mover: Mover, fit: Fit, kind: str | None = None, hello: Hello | None = None) -> tuple[Traits, Fit]:
    """The traits, and the fit as they shape it. Each is measured within what those before it have shown.

    A program that has said what it takes is held to that.
    """
    gauge = Gauge(mover, fit)
    if hello:
        bodies: list[str] = [each for each in ("box", "sphere", "capsule") if each in hello.bodies]
        if not bodies or kind not in (None, *bodies):
            raise Unsupported(f"{hello.name} moves no {kind or 'box, sphere or capsule'}")
    else:
        bodies = body_kinds(gauge) if fit.is_3d else ["box"]
    if kind:
        bodies = [kind, *(other for other in bodies if other not in (kind, "box"))]
    elif "box" not in bodies and "capsule" in bodies and fit.size[1] > fit.size[0]:
        bodies.sort()  # a tall body is a capsule
    gauge = gauge.fitted(**body_of(fit, bodies[0]))
    traits = Traits([], bodies, tile=fit.tile or None)

    gauge = _keeping_off(gauge, hello.declared(fit.body).skin if hello else 0.0)
    traits.rounding = 1.0 if fit.is_whole else _rounding(gauge)
    gauge = gauge.fitted(is_whole=traits.rounding == 1 == fit.pixel and fit.could_be_whole)
    if top_speed := _measured(_top_speed, gauge):
        traits.top_speeds, box = top_speed
        traits.top_speed, longest = min(traits.top_speeds.values()), box.largest()
        gauge = gauge.fitted(top_speed=box, max_speed=min(fit.max_speed, longest))
    if (outside := _measured(_standoff, gauge)) is not None:
        traits.skin = max(abs(outside), _measured(_inset, gauge) or 0.0)
        if outside > 0 and _is_thin(outside, fit):
            gauge = _keeping_off(gauge, outside)
    if limit := _measured(_range, gauge):
        traits.range, gauge = limit, gauge.fitted(far=min(FARTHEST, limit / fit.pixel // _SAFE_RANGE))

    if fit.is_3d:
        traits.handles = abilities(gauge, hello) + ["round bodies"] * (bodies != ["box"])
    if "gravity" in traits.handles:
        traits.frame_rate, traits.carried = _measured(_frame_rate, gauge), _measured(carried, gauge)
    if not fit.tile and ("gravity" in traits.handles or not fit.is_3d):
        traits.step, traits.snap = _measured(_step, gauge), _measured(_snap, gauge)
    traits.nudge = _measured(_nudge, gauge) if bodies[0] == "box" else None
    traits.thrown = _measured(_thrown, gauge)
    return traits, gauge.fit


def _keeping_off(gauge: Gauge, skin: float) -> Gauge:
    return gauge.fitted(
        margin=max(gauge.fit.margin, math.ceil(_SKIN_SPREAD * skin / gauge.fit.grain) * gauge.fit.grain)
    )


def body_of(fit: Fit, kind: str) -> dict[str, object]:
    """The fields of a fit for another kind of body of the same width."""
    width, height = fit.size
    return {"kind": kind, "size": (width, {"box": height, "sphere": width, "capsule": max(height, 1.5 * width)}[kind])}


def _measured(trait: Callable[[Gauge], _T], gauge: Gauge) -> _T | None:
    with suppress(UserCodeFault, Unsupported):
        return trait(gauge)
    return None


def _rounding(gauge: Gauge) -> float:
    center = ZERO if gauge.fit.is_3d else gauge.flight([], (0, 0), (0, 0)).scene.position
    return rounding_of(gauge.mover, gauge.flight([], (0, 0), (0, 0)).scene.body(center, ZERO), gauge.fit.pixel)


def _top_speed(gauge: Gauge) -> tuple[dict[str, float], Aabb] | None:
    """By direction, and as the box of the moves that it makes whole. A clamp cuts any longer move to one length."""
    longest, slack = math.ceil(gauge.fit.max_speed / gauge.fit.pixel) * gauge.fit.pixel, gauge.fit.pixel / 2

    def made(move: Vec3) -> float:
        return gauge.progress(gauge.flight([], (0, 0), (0, 0)).changed(drive=move * FPS))[0]

    limits, corners = dict[str, float](), list[Vec3]()
    for axis, names in zip(AXES[: gauge.fit.dimensions], _WAYS, strict=False):
        for way, name in zip((axis, -axis), names, strict=True):
            most = made(way * longest)
            if gauge.pace <= most < longest - slack and abs(made(way * (2 * longest)) - most) <= slack:
                limits[name] = most
            else:
                most = 2 * longest
            corners.append(way * most)
    if not limits:
        return None
    box = Aabb.of(*corners)
    diagonals = (box.max.with_axis(axis, 0.0) for axis in (2, 1)[: gauge.fit.dimensions - 1])
    by_length = any(made(diagonal) < diagonal.length() - 2 * slack for diagonal in diagonals)
    return limits, Aabb.of(box.min / math.sqrt(2), box.max / math.sqrt(2)) if by_length else box


def _standoff(gauge: Gauge) -> float:
    """How far short of a wall it stops, or below 0 how deep inside. A gap that depends on the move is no skin."""
    pace, size = gauge.pace, min(gauge.fit.size)

    def gap_left(way: Pair, gap: float, speed: float) -> float:
        return gap - gauge.progress(gauge.head_on(way, gap, speed, int(gap // speed) + 1))[-1]

    gaps = [gap_left(way, gap * pace, speed * pace) for way in WAYS for gap, speed in ((7, 2), (11, 3))]
    widest = max(gaps, key=abs)
    if not _is_thin(abs(widest), gauge.fit):
        return widest if max(gaps) - min(gaps) <= widest / 10 < size / 20 else 0.0
    # Some code stays farther off after a longer move, as with an overclip. Code that fails at speed tells nothing.
    fastest = gauge.fit.max_speed // pace * pace
    for gap in (7 * pace, fastest - pace) if fastest > 8 * pace else ():
        with suppress(UserCodeFault):
            if abs(widest) < (left := gap_left((1, 0), gap, fastest)) and _is_thin(left, gauge.fit):
                widest = left
    return float(f"{widest:.3g}") if abs(widest) > _NOISE * size else 0.0


def _past_a_corner(gauge: Gauge, overlap: float, speed: float, frames: int) -> Vec3:
    """Straight up, with so much of its left side under a block."""
    unit, below = gauge.unit, -gauge.height - gauge.pace
    return gauge.moved(gauge.flight(gauge.block(-2 * unit, 0, 0, 2 * unit), (-overlap, below), (0, speed), frames))


def _inset(gauge: Gauge) -> float:
    """How much of the body may pass through a corner, as where rays start inside it. Much more is a fault."""
    low, high = TOLERANCE * gauge.width / 2, 2 * THIN_SKIN * max(gauge.fit.size)

    def passes(overlap: float) -> bool:
        moved = _past_a_corner(gauge, overlap, 2 * gauge.pace, 2)
        return (moved - Vec3(0.0, 4 * gauge.pace, 0.0)).length() <= _NOISE * gauge.width

    if gauge.fit.is_whole or gauge.fit.kind != "box" or not passes(low) or passes(high):
        return 0.0
    for _ in range(12):
        low, high = ((low + high) / 2, high) if passes((low + high) / 2) else (low, (low + high) / 2)
    return float(f"{low:.3g}")


def _range(gauge: Gauge) -> float | None:
    """Where a short move in the open first comes out visibly otherwise than at the origin."""
    move = (3.0, 2.0) if gauge.fit.is_whole else (0.37 * gauge.pace, 0.23 * gauge.pace)
    near = gauge.moved(gauge.flight([], (0, 0), move))
    for distance in (gauge.fit.pixel * 2.0**power for power in range(12, 27)):
        try:
            errors = [(gauge.moved(gauge.flight([], (at, at), move)) - near).largest() for at in (distance, -distance)]
        except UserCodeFault:
            return distance
        if max(errors) > TOLERANCE * min(gauge.fit.size) / 4:
            return distance
    return None


def _step(gauge: Gauge) -> float:
    unit, pace = gauge.unit, gauge.pace

    def climbs(height: float) -> bool:
        solids = gauge.floor(-2, 3) + gauge.block(0, 0, 3 * unit, height)
        moves = gauge.moves(
            gauge.walk(solids, (-gauge.width - 3 * pace, 0), 2 * pace, 3 if gauge.fit.kind == "box" else 9)
        )
        return abs(moves[-1].position.y - height) < min(pace, height / 2)

    # A round body rolls over a low step by itself.
    return gauge.greatest(climbs, 2 * pace if gauge.fit.kind == "box" else gauge.width / 4, 1.5 * gauge.height)


def _snap(gauge: Gauge) -> float:
    pace = gauge.pace

    def keeps_to_the_ground(depth: float) -> bool:
        solids = gauge.floor(-2, 0) + gauge.floor(0, 3, -depth)
        moved = gauge.moved(gauge.walk(solids, (-5 * pace, 0), 2 * pace, 3))
        return abs(moved.y + depth) <= gauge.fit.margin + gauge.fit.grain / 2

    return gauge.greatest(keeps_to_the_ground, 2 * pace, gauge.height) if gauge.fit.kind == "box" else 0.0


def _nudge(gauge: Gauge) -> float:
    def gets_round(overlap: float) -> bool:
        moved = _past_a_corner(gauge, overlap, gauge.pace, 3)
        return moved.y > 1.5 * gauge.pace and overlap - gauge.fit.grain <= moved.x <= overlap + gauge.pace

    # Code that leaves by the shortest way gets round an overlap that is less than its move.
    return gauge.greatest(gets_round, 2 * gauge.pace, 0.75 * gauge.width)


def _thrown(gauge: Gauge) -> float:
    """In body lengths. It starts a little way into a wide floor."""
    depth, pace, floor = 2 * gauge.pace, gauge.pace, gauge.block(-4 * gauge.unit, -2 * gauge.unit, 4 * gauge.unit, 0)
    moves = ((pace, 0.0), (-pace, 0.0), (0.0, -pace), (0.0, pace), (0.0, 0.0))
    farthest = max(gauge.moved(gauge.flight(floor, (0, -depth), move)).length() for move in moves)
    return round(max(0.0, farthest - depth - pace - 2 * gauge.fit.margin) / max(gauge.fit.size), 3)


def _frame_rate(gauge: Gauge) -> float | None:
    """The top of this jump comes after half a second, which is a whole number of frames at each rate."""
    jump, heights = gauge.walk([], (0, 0), 0.0, 0), []
    for fps in (20, 60, 144):
        trial = jump.changed(velocity=-jump.scene.gravity / 2)._replace(frames=fps // 2 + 1, fps=fps)
        heights.append(max(move.position.y for move in gauge.moves(trial)))
    return round((max(heights) - min(heights)) / max(heights), 4) if max(heights) > 0 else None
