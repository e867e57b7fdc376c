"""Judges the frames of a trace in format 2, which does not say when the input changed or what velocity came back."""

from dataclasses import replace
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import Body, Move, World
from hitbench.collision.vec import ZERO

from .attempt import Attempt
from .faults import Allow, Fault
from .history import lasting_fault, remembered
from .history.streaks import History
from .rules import fault_of
from .tolerances import SAME_INPUT, SINGLE_PRECISION, STOPPED

_SINGLE = Allow(precision=SINGLE_PRECISION)  # nearly all engines count in float32, and need not say so


class LoggedFrame(NamedTuple):
    line: int
    world: World
    first_body: Body
    """As the trace last described it. Frames share it, since there may be a million."""
    start: Vec3
    dt: float
    velocity: Vec3 | None
    """None if the game could not tell what was wanted."""
    gravity: Vec3
    end: Vec3 | None
    """None if the game logged no finite position."""
    grounded: bool

    @property
    def body(self) -> Body:
        """With no velocity logged, it wanted just the move that it made."""
        velocity = self.velocity or ((self.end or self.start) - self.start) / self.dt - self.gravity * self.dt
        shape = self.first_body.at(self.start)
        return replace(self.first_body, shape=shape, position=self.start, velocity=velocity, acceleration=self.gravity)


def judge_frame(frame: LoggedFrame, history: History, allow: Allow) -> tuple[tuple[Fault, ...], History]:
    """The fault of its move, then that of the frames up to it. The history is for the next frame."""
    if frame.end is None:
        crash = Fault("crash", 0.0, frame.start, ZERO, "The game logged no finite position.")
        return () if "crash" in allow.kinds else (crash,), ()
    body = frame.body
    if not (history and _carries_on(history[0], body)):
        history = ()
    # Only a velocity that has outlasted a frame is known to be kept.
    is_kept = history and _is_near(history[0], body.velocity - history[0].wanted / history[0].dt, along_gravity=True)
    velocity = body.velocity + body.acceleration * frame.dt if is_kept else (frame.end - frame.start) / frame.dt
    move = Move(frame.end, velocity, grounded=frame.grounded)
    attempt = Attempt(body, move, frame.world.as_met_by(body), frame.dt, allow | _SINGLE)
    history, fault = remembered(history, attempt), fault_of(attempt)
    if frame.velocity is None:  # every other rule needs to know what was wanted
        return (fault,) if fault and fault.kind == "sink" else (), ()
    return tuple(filter(None, (fault, lasting_fault(history, fault)))), history


def _carries_on(last: Attempt, body: Body) -> bool:
    """From where the last frame ended, and with the same input."""
    if (body.position - last.end).length() > last.noise or abs(body.size - last.body.size) > last.noise:
        return False
    change = body.velocity - last.body.velocity
    if body.acceleration == ZERO or body.acceleration != last.body.acceleration:
        return body.acceleration == last.body.acceleration and _is_near(last, change)
    if not _is_near(last, last.level(change)):
        return False
    falls_on = _is_near(last, change - body.acceleration * last.dt, along_gravity=True)
    was_stopped = abs(last.rise) + last.blur < STOPPED * abs(last.wanted.dot(last.up))
    is_a_jump = body.velocity.dot(last.up) > max(0.0, last.body.velocity.dot(last.up)) and not body.bounce
    return falls_on or _is_near(last, body.velocity, along_gravity=True) or (was_stopped and not is_a_jump)


def _is_near(last: Attempt, difference: Vec3, along_gravity: bool = False) -> bool:
    """Whether two velocities that differ by this are the same one, logged twice."""
    size = abs(difference.dot(last.up)) if along_gravity else difference.length()
    return size * last.dt <= SAME_INPUT * last.free_length + last.noise
