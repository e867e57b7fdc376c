"""The rules, in order. The first that applies names the fault."""

from hitbench.collision import Aabb
from hitbench.collision.response import Body, Move, World
from hitbench.collision.response.depenetration import depenetration
from hitbench.collision.response.world import bounds_along, with_skin
from hitbench.collision.vec import ZERO

from .attempt import Attempt
from .axis_by_axis import ends_as_swept
from .bounding_boxes import at_a_bounding_box
from .faults import NOTHING, Allow, Fault
from .lost_motion import lost_motion
from .routes import Routes
from .tolerances import PLAINLY


def judge(body: Body, move: Move, world: World, dt: float, allow: Allow = NOTHING) -> Fault | None:
    """What, if anything, is wrong with the move that a method made of a body."""
    return fault_of(Attempt(body, move, world.as_met_by(body), dt, allow))


def fault_of(attempt: Attempt) -> Fault | None:
    fault = None if _is_plainly_sound(attempt) else _first_fault(attempt)
    if fault and fault.kind in ("drift", "snag", "stick") and fault.kind not in attempt.allow.kinds:
        fault = at_a_bounding_box(attempt, fault.vector) or fault
    return None if fault is None or fault.kind in attempt.allow.kinds else fault


def _is_plainly_sound(attempt: Attempt) -> bool:
    box = attempt.body.shape
    if attempt.world.moves:
        return False
    if attempt.has_arrived and not attempt.world.near(bounds_along(box, attempt.moved)):
        return True
    if not isinstance(box, Aabb):
        return False
    wanted = attempt.nearest_wanted
    shapes = [solid.shape for solid in attempt.world.near(bounds_along(box, wanted))]
    solids = [(shape.min, shape.max) for shape in shapes if isinstance(shape, Aabb)]
    close = PLAINLY * attempt.tolerance
    return len(solids) == len(shapes) and ends_as_swept(
        (box.min, box.max), wanted, attempt.moved, solids, close, attempt.noise
    )


def _first_fault(attempt: Attempt) -> Fault | None:
    if not any(attempt.in_reach()):
        return _drift(attempt)
    if depths := [overlap.depth for overlap in attempt.around(attempt.start, 0.0, -attempt.inset)]:
        # Whatever went wrong did so earlier. Getting out is allowed, but not by any distance.
        out = depenetration(attempt.body, with_skin(attempt.body.shape, attempt.noise), attempt.world, attempt.noise)
        return _fling(attempt, max(sum(depths), out.length()))
    routes = Routes(attempt)
    if attempt.moved == ZERO and not attempt.world.moves:  # nothing but lost motion can be wrong
        return lost_motion(attempt, routes)
    return _fling(attempt, 0.0) or _sink(attempt) or _tunnel(attempt, routes) or lost_motion(attempt, routes)


def _drift(attempt: Attempt) -> Fault | None:
    error = attempt.nearest_wanted - attempt.moved
    return Fault("drift", error.length(), attempt.end, error) if error.length() > attempt.tolerance else None


def _fling(attempt: Attempt, excused: float) -> Fault | None:
    if attempt.moved.length() <= attempt.longest_move:
        return None
    stepped = attempt.up * min(max(attempt.rise, -attempt.drop), attempt.climb)
    own = min((attempt.moved - stepped - nudge).length() for nudge in (ZERO, *attempt.nudges))
    if own <= attempt.longest_move + excused:
        return None
    return Fault("fling", attempt.moved.length() - attempt.free_length, attempt.start, attempt.moved)


def _sink(attempt: Attempt) -> Fault | None:
    inside = [overlap.separation for overlap in attempt.around(attempt.end, attempt.dt, -attempt.inset)]
    if not inside:
        return None
    gap, normal, _ = min(inside)
    return Fault("sink", -gap, attempt.end, normal * -gap)


def _tunnel(attempt: Attempt, routes: Routes) -> Fault | None:
    return None if routes.any_is_clear() else Fault("tunnel", attempt.moved.length(), attempt.start, attempt.moved)
