"""The methods by name. A new one is a function in this folder and a line here."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from . import character, collide_and_slide, exact, platformer, pushing, refusing, swept_faces
from .model import Body, Move
from .world import World

Step = Callable[[Body, World, float], Move]
BodyKind = Literal["any", "box", "sphere", "point"]


class Method(NamedTuple):
    name: str
    step: Step
    body: BodyKind = "any"
    """The kind of body that it can move."""
    does: str = ""
    shows: str = ""


METHODS = {
    method.name: method
    for method in (
        Method("none", refusing.none, "any", "only detects", "sink"),
        Method("stop", refusing.stop, "box", "does not move if the move would end in a solid", "gap, stick, tunnel"),
        Method("drop-axis", refusing.drop_axis, "box", "drops each axis that would end in a solid", "gap, tunnel"),
        Method("push-both", pushing.push_both, "box", "moves, then backs out on every axis at once", "fling"),
        Method("push-axes", pushing.push_axes, "box", "moves and backs out one axis at a time", "tunnel"),
        Method("push-shortest", pushing.push_shortest, "box", "leaves each solid by the shortest way", "snag"),
        Method("swept-box", collide_and_slide.swept_box, "box", "sweeps to the first hit, slides, repeats", "sound"),
        Method("sphere-overlap", pushing.sphere_overlap, "sphere", "moves, then pushes out of overlaps", "tunnel"),
        Method("segment", collide_and_slide.segment, "point", "casts the move as a segment, slides", "sound"),
        Method("swept-faces", swept_faces.swept_faces, "sphere", "sweeps faces only, along the chord", "sink, tunnel"),
        Method("exact", exact.exact, "any", "follows the true arc to each impact", "sound"),
        Method("character", character.character, "any", "walks, steps and rides, on top of exact", "sound"),
        Method("truncate", platformer.truncate, "box", "push-axes, cut off to whole pixels", "drift"),
        Method("naive-platformer", platformer.naive_platformer, "box", "push-axes with three slips", "hover, windup"),
    )
}
