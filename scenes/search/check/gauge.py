"""Plays small scenes with no referee, to measure what a mover does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from hitbench.collision import Vec3
from hitbench.collision.response import Move

from ...model.rects import Pair
from ...movers.mover import Mover
from ...simulation.motion import Motion
from ..trial import Trial
from .fit import Fit
from .ground import Ground

WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Gauge(Ground):
    """Whatever plays a scene may raise `UserCodeFault`."""

    def __init__(self, mover: Mover, fit: Fit) -> None:
        super().__init__(fit)
        self.mover = mover

    def fitted(self, **changes: object) -> Gauge:
        return Gauge(self.mover, replace(self.fit, **changes))  # type: ignore[arg-type]

    def moves(self, trial: Trial) -> list[Move]:
        """With positions from the start."""
        motion, scene, dt, moves = Motion.begin(trial.scene, self.mover), trial.scene, 1 / trial.fps, []
        for frame in range(trial.frames):
            body = scene.body(motion.move.position, motion.driven(scene.drive))
            motion = replace(motion, move=motion.step(body, motion.first_world.during(frame * dt, dt), dt))
            moves.append(replace(motion.move, position=motion.move.position - scene.position))
        return moves

    def moved(self, trial: Trial) -> Vec3:
        return self.moves(trial)[-1].position

    def head_on(self, way: Pair, gap: float, speed: float, frames: int = 1, face: float = 0.0) -> Trial:
        """At a wall that lies `gap` ahead, with its face at that coordinate."""
        unit, axis, sign = self.unit, int(bool(way[1])), sum(way)
        low, high, at = [-unit, -unit], [2 * unit, 2 * unit], [self.fit.pixel, self.fit.pixel]
        low[axis], high[axis] = sorted((face, face + sign * 2 * unit))
        at[axis] = face - gap - self.fit.size[axis] if sign > 0 else face + gap
        return self.flight(self.block(*low, *high), (at[0], at[1]), (way[0] * speed, way[1] * speed), frames)

    def progress(self, trial: Trial) -> list[float]:
        """How far it has come after each frame, along its input."""
        return [move.position.dot(trial.launch.normalized()) for move in self.moves(trial)]

    def greatest(self, does: Callable[[float], bool], least: float, most: float) -> float:
        """The greatest length for which the mover does something. 0 if it does not even for the least."""
        grain = self.fit.grain
        low, high = max(1, round(least / grain)), round(most / grain) + 1
        if not does(low * grain):
            return 0.0
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if does(middle * grain) else (low, middle)
        return low * grain
