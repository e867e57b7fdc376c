"""One frame of one body: input, then the method, then the referee."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import Body, Move, Step, World
from hitbench.collision.shapes.base import altered
from hitbench.collision.vec import ZERO

from ..model.scene import Scene
from ..movers.mover import Mover, UserCodeFault
from ..movers.registry import mover_for
from ..movers.remote_step import checked_move
from ..referee import Allow, Fault
from ..referee.attempt import Attempt
from ..referee.faults import NOTHING
from ..referee.history import lasting_fault, remembered
from ..referee.history.streaks import History
from ..referee.rules import fault_of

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
    faults: tuple[Fault, ...] = ()
    """The last frame's: that of its move, then that of the frames up to it."""
    marks: tuple[Mark, ...] = ()
    """The latest fault of each kind."""
    trail: tuple[Vec3, ...] = ()
    history: History = ()
    """The frames since the input last changed."""
    judged: tuple[Fault | None, Fault | None] = None, None
    """What the rules of one move, and those of many frames, last said."""
    allow: Allow = NOTHING

    @staticmethod
    def begin(scene: Scene, method: str | Mover, world: World | None = None) -> Motion:
        """`world` is the scene's, where that has been indexed already."""
        mover, world, start = mover_for(method), world or scene.world("auto"), Move(scene.position, scene.velocity)
        return Motion(scene, world, mover, mover.reset(), start, world, trail=(scene.position,))

    @property
    def body(self) -> Body:
        return self.scene.body(self.move.position, self.move.velocity)

    @property
    def fault(self) -> Fault | None:
        return self.faults[0] if self.faults else None

    def placed(self, position: Vec3, velocity: Vec3 = ZERO) -> Motion:
        start = Move(position, velocity)
        return replace(self, move=start, before=None, world_before=None, faults=(), trail=(position,), history=())

    def kicked(self, velocity: Vec3) -> Motion:
        return replace(self, move=replace(self.move, velocity=velocity), history=())

    def jumping(self, speed: float) -> Motion:
        body = self.body
        return self.kicked(body.velocity + body.up * (speed - body.velocity.dot(body.up)))

    def advanced(self, drive: Vec3 | None, dt: float, allow: Allow, world: World | None = None) -> Motion:
        """`world` stands in for the scene's own solids, for presets that move theirs in other ways."""
        if max(self.move.position.largest(), self.move.velocity.largest() * dt) > _FARTHEST:
            return replace(self, faults=())
        if self.scene.jump and -dt / 2 <= self.time - self.scene.jump_after < dt / 2:
            self = self.jumping(self.scene.jump)
        velocity, step = self.driven(drive), self.mover.branch(self.step)
        body = self.scene.body(self.move.position, velocity.with_axis(2, 0.0) if self.mover.is_flat else velocity)
        world = world or self.first_world.during(self.time, dt)
        met = world.as_met_by(body)
        try:
            last = self.history[0] if self._repeats(body, met, dt, allow) else None
            if self.mover.is_built_in:
                move = last.move if last else step(body, met, dt)
            else:
                move = checked_move(step(body, met, dt))
            attempt = (
                last if last and move == last.move else Attempt(body, move, met, dt, allow | self.mover.allow(body))
            )
            history = remembered(self.history if drive == self.drive else (), attempt)
            fault = self.judged[0] if attempt is last else fault_of(attempt)
            faults = self.judged if history == self.history else (fault, lasting_fault(history, fault))
        except UserCodeFault as failure:  # the body stays where it is, and the run goes on
            move, history = Move(body.position, self.move.velocity), ()
            faults = Fault(failure.kind, 0.0, body.position, ZERO, failure.detail), None
        new = {fault.kind: Mark(fault, body, move.position, world, dt) for fault in faults if fault}
        return altered(
            self,
            step=step,
            move=move,
            world=world.ended(),
            before=body,
            world_before=world,
            time=self.time + dt,
            drive=drive,
            faults=tuple(mark.fault for mark in new.values()),
            marks=(*(mark for mark in self.marks if mark.fault.kind not in new), *new.values()),
            trail=self.trail if move.position == self.trail[-1] else (*self.trail[1 - _TRAIL :], move.position),
            history=history,
            judged=faults,
            allow=allow,
        )

    def _repeats(self, body: Body, world: World, dt: float, allow: Allow) -> bool:
        """A body that stands, or is pressed on a wall, asks the same thing in every frame."""
        if not self.history or world.moves or (body, dt, allow) != (self.before, self.history[0].dt, self.allow):
            return False
        return world.first is self.history[0].world.first

    def driven(self, drive: Vec3 | None) -> Vec3:
        """The velocity once held input has had its say."""
        if drive is None:
            return self.move.velocity
        down = self.scene.down
        return drive - down * drive.dot(down) + down * self.move.velocity.dot(down)
