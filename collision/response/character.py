"""A character controller on top of `exact`: what a player expects, where that is not what physics does.

On the ground a character has no weight. It goes across, steps up if that gets it farther, and is then set down on
whatever lies a little below, which keeps it on slopes and stairs going down. In the air it simply flies.
"""

from typing import NamedTuple

from ..overlap.narrow_phase import contact_at
from ..overlap.records import Contact
from ..shapes import Hull, Shape
from ..shapes.base import altered
from ..tolerances import CHARACTER_SLOPE, HOVER, STEP_HEIGHT
from ..vec import ZERO, Vec3
from .exact import exact
from .model import Body, Gait, Move, Solid
from .world import CastHit, World, held_at, slop_for, with_skin


class _Footing(NamedTuple):
    position: Vec3
    ground: CastHit

    def contact(self, body: Body) -> Contact:
        return contact_at(body.at(self.position), self.ground.seen.shape, self.ground.normal)


def character(body: Body, world: World, dt: float) -> Move:
    """Walks, jumps, climbs steps, keeps to the ground down slopes, rides platforms and honors one-way ones."""
    rising = body.velocity.dot(body.up) * dt > HOVER * body.size
    body, world = altered(body, bounce=0.0, max_slope=body.max_slope or CHARACTER_SLOPE), world.as_met_by(body)
    footing = None if rising else _footing(body, world, body.position, HOVER * body.size, 0.0, dt)
    walked = _walk(body, world, dt, footing.ground.solid) if footing else None
    move = walked or exact(body, world, dt, steep_is_wall=True)
    # On the ground, velocity is the character's own walking: no climb carries it over a crest.
    velocity = move.velocity - body.up * move.velocity.dot(body.up) if move.grounded else move.velocity
    return altered(move, velocity=velocity, gait=Gait(_step_height(body), body.max_slope))


def _step_height(body: Body) -> float:
    low, high = body.shape.extent(body.up, body.position)
    return STEP_HEIGHT * (high - low)


def _walk(body: Body, world: World, dt: float, ground: Solid) -> Move | None:
    """None if the step leads off the ground."""
    up, height, carried = body.up, _step_height(body), ground.motion.offset(dt) / dt
    walking = body.velocity - up * body.velocity.dot(up)

    def attempt(lift: float) -> Move | None:
        start = body.position + up * lift
        weightless = altered(body, shape=body.at(start), position=start, velocity=walking + carried)
        across = exact(weightless, world, dt, steep_is_wall=True, weightless=True)
        down = _footing(body, world, across.position, lift + height, dt, dt)
        if down is None or across.crushed:
            return None
        contacts, path = [*across.contacts, down.contact(body)], [body.position, *across.path, down.position]
        return Move(down.position, across.velocity - carried, contacts, True, path)

    def progress(move: Move | None) -> float:
        return (move.position - body.position - carried * dt).dot(walking.normalized()) if move else -1.0

    level = attempt(0.0)
    if level is None or progress(level) >= walking.length() * dt - HOVER * body.size:
        return level
    ceiling = _cast(body, world, body.position, up * height, 0.0, dt)
    stepped = attempt(height * (ceiling.time if ceiling else 1.0))
    return stepped if progress(stepped) > progress(level) + HOVER * body.size else level


def _footing(body: Body, world: World, start: Vec3, depth: float, time: float, dt: float) -> _Footing | None:
    """Where the body would stand if lowered from `start`, if that is on ground within `depth`."""
    if body.up == ZERO or (below := _cast(body, world, start, body.up * -depth, time, dt)) is None:
        return None
    footing = _Footing(start - body.up * (depth * below.time), below)
    if below.feature == "face" and body.holds_on(below.normal):
        return footing
    point = footing.contact(body).point
    feet = body.shape.extent(body.up)[0] + below.solid.motion.offset(time).dot(body.up)
    is_ground = body.holds_on(below.normal) or _is_rim_of_ground(body, below.seen.shape, point)
    within_a_step = point.dot(body.up) - feet <= _step_height(body) or below.feature == "face"
    return footing if is_ground and within_a_step else None


def _is_rim_of_ground(body: Body, obstacle: Shape, point: Vec3) -> bool:
    """Round feet meet a stair's edge at a steep angle, though the stair is flat."""
    if isinstance(obstacle, Hull):  # the far side of a face is no face, as it is of a box
        faces = zip(obstacle.face_normals, obstacle.mesh.heights(point - obstacle.anchor), strict=True)
        return any(height >= -HOVER * body.size and body.holds_on(normal) for normal, height in faces)
    normals = (normal * sign for normal in obstacle.face_normals for sign in (1, -1))
    return any(body.holds_on(n) and obstacle.extent(n, point)[1] <= HOVER * body.size for n in normals)


def _cast(body: Body, world: World, start: Vec3, way: Vec3, time: float, dt: float) -> CastHit | None:
    """An instant move among the solids as they are at a time in the frame."""
    slop = slop_for(body, world, dt)
    return world.cast(with_skin(body.at(start), slop), way, slop=slop, seen=held_at(time))
