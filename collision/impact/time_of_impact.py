"""The time of impact: the table at the end of this file gives each pair of shapes its sweep.

Every sweep asks the same thing: does the shape get deeper into the obstacle than `slop`? If so, the answer is the
time at which it touched on the way in. A path that only grazes is no hit, which is what lets a body slide along a
floor and across the seams in it.
"""

from collections.abc import Callable
from typing import Any

from ..overlap.closest_point import region_of
from ..overlap.narrow_phase import contact_at, separation
from ..shapes import Aabb, Capsule, Hull, Polytope, Round, Segment, Shape, Sphere, as_shape, by_pair
from ..tolerances import LOOK_AHEAD, ROUNDING
from ..vec import ZERO, VecLike, as_size, as_vec
from .arc import Arc
from .early_out import clearly_misses
from .records import Hit, Impact
from .swept_aabb import swept_aabb
from .swept_capsule import sweep_capsule
from .swept_hull import sweep_hull
from .swept_sat import sweep_polytopes
from .swept_sphere import sweep_sphere

Sweep = Callable[[Any, Any, Arc, float, float], Impact | None]
"""Takes a shape, an obstacle, the shape's motion as seen from the obstacle, a duration and a slop."""


def sweep(
    shape: Shape | VecLike,
    obstacle: Shape | VecLike,
    velocity: VecLike,
    acceleration: VecLike = ZERO,
    dt: float = 1.0,
) -> Hit | None:
    """The time of impact, up to `dt`, of an obstacle and a shape that moves by velocity·t + acceleration·t²/2.

    Shapes that start overlapping give time 0. Shapes that only touch, and move along or apart, give None.
    For an obstacle that moves too, pass the differences of their velocities and accelerations.
    """
    shape, obstacle = as_shape(shape, "shape"), as_shape(obstacle, "obstacle")
    motion = Arc(ZERO, as_vec(velocity, "velocity"), as_vec(acceleration, "acceleration"))
    dt = as_size(dt, "dt")
    rounding = ROUNDING * shape.bounds.joined(obstacle.bounds).largest()

    start = separation(shape, obstacle)
    if start.gap < -rounding:
        feature = "face" if isinstance(obstacle, Round) else region_of(obstacle, shape.center).feature
        return Hit(0.0, contact_at(shape, obstacle).point, start.normal, feature)

    impact = time_of_impact(shape, obstacle, motion, dt * LOOK_AHEAD, rounding + ROUNDING * motion.reach(dt))
    if impact is None or impact.time > dt * (1 + ROUNDING):
        return None
    point = contact_at(shape.moved(motion.offset(impact.time)), obstacle).point
    return Hit(min(impact.time, dt), point, impact.normal, impact.feature)


def time_of_impact(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    """The touch that leads more than `slop` deeper into the obstacle than the shape already is."""
    if clearly_misses(shape, obstacle, motion, duration, slop):
        return None
    return _sweep_for(type(shape), type(obstacle))(shape, obstacle, motion, duration, slop)


def _sphere(sphere: Sphere, obstacle: Polytope, motion: Arc, duration: float, slop: float) -> Impact | None:
    if sphere.radius > slop:
        return (sweep_hull if isinstance(obstacle, Hull) else sweep_sphere)(sphere, obstacle, motion, duration, slop)
    point = Aabb.of(sphere.center)  # a point is also a box of no size
    return _sweep_for(Aabb, type(obstacle))(point, obstacle, motion, duration, slop)


def _capsule(capsule: Capsule, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    if capsule.radius <= slop:
        return _sweep_for(Segment, type(obstacle))(capsule.axis, obstacle, motion, duration, slop)
    if isinstance(obstacle, Hull):
        return sweep_hull(capsule, obstacle, motion, duration, slop)
    return sweep_capsule(capsule, obstacle, motion, duration, slop)


def _swapped(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    """As seen from the shape, it is the round obstacle that moves."""
    impact = time_of_impact(obstacle, shape, Arc(ZERO, -motion.velocity, -motion.acceleration), duration, slop)
    return impact and impact._replace(normal=-impact.normal)


_sweep_for: Callable[[type, type], Sweep] = by_pair(
    (Aabb, Aabb, swept_aabb),
    (Hull, Polytope, sweep_hull),
    (Polytope, Hull, sweep_hull),
    (Polytope, Polytope, sweep_polytopes),
    (Sphere, Sphere, sweep_sphere),
    (Sphere, Polytope, _sphere),
    (Capsule, Shape, _capsule),
    (Shape, Round, _swapped),
)
