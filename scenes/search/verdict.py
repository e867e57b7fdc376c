"""The referee's verdict on a move in a game's own terms, with a short cut for the moves that are plainly sound."""

from hitbench.collision.response import World

from ..model.rects import FPS, Trial
from ..movers.program import Program, UserCodeFault, position_in
from ..movers.remote_step import move_in, step_question
from ..referee import Allow, judge
from ..referee.rect_moves import Outcome, verdict


def tried(program: Program, trial: Trial, allow: Allow, patiently: bool = False) -> Outcome:
    """Put one move to the user's code, and judge its answer."""
    try:
        if program.form == "move":
            to = position_in(program.ask(trial.line(), patiently))
            return Outcome(trial, to, verdict(trial, to, allow))
        scene = trial.scene()
        body = scene.body(scene.position, scene.velocity)
        move = move_in(program.ask(step_question(body, scene.as_solids, 1 / FPS), patiently))
        to = position_in({"to": trial.corner_at(move.position)})
        return Outcome(trial, to, judge(body, move, World(scene.solids, 1 / FPS), 1 / FPS, allow))
    except UserCodeFault as fault:
        if fault.kind in allow.kinds:
            return Outcome(trial, None, None)
        return Outcome.failed(trial, fault.kind, fault.detail)
