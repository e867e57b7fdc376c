"""Picks the sweep that suits a pair of shapes.

Every sweep asks the same thing: does the shape get deeper into the obstacle than `slop`? If so, the answer is the
time at which it touched on the way in. A path that only grazes is no hit, which is what lets a body slide along a
floor and across the seams in it.
"""

from ..overlap.queries import meeting_point, separation
from ..overlap.regions import region_of
from ..shapes import Aabb, Capsule, Round, Shape, Sphere, as_shape
from ..tolerances import LOOK_AHEAD, ROUNDING
from ..vec import ZERO, VecLike, as_size, as_vec
from .arc import Arc
from .capsule import sweep_capsule
from .clear_miss import clearly_misses
from .polytopes import sweep_polytopes
from .records import Hit, Impact
from .sphere import sweep_sphere

__all__ = ["Hit", "sweep"]


def sweep(
    shape: Shape | VecLike,
    obstacle: Shape | VecLike,
    velocity: VecLike,
    acceleration: VecLike = ZERO,
    dt: float = 1.0,
) -> Hit | None:
    """The first time, up to `dt`, at which a shape that moves by velocity·t + acceleration·t²/2 runs into an obstacle.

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
        return Hit(0.0, meeting_point(shape, obstacle, start), start.normal, feature)

    impact = first_impact(shape, obstacle, motion, dt * LOOK_AHEAD, rounding + ROUNDING * motion.reach(dt))
    if impact is None or impact.time > dt * (1 + ROUNDING):
        return None
    arrived = shape.moved(motion.offset(impact.time))
    point = meeting_point(arrived, obstacle, separation(arrived, obstacle))
    return Hit(min(impact.time, dt), point, impact.normal, impact.feature)


def first_impact(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    """The touch that leads more than `slop` deeper into the obstacle than the shape already is."""
    if clearly_misses(shape, obstacle, motion, duration, slop):
        return None
    if isinstance(shape, Capsule):
        if shape.radius > slop:
            return sweep_capsule(shape, obstacle, motion, duration, slop)
        shape = shape.axis
    if isinstance(obstacle, Capsule):
        return _seen_from_the_shape(shape, obstacle, motion, duration, slop)
    if isinstance(shape, Sphere) and (isinstance(obstacle, Sphere) or shape.radius > slop):
        return sweep_sphere(shape, obstacle, motion, duration, slop)
    if isinstance(shape, Sphere):
        shape = Aabb.of(shape.center)  # a point is also a box of no size
    if isinstance(obstacle, Sphere):
        return _seen_from_the_shape(shape, obstacle, motion, duration, slop)
    return sweep_polytopes(shape, obstacle, motion, duration, slop)


def _seen_from_the_shape(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    """From there, it is the round obstacle that moves."""
    impact = first_impact(obstacle, shape, Arc(ZERO, -motion.velocity, -motion.acceleration), duration, slop)
    return impact and impact._replace(normal=-impact.normal)
