"""Single moves in a game's own terms, as trials."""

from hitbench.collision.response import World

from ..model.rects import FPS, RectMove
from ..movers.mover import UserCodeFault
from ..movers.program import Program, position_in
from ..movers.remote_step import packed, unpacked
from ..referee import Allow, judge
from ..referee.rect_moves import Outcome, verdict
from ..simulation.motion import Mark
from .trial import Sighting, Trial


def tried(program: Program, asked: RectMove, allow: Allow, patiently: bool = False) -> Outcome:
    """Put one move to the user's code, and judge its answer."""
    try:
        if program.form == "move":
            to = position_in(program.ask(asked.line(), patiently))
            return Outcome(asked, to, verdict(asked, to, allow))
        scene = asked.scene()
        body = scene.body(scene.position, scene.velocity)
        [move] = unpacked(program.ask({"step": packed(body, scene.as_solids, 1 / FPS)}, patiently)["move"])
        to = position_in({"to": asked.corner_at(move.position)})
        return Outcome(asked, to, judge(body, move, World(scene.solids, 1 / FPS), 1 / FPS, allow))
    except UserCodeFault as fault:
        if fault.kind in allow.kinds:
            return Outcome(asked, None, None)
        return Outcome.failed(asked, fault.kind, fault.detail)


def sighting_of(outcome: Outcome, deep: bool = False) -> Sighting:
    """Of a faulty outcome."""
    asked, to, fault = outcome
    assert fault
    scene = asked.scene(deep=deep)
    body, end = scene.body(scene.position, scene.velocity), asked.center_at(to or asked.rect[:2])
    return Sighting(Trial(scene), 1, Mark(fault, body, end, World(scene.solids, 1 / FPS), 1 / FPS))


def outcome_of(sighting: Sighting) -> Outcome:
    """The faulty frame of a sighting."""
    fault, body, end, world, dt = sighting.mark
    asked = RectMove.of(body, world.solids, dt)
    return Outcome(asked, None if fault.kind in ("hang", "crash") else asked.corner_at(end), fault)


def first_move(trial: Trial) -> RectMove:
    scene = trial.scene
    return RectMove.of(scene.body(scene.position, scene.velocity), scene.as_solids, 1 / trial.fps)
