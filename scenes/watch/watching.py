"""The three ways to watch a game: the pilot plays, a person plays, or a replay file does."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..model.errors import InputError
from ..model.rects import overlap
from ..referee import Allow
from ..referee.faults import NOTHING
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
from .solids import Kind, Solids
from .tolerances import EPISODE, FRAMES, LONGEST_PLAY
from .traits import jump_heights

_MOST_BODIES = 4
_MOST_FAILURES = {"crash": 5, "hang": 1}
_LAST = 20  # frames of a replay, which ends just after its fault
_MOST_IDLE = 5  # episodes in a row without a live body


class Request(NamedTuple):
    game: Game
    keys: Keys | None = None
    lines: Mapping[str, Kind] = {}
    """Those that test solids, where the user names them."""
    allow: Allow = NOTHING
    frames: int | None = None
    played: Progress = lambda frames: None
    found: Callable[[Case], None] = lambda case: None
    """Hears of each kind of fault as soon as it is confirmed."""
    only: str | None = None
    """The one kind to look for, apart from crashes and hangs."""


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
    """An edit may change where the keys lead. They then prove nothing, so the pilot looks for that fault anew."""
    game = in_its_folder(request.game._replace(seed=replay.seed, body=request.game.body or replay.body))
    allow = request.allow | Allow.parse([replay.allow])
    request = request._replace(game=game, keys=Keys.parse(replay.keys), allow=allow, only=replay.kind)
    inquiry = _inquiry(request, game, Keys.parse(replay.keys))
    inquiry.flag = Flag(*replay.flag) if replay.flag else None
    inquiry.solids.given.update((rect, "one-way") for rect in replay.one_way)
    inquiry.solids.given.update((rect, "solid") for rect in replay.solids)
    inquiry.placements.dashes.add(replay.at)
    for run in replay.runs:
        inquiry.learn(replayed(game, inputs_of(run)))
    inquiry.conclude()
    if inquiry.cases or _is_reached(inquiry, replay):
        return Watched(inquiry, replayed=replay)
    return replace(watch(request), replayed=replay, is_reached=False)


def _is_reached(inquiry: Inquiry, replay: Replay) -> bool:
    """Whether the body was judged at about the place of the fault, and with all that it would take to see it."""
    ends = [frame for episode in inquiry.episodes for frame in episode.frames[-_LAST:]]
    if not inquiry.judged or not inquiry.is_repeatable:
        return False
    if replay.kind == "drift":
        return inquiry.is_mirrored
    has_flag = replay.kind != "jitter" or not replay.flag or any(replay.flag[0] in frame.flags for frame in ends)
    return has_flag and any(frame.body and overlap(frame.body, replay.at) for frame in ends)


def _inquiry(request: Request, game: Game, keys: Keys) -> Inquiry:
    return Inquiry(game, keys, Solids(request.lines), request.allow, request.only, request.found)


def _with_a_body(request: Request, game: Game, player: Player, play: Callable[[Inquiry], Episode]) -> Inquiry:
    """The rect of a picture moves with the keys as well as a hitbox does. The body is the one that solids stop."""
    tries = []
    for body in player.bodies[:_MOST_BODIES]:
        inquiry = _inquiry(request, game._replace(body=body), player.keys)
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
