"""The three ways to watch a game: the pilot plays, a person plays, or a replay file does."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.errors import InputError
from ..model.rects import overlap
from ..referee import Allow
from .episodes import Progress, flown, replayed
from .evidence import Case
from .frames import Episode, holding
from .game import Game, Run
from .inquiry import Inquiry
from .jitter import Flag
from .opening import in_its_folder, open_game, opened_by_hand
from .pilot import Pilot
from .player import Keys, Player
from .replay import Replay, holds, inputs_of
from .tolerances import EPISODE, FRAMES, LIFELESS, LONGEST_PLAY
from .traits import jump_heights

_MOST_BODIES = 4
_MOST_FAILURES = {"crash": 5, "hang": 1}
_MOST_IDLE = 5  # episodes in a row without a live body


class Request(NamedTuple):
    game: Game
    keys: Keys | None
    allow: Allow
    frames: int | None = None
    played: Progress = lambda frames: None
    found: Callable[[Case], None] = lambda case: None
    """Hears of each kind of fault as soon as it is confirmed."""


@dataclass
class Watched:
    inquiry: Inquiry
    jump: str | None = None
    jump_heights: dict[int, float] = field(default_factory=dict)
    replayed: Replay | None = None
    is_reached: bool = True
    """Whether the keys of a replay still lead to the place of its fault."""

    def replay_of(self, case: Case) -> Replay:
        inquiry, step = self.inquiry, case.suspect.step
        near = step.episode.frames[max(0, step.number - 5) : step.number + 1]
        kinds = {partner.rect: inquiry.solids.kind(partner) for frame in near for partner in frame.partners}
        solids, one_way = ([rect for rect in kinds if kinds[rect] == kind] for kind in ("solid", "one-way"))
        return Replay(
            kind=case.finding.kind, at=step.start, seed=inquiry.game.seed, body=inquiry.game.body,
            keys=str(inquiry.keys), allow=str(inquiry.allow), flag=inquiry.flag, solids=solids, one_way=one_way,
            runs=[holds(run) for run in case.runs],
        )  # fmt: skip


def watch(request: Request) -> Watched:
    game, frames = in_its_folder(request.game), request.frames or FRAMES
    player, pilots = open_game(game, request.keys), dict[Inquiry, Pilot]()

    def fly(inquiry: Inquiry, played: Progress = lambda frames: None) -> Episode:
        pilot = pilots.setdefault(inquiry, Pilot(player.keys, inquiry.solids, game.seed))
        return flown(inquiry.game, player.opening, pilot, frames - inquiry.frames, played)

    inquiry = _with_a_body(request, game, player, fly)
    request.played(inquiry.frames)
    deadline = math.inf if request.frames else time.monotonic() + LONGEST_PLAY
    while inquiry.frames < frames and time.monotonic() < deadline and _is_worth_going_on(inquiry):
        inquiry.look_at_the_latest()
        inquiry.learn(fly(inquiry, request.played))
    inquiry.conclude()
    jump = pilots[inquiry].jump
    return Watched(inquiry, jump, jump_heights(inquiry.game, player.opening, jump) if jump and inquiry.judged else {})


def watch_by_hand(request: Request) -> Watched:
    """The person plays at full speed, with nothing listening. What they pressed is then played again and judged."""
    game = in_its_folder(request.game)
    with Run(game._replace(body=""), by_hand=True) as run, contextlib.suppress(KeyboardInterrupt):
        while not run.episode.ending and (left := (request.frames or math.inf) - len(run.episode.frames)) > 0:
            run.play(holding(int(min(left, 10))), is_unheard=True)
    failure = run.episode.failure
    if failure and not run.episode.frames:
        raise InputError(f"{game.script.name} failed in its real window:\n{failure.detail}")
    inputs = run.episode.inputs() + ([failure.input] if failure else [])
    player = opened_by_hand(game, request.keys, run.episode.inputs())
    inquiry = _with_a_body(request, game, player, lambda inquiry: replayed(inquiry.game, inputs))
    inquiry.conclude()
    return Watched(inquiry)


def watch_again(request: Request, replay: Replay) -> Watched:
    game = in_its_folder(request.game._replace(seed=replay.seed, body=request.game.body or replay.body))
    inquiry = Inquiry(game, Keys.parse(replay.keys), request.allow | Allow.parse([replay.allow]), request.found)
    inquiry.only, inquiry.flag = replay.kind, Flag(*replay.flag) if replay.flag else None
    inquiry.solids.given.update((rect, "one-way") for rect in replay.one_way)
    inquiry.solids.given.update((rect, "solid") for rect in replay.solids)
    for run in replay.runs:
        inquiry.learn(replayed(game, inputs_of(run)))
    inquiry.conclude()
    ends = (frame.body for episode in inquiry.episodes for frame in episode.frames[-LIFELESS:] if frame.body)
    is_reached = replay.kind in ("drift", "jitter") or any(overlap(body, replay.at) for body in ends)
    return Watched(inquiry, replayed=replay, is_reached=is_reached)


def _with_a_body(request: Request, game: Game, player: Player, play: Callable[[Inquiry], Episode]) -> Inquiry:
    """The rect of a picture moves with the keys as well as a hitbox does. The body is the one that solids stop."""
    tries = []
    for body in player.bodies[:_MOST_BODIES]:
        inquiry = Inquiry(game._replace(body=body), player.keys, request.allow, request.found)
        inquiry.learn(play(inquiry))
        if inquiry.solids.sites or inquiry.cases:
            return inquiry
        tries.append(inquiry)
    return tries[0]


def _is_worth_going_on(inquiry: Inquiry) -> bool:
    failures = [episode.failure.kind for episode in inquiry.episodes if episode.failure]
    lively = [len(episode.frames) > episode.first for episode in inquiry.episodes]
    return (
        all(failures.count(kind) < most for kind, most in _MOST_FAILURES.items())
        and (len(lively) < _MOST_IDLE or any(lively[-_MOST_IDLE:]))
        and (bool(inquiry.solids.sites) or inquiry.frames < 3 * EPISODE)
    )
