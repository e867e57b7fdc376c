"""Controllers with state: seeded walks on which to count false alarms, and `check` of each planted bug."""

import importlib
import random
from dataclasses import replace
from functools import cache

from hitbench.collision import Vec3
from hitbench.collision.response import Solid
from hitbench.scenes.movers.mover import UserCodeFault
from hitbench.scenes.movers.program import Program
from hitbench.scenes.movers.worker.calling import Caller
from hitbench.scenes.referee import Allow
from hitbench.scenes.search.check.checking import Request, check
from hitbench.scenes.search.check.examination import mover_of
from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.search.check.ground import Ground
from hitbench.scenes.search.check.traits import body_of, measure
from hitbench.scenes.simulation.motion import Motion
from support.controllers import CONTROLLERS

FRAMES_A_WALK = 250


class InProcess(Program):
    """A controller of the corpus, without the cost of a process."""

    def __init__(self, name, bug=None):
        super().__init__(name, 1.0)
        file, owner, method = CONTROLLERS[name].spec.replace(".py:", ".").split(".")
        planted = type(owner, (getattr(importlib.import_module(f"support.controllers.{file}"), owner),), {"bug": bug})
        self._caller = Caller(name, lambda: getattr(planted(), method), list, "auto", "auto")
        self.form = self._caller.form

    def ask(self, question):
        try:
            return self._caller.answer(question)
        except Exception as error:
            raise UserCodeFault("crash", repr(error)) from None

    _start = _exchange = None


def checked(name, bug=None):
    controller = CONTROLLERS[name]
    kind = None if "box" in controller.bodies else controller.bodies[0]
    return check(lambda: InProcess(name, bug), Request(Allow.parse([controller.allow]), kind=kind))


def terrain(rng, ground, controller):
    """A closed room with an uneven floor, ledges and low roofs; for some, ramps or a moving platform."""
    unit, solids, height = ground.unit, [], 0.0
    for column in range(-6, 6):
        if column not in (-1, 0):
            rise = rng.choice([0, 0, 0.1, 0.2, 0.45, 1]) * rng.choice([1, -1]) * unit
            height = max(-2 * unit, min(2 * unit, ground.exactly(height + rise)))
        top = 0.0 if column in (-1, 0) else height
        solids += ground.block(column * unit, top - unit if ground.fit.tile else -3 * unit, (column + 1) * unit, top)
        if column not in (-1, 0) and rng.random() < 0.3:
            roof = top + unit + ground.exactly(rng.choice([0.1, 0.3, 1, 2]) * unit)
            solids += ground.block(column * unit, roof, (column + 1) * unit, roof + unit)
    for left in (-7, 6):
        solids += ground.block(left * unit, -4 * unit, (left + 1) * unit, 9 * unit)
    solids += ground.floor(-6, 6, -3 * unit)
    if controller.solids == "any":
        for side in (1, -1):
            [ramp] = ground.slope(rng.choice([10, 25, 35, 60]) * rng.choice([1, -1]), -1, 1)
            solids.append(ramp.moved(Vec3(side * rng.uniform(2.6, 4.5) * unit, rng.uniform(0, 1) * unit, 0.0)))
    if controller.rides and rng.random() < 0.5:
        velocity = Vec3(rng.uniform(-1, 1), rng.choice([0, rng.uniform(-0.5, 0.5)]), 0.0) * unit
        solids = [Solid(shape, velocity) for left in range(-12, 12, 3) for shape in ground.floor(left, left + 3)]
    rng.shuffle(solids)
    return solids


@cache
def measured(name, size):
    program = InProcess(name)
    tile = 16 * (CONTROLLERS[name].solids == "tiles")
    return measure(mover_of(program), Fit(size, 6 * max(size), tile, is_3d=program.form == "step"))


def walk(name, seed):
    """Each frame's faults, as a player holds keys for a while and now and then jumps."""
    controller, rng, program = CONTROLLERS[name], random.Random(f"{name} {seed}"), InProcess(name)
    is_3d = program.form == "step"
    size = rng.choice([(1.0, 1.0), (0.6, 1.8), (0.8, 1.2)] if is_3d else [(16.0, 16.0), (12.0, 14.0), (10.0, 15.0)])
    traits, fit = measured(name, size)
    ground = Ground(replace(fit, **body_of(fit, rng.choice(controller.bodies))))
    allow = Allow.parse([controller.allow]) | traits.granted(fit)
    scene = ground.walk(
        terrain(rng, ground, controller), (ground.exactly(-ground.width / 2) if is_3d else -6, 4 * ground.pace), 0.0, 0
    ).scene
    scene = replace(scene, bounce=rng.choice([0, 0.3, 0.6, 0.8]) * controller.bounces)
    motion, drive = Motion.begin(scene, mover_of(program, traits.rounding)), scene.drive
    for _ in range(FRAMES_A_WALK):
        if rng.random() < 1 / 30:
            drive = Vec3(rng.choice([0, 0.3, 1, 1, 3, 6]) * rng.uniform(-1, 1) * ground.pace * 60, 0.0, 0.0)
        if rng.random() < 1 / 60 and abs(motion.move.velocity.y) < ground.pace * 30:
            motion = motion.kicked(Vec3(0.0, rng.uniform(1, 5) * ground.pace * 60, 0.0))
        if controller.top_speed and motion.move.velocity.largest() / 60 > controller.top_speed - 1:
            return
        motion = motion.advanced(drive, 1 / 60, allow)
        yield motion.faults


def false_alarms(name, seeds):
    frames = [(seed, frame, faults) for seed in seeds for frame, faults in enumerate(walk(name, seed), 1)]
    return len(frames), [f"{name}, seed {seed}, frame {n}: {f.label}" for seed, n, faults in frames for f in faults]
