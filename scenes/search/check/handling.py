"""Finds out what a mover knows: which bodies and solids, and whether it looks those up by column and row."""

from collections.abc import Callable
from contextlib import suppress

from hitbench.collision import Vec3
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.response import Solid

from ...model.rects import FPS
from ...movers.hello import Hello
from ...movers.mover import UserCodeFault
from .courses import platform
from .gauge import WAYS, Gauge

_TILES = {False: (16, 32, 8, 24, 48, 64, 20, 40, 10, 12, 128, 1), True: (1, 0.5, 2)}  # flat, and in 3D
_NEAR = 0.05  # of the body's width: more than any skin, and far less than what these tests tell apart


def tile_size(gauge: Gauge) -> float:
    """0 unless it fails at ordinary walls, and does not once they are made of tiles of one size."""
    if _stops_at_walls(gauge) > 0.75:
        return 0.0
    fitting = (side for side in _TILES[gauge.fit.is_3d] if gauge.fit.takes_tiles_of(side))
    scores = {side: _stops_at_walls(gauge.fitted(tile=side)) for side in fitting}
    best = max(scores, key=scores.__getitem__, default=0.0)
    return best if best and scores[best] >= max(0.75, _stops_at_walls(gauge) + 0.25) else 0.0


def _stops_at_walls(gauge: Gauge) -> float:
    """The part of some head-on moves that it makes whole while there is room, and not once there is none."""
    pace, side = gauge.pace, gauge.fit.tile

    def stops(way: tuple[int, int], face: float) -> bool:
        first, last = gauge.progress(gauge.head_on(way, 3 * pace, 2 * pace, 2, face))
        return abs(first - 2 * pace) < pace / 2 and first <= last < 3.5 * pace

    faces = [side * column for column in (3, -5)] if side else [gauge.fit.pixel * offset for offset in (37, -91)]
    return sum(_holds(stops, way, face) for way in WAYS for face in faces) / (2 * len(WAYS))


def body_kinds(gauge: Gauge) -> list[str]:
    """A box, unless it knows a round body and takes a box for one too."""
    width, height = gauge.fit.size
    bodies = {"box": (width, height), "sphere": (width, width), "capsule": (width, max(height, 2 * width))}
    known = [kind for kind, size in bodies.items() if _holds(_knows_its_shape, gauge.fitted(kind=kind, size=size))]
    return known or ["box"]


def _knows_its_shape(gauge: Gauge) -> bool:
    """It lands on its feet, and a corner that only its bounding box would meet stops it only if it is a box."""
    pace, bite, unit = gauge.pace, gauge.width / 10, gauge.unit
    landed = gauge.progress(gauge.head_on((0, -1), 3 * pace, 2 * pace, 3))[-1]
    past = gauge.flight(gauge.block(0, -unit, unit, 0), (-gauge.width - pace, -bite), ((pace + bite) / 2, 0), 2)
    is_unhindered = (gauge.moved(past) - Vec3(pace + bite, 0, 0)).length() < _NEAR * gauge.width / 2
    return abs(landed - 3 * pace) <= pace + _NEAR * gauge.width and is_unhindered == (gauge.fit.kind != "box")


def abilities(gauge: Gauge, hello: Hello | None = None) -> list[str]:
    said = hello.handles if hello else {}
    return [name for name, test in _ABILITIES.items() if (said[name] if name in said else _holds(test, gauge))]


def _falls(gauge: Gauge) -> bool:
    return gauge.moved(gauge.walk([], (0, 0), 0.0, 12)).y < -gauge.pace


def _knows_slopes(gauge: Gauge) -> bool:
    """Let down on the middle of one, it gets below the top of its bounding box and ends near its face."""
    if gauge.fit.tile:
        return False
    [ramp] = gauge.slope(-20, -2, 4)
    trial = gauge.flight([ramp], (0, ramp.bounds.max.y + gauge.pace), (0, -gauge.unit / 10), 12)
    moved = gauge.moved(trial)
    gap = separation(trial.scene.shape.moved(trial.scene.position + moved), ramp).gap
    return moved.y < -gauge.unit / 2 and abs(gap) < gauge.width / 4


def _bounces(gauge: Gauge) -> bool:
    dropped = gauge.walk(gauge.floor(-1, 2), (0, 8 * gauge.pace), 0.0, 16).changed(bounce=0.5, max_slope=0.0)
    return any(move.velocity.y > gauge.pace * FPS / 4 for move in gauge.moves(dropped))


def _knows_moving_solids(gauge: Gauge) -> bool:
    unit, velocity = gauge.unit, Vec3(gauge.pace * FPS, 0.0, 0.0)
    piston = [Solid(shape, velocity) for shape in gauge.block(-unit, -unit, 0, 2 * unit)]
    return bool(carried(gauge)) or gauge.moved(gauge.flight(piston, (gauge.pace, 0), (0, 0), 5)).x > 3 * gauge.pace


def carried(gauge: Gauge) -> float:
    """As a part of the platform's own motion, once it has settled on that."""
    trial = platform(gauge, [(-2, 2)])
    *_, before, after = gauge.moves(trial)
    return round((after.position.x - before.position.x) * trial.fps / trial.scene.as_solids[0].velocity.x, 3) + 0.0


_ABILITIES = {"gravity": _falls, "slopes": _knows_slopes, "bouncing": _bounces, "moving solids": _knows_moving_solids}


def _holds(test: Callable[..., bool], *arguments: object) -> bool:
    """Code that raises an error at a thing does not know it."""
    with suppress(UserCodeFault):
        return test(*arguments)
    return False
