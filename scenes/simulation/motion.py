"""One frame of one body: input, then the method, then the referee."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import Body, Move, Step, World
from hitbench.collision.vec import ZERO

from ..model.scene import Scene
from ..movers.mover import Mover, UserCodeFault
from ..movers.registry import mover_for
from ..movers.remote_step import checked_move
from ..referee import Allow, Fault, judge
from ..referee.jitter import REMEMBERED, Pose, jitter

_TRAIL = 90
_FARTHEST = 1e15  # past this a body has no digits left, and is held still so that nothing overflows


class Mark(NamedTuple):
    """A fault, with all that it takes to show the move again."""

    fault: Fault
    body: Body
    end: Vec3
    world: World
    dt: float


@dataclass(frozen=True)
class Motion:
    scene: Scene
    first_world: World
    mover: Mover
    step: Step
    """The mover's, with the state of this run."""
    move: Move
    """The last one, which says where the body is."""
    world: World
    """As the next frame will find it."""
    before: Body | None = None
    """The body as the last frame gave it to the method."""
    world_before: World | None = None
    time: float = 0.0
    drive: Vec3 | None = None
    terms: tuple[float, Allow] | None = None
    """The last frame's length, and what it was allowed."""
    fault: Fault | None = None
    marks: tuple[Mark, ...] = ()
    """The latest fault of each kind."""
    trail: tuple[Vec3, ...] = ()
    steady: tuple[Pose, ...] = ()

    @staticmethod
    def begin(scene: Scene, method: str | Mover, world: World | None = None) -> Motion:
        """`world` is the scene's, where that has been indexed already."""
        mover, world, start = mover_for(method), world or scene.world("auto"), Move(scene.position, scene.velocity)
        return Motion(scene, world, mover, mover.reset(), start, world, trail=(scene.position,))

    @property
    def body(self) -> Body:
        return self.scene.body(self.move.position, self.move.velocity)

    def placed(self, position: Vec3, velocity: Vec3 = ZERO) -> Motion:
        start = Move(position, velocity)
        return replace(self, move=start, before=None, world_before=None, fault=None, trail=(position,), steady=())

    def kicked(self, velocity: Vec3) -> Motion:
        return replace(self, move=replace(self.move, velocity=velocity), steady=())

    def advanced(self, drive: Vec3 | None, dt: float, allow: Allow, world: World | None = None) -> Motion:
        """`world` stands in for the scene's own solids, for presets that move theirs in other ways."""
        if max(self.move.position.largest(), self.move.velocity.largest() * dt) > _FARTHEST:
            return replace(self, fault=None)
        body = self.scene.body(self.move.position, self.driven(drive))
        world = world or self.first_world.during(self.time, dt)
        allow |= self.mover.allow(body)
        move, fault = self._judged_move(body, world, dt, allow)

        steady = (*(self.steady[1 - REMEMBERED :] if drive == self.drive else ()), Pose(move.position, move.grounded))
        if fault is None and "jitter" not in allow.kinds:
            fault = jitter(body, steady)
        marks = self.marks
        if fault:
            marks = (
                *(mark for mark in marks if mark.fault.kind != fault.kind),
                Mark(fault, body, move.position, world, dt),
            )
        trail = self.trail if move.position == self.trail[-1] else (*self.trail[1 - _TRAIL :], move.position)
        moved = replace(self, move=move, world=world.ended(), before=body, world_before=world, time=self.time + dt)
        return replace(moved, drive=drive, terms=(dt, allow), fault=fault, marks=marks, trail=trail, steady=steady)

    def _judged_move(self, body: Body, world: World, dt: float, allow: Allow) -> tuple[Move, Fault | None]:
        try:
            move = checked_move(self.step(body, world.as_met_by(body), dt))
        except UserCodeFault as failure:  # the body stays where it is, and the run goes on
            return Move(body.position, self.move.velocity), Fault(
                failure.kind, 0.0, body.position, ZERO, failure.detail
            )
        # A stuck body makes the same move every frame, and a fault is the costliest thing to judge.
        is_repeat = (body, move, (dt, allow)) == (self.before, self.move, self.terms) and not world.moves
        if is_repeat and self.fault and self.fault.kind in ("gap", "snag", "stick") and world.count == self.world.count:
            return move, self.fault
        return move, judge(body, move, world, dt, allow)

    def driven(self, drive: Vec3 | None) -> Vec3:
        """The velocity once held input has had its say."""
        if drive is None:
            return self.move.velocity
        down = self.scene.gravity.normalized()
        return drive - down * drive.dot(down) + down * self.move.velocity.dot(down)
