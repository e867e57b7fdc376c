"""Plays a faulty frame once more, for its guilty line and the game's own picture of it, and makes it a Finding."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from hitbench.collision.vec import ZERO

from ..model.rects import FPS
from ..referee import Allow, Fault
from ..search.trial import Finding, Sighting, Trial
from ..simulation.motion import Mark
from .blame import Line, guilty_line
from .camera import Camera, Draw, camera_of
from .frames import Episode, Input
from .game import Game, Run, Unrepeatable
from .steps import Step
from .suspects import Suspect
from .traces import Trace

_DRAWN = 2  # frames before the picture, for games that redraw only what has changed


class Picture(NamedTuple):
    png: bytes
    camera: Camera | None
    """None if it could not be told where on the screen the body is."""


@dataclass
class Case:
    """A finding, with what only a game has to show for it."""

    finding: Finding
    suspect: Suspect
    runs: list[list[Input]]
    """The keys that replay it."""
    picture: Picture | None = None
    episodes: int = 1
    trace: Trace | None = None


def case_of(game: Game, suspect: Suspect, allow: Allow) -> Case:
    step = suspect.step
    with Run(game) as run:
        first, path = max(0, step.number - _DRAWN), run.scratch / "screen.png"
        run.follow(step.episode, first)
        run.play(step.episode.inputs(step.number)[first:], is_drawn=True)
        frames = run.play([step.frame.input], is_drawn=True, picture=str(path))
        if not frames or frames[0].body != step.frame.body:
            raise Unrepeatable
        lines = [Line(*line) for line in run.answer["lines"]]
        picture = None
        if path.exists():
            draws = msgspec.convert(run.answer["draws"], list[Draw])
            picture = Picture(path.read_bytes(), camera_of(step, draws, run.answer["screen"]))
    finding = _finding(suspect, allow)
    finding.blame = guilty_line(suspect, lines)
    return Case(finding, suspect, [step.episode.inputs(step.number + 10)], picture)


def case_of_failure(episode: Episode, allow: Allow) -> Case:
    """Of an episode that ended in a crash or a hang."""
    assert episode.ending
    kind, detail, blame, held = episode.ending
    body = next((frame.body for frame in reversed(episode.frames) if frame.body), (0, 0, 1, 1))
    step = Step(episode, len(episode.frames), body, body, (0, 0), ())
    suspect = Suspect(step, (0, 0), Fault(kind, 0.0, step.center, ZERO, detail))
    finding = _finding(suspect, allow)
    finding.blame = blame
    return Case(finding, suspect, [[*episode.inputs(), held]])


def _finding(suspect: Suspect, allow: Allow) -> Finding:
    step, attempt = suspect.step, suspect.step.attempt(suspect.wanted, allow)
    trial = Trial(step.terms._replace(move=suspect.wanted).scene()).changed(solids=attempt.world.solids)
    mark = Mark(suspect.fault, attempt.body, attempt.end, attempt.world, 1 / FPS)
    return Finding(Sighting(trial, step.number + 1, mark), math.hypot(*suspect.wanted), allow=allow)
