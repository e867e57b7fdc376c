"""Single moves in a game's own terms, as trials."""

from hitbench.collision import Aabb
from hitbench.collision.response import World

from ...model.rects import FPS, PLANES, RectMove
from ...movers.mover import UserCodeFault
from ...movers.program import Program, position_in
from ...referee import Allow
from ...referee.rect_moves import Outcome, verdict
from ...simulation.motion import Mark
from ..trial import Sighting, Trial
from .fit import Fit


def tried(program: Program, asked: RectMove, allow: Allow) -> Outcome:
    """Put one move to code in pygame's terms, and judge its answer. No scene is built for a sound one."""
    try:
        to = position_in(program.ask(asked.line()))
    except UserCodeFault as fault:
        return (
            Outcome(asked, None, None) if fault.kind in allow.kinds else Outcome.failed(asked, fault.kind, fault.detail)
        )
    return Outcome(asked, to, verdict(asked, to, allow))


def in_3d(asked: RectMove, fit: Fit) -> Trial:
    """With the upright body, and with solids that are cubes or reach far through the plane."""
    trial, through = Trial(asked.scene()).changed(shape=fit.shape), PLANES[asked.plane][2]
    thickness = 2 * fit.shape.bounds.half[through]
    boxes = [solid.shape.bounds for solid in trial.scene.as_solids]
    depth = max((box.max[through] for box in boxes), default=0.0) + thickness
    layers = fit.layers(thickness) if fit.tile else [(-depth, depth)]
    solids = (Aabb(box.min.with_axis(through, a), box.max.with_axis(through, b)) for box in boxes for a, b in layers)
    return trial.changed(solids=tuple(solids))


def sighting_of(outcome: Outcome) -> Sighting:
    """Of a faulty outcome."""
    asked, to, fault = outcome
    assert fault
    scene = asked.scene(deep=False)
    body, end = scene.body(scene.position, scene.velocity), asked.center_at(to or asked.rect[:2])
    return Sighting(Trial(scene), 1, Mark(fault, body, end, World(scene.solids, 1 / FPS), 1 / FPS))


def outcome_of(mark: Mark) -> Outcome:
    asked = RectMove.of(mark.body, mark.world.solids, mark.dt)
    return Outcome(asked, None if mark.fault.is_failure else asked.corner_at(mark.end), mark.fault)


def first_move(trial: Trial) -> RectMove:
    scene = trial.scene
    return RectMove.of(scene.body(scene.position, scene.velocity), scene.as_solids, 1 / trial.fps)
