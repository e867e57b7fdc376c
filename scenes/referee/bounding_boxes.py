"""Code that takes a ramp for its bounding box goes wrong where there is nothing to see. This names such faults."""

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.response.world import bounds_along

from .attempt import Attempt
from .faults import Fault, measure


def at_a_bounding_box(attempt: Attempt, lost: Vec3) -> Fault | None:
    """For a move that ended `lost` from where it should have, with no solid to explain that."""
    nearby = attempt.world.near(bounds_along(attempt.body.at(attempt.end), lost).grown(attempt.touch))
    shapes = (solid.after(attempt.dt).shape for solid in nearby)
    faults = (_fault_at(attempt, lost, shape) for shape in shapes if not isinstance(shape, Aabb))
    return next(filter(None, faults), None)


def _fault_at(attempt: Attempt, lost: Vec3, solid: Shape) -> Fault | None:
    shape = attempt.body.at(attempt.end)
    before, after, onward = (
        separation(box, solid.bounds).gap < -attempt.noise
        for box in (attempt.body.shape.bounds, shape.bounds, shape.bounds.moved(lost))
    )
    if before and not after and onward:
        told = f"The body was inside a solid's bounding box, and was thrown {measure(lost.length())} to its face."
        return Fault("fling", lost.length(), attempt.start, attempt.moved, told)
    # Inside the box, only a move that was refused, whole or by axis, points to it.
    steps = zip(attempt.moved, attempt.wanted, strict=True)
    was_refused = all(min(abs(made), abs(made - wanted)) <= attempt.noise for made, wanted in steps)
    gap, normal, _ = separation(shape, solid)
    if onward and gap > attempt.touch + lost.length() and (was_refused or not after):
        told = f"The body was stopped by a solid's bounding box, {measure(gap)} from the solid itself."
        return Fault("gap", gap, attempt.end, normal * -gap, told)
    told = f"The body lost {measure(lost.length())} of its move at a solid's bounding box."
    return Fault("stick", lost.length(), attempt.end, lost, told) if onward and not after else None
