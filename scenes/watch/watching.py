"""The three ways to watch a game: the pilot plays, a person plays, or a replay file does."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.errors import InputError
from ..model.rects import grown, overlap
from ..referee import Allow
from .evidence import Case
from .frames import Episode, Input, holding
from .game import Game, Run
from .inquiry import Inquiry
from .lasting import Flag
from .opening import in_its_folder, open_game, opened_by_hand
from .pilot import Pilot
from .player import Keys, Player
from .replay import Replay, holds, inputs_of
from .tolerances import EPISODE, LIFELESS, LOST, ROUNDING
from .traits import jump_heights

FRAMES = 9000
_SECONDS = 60  # of play, for a game too slow to make that many
_MOST_BODIES = 4
_MOST_FAILURES = {"crash": 5, "hang": 1}


class Request(NamedTuple):
    game: Game
    keys: Keys | None
    allow: Allow
    frames: int | None = None
    played: Callable[[int], None] = lambda frames: None
    found: Callable[[Case], None] = lambda case: None


@dataclass
class Watched:
    inquiry: Inquiry
    jump: str | None = None
    jump_heights: dict[int, float] = field(default_factory=dict)
    replayed: Replay | None = None
    is_reached: bool = True
    """Whether the keys of a replay still lead to the place of its fault."""

    @property
    def frames(self) -> int:
        return sum(len(episode.frames) - episode.first for episode in self.inquiry.episodes)

    def replay_of(self, case: Case) -> Replay:
        inquiry, step = self.inquiry, case.suspect.step
        near = step.episode.frames[max(0, step.number - 5) : step.number + 1]
        kinds = {p.rect: inquiry.solids.kind(p) for frame in near for p in frame.partners}
        solids, one_way = ([rect for rect in kinds if kinds[rect] == kind] for kind in ("solid", "one-way"))
        return Replay(
            kind=case.finding.kind, at=step.start, seed=inquiry.game.seed, body=inquiry.game.body,
            keys=str(inquiry.keys), allow=str(inquiry.allow), flag=inquiry.flag, solids=solids, one_way=one_way,
            runs=[holds(run) for run in case.runs],
        )  # fmt: skip


def watch(request: Request) -> Watched:
    game = in_its_folder(request.game)
    player = open_game(game, request.keys)
    inquiry, pilot = _with_a_body(request, game, player)
    watched, deadline = Watched(inquiry), time.monotonic() + _SECONDS
    while (left := (request.frames or FRAMES) - watched.frames) > 0 and _goes_on(inquiry):
        inquiry.look_at(inquiry.episodes[-1])
        if not request.frames and time.monotonic() > deadline:
            break
        inquiry.learn(_flown(request, inquiry.game, player, pilot, left))
    inquiry.conclude()
    if pilot.jump and inquiry.judged:
        watched.jump, watched.jump_heights = pilot.jump, jump_heights(inquiry.game, player.opening, pilot.jump)
    return watched


def watch_by_hand(request: Request) -> Watched:
    """The person plays at full speed, with nothing listening. What they pressed is then played again and judged."""
    game = in_its_folder(request.game)
    with Run(game._replace(body=""), by_hand=True) as run, contextlib.suppress(KeyboardInterrupt):
        while not run.episode.ending and len(run.episode.frames) < (request.frames or float("inf")):
            run.play(holding(10))
    ending = run.episode.ending
    inputs = run.episode.inputs() + ([ending.input] if ending and ending.kind != "quit" else [])
    if ending and ending.kind != "quit" and not run.episode.frames:
        raise InputError(f"{game.script.name} failed in its real window:\n{ending.detail}")
    player, inquiries = opened_by_hand(game, request.keys, run.episode), []
    for body in player.bodies[:_MOST_BODIES]:
        inquiries.append(Inquiry(game._replace(body=body), player.keys, request.allow, request.found))
        inquiries[-1].learn(_replayed(request, inquiries[-1].game, inputs))
        if inquiries[-1].solids.sites:
            break
    inquiry = inquiries[-1] if inquiries[-1].solids.sites else inquiries[0]
    inquiry.conclude()
    return Watched(inquiry)


def watch_again(request: Request, replay: Replay) -> Watched:
    game = in_its_folder(request.game)._replace(seed=replay.seed, body=request.game.body or replay.body)
    inquiry = Inquiry(game, Keys.parse(replay.keys), request.allow | Allow.parse([replay.allow]), request.found)
    inquiry.only, inquiry.flag = replay.kind, Flag(*replay.flag) if replay.flag else None
    inquiry.solids.given.update((rect, "one-way") for rect in replay.one_way)
    inquiry.solids.given.update((rect, "solid") for rect in replay.solids)
    for run in replay.runs:
        inquiry.learn(_replayed(request, game, inputs_of(run)))
    inquiry.conclude()
    place = grown(replay.at, ROUNDING)
    is_reached = any(f.body and overlap(f.body, place) for episode in inquiry.episodes for f in episode.frames[-40:])
    return Watched(inquiry, replayed=replay, is_reached=is_reached or replay.kind in ("drift", "jitter"))


def _with_a_body(request: Request, game: Game, player: Player) -> tuple[Inquiry, Pilot]:
    """The rect of a picture moves with the keys as well as a hitbox does. The body is the one that solids stop."""
    tries = []
    for body in player.bodies[:_MOST_BODIES]:
        inquiry = Inquiry(game._replace(body=body), player.keys, request.allow, request.found)
        pilot = Pilot(player.keys, inquiry.solids, game.seed)
        inquiry.learn(_flown(request, inquiry.game, player, pilot, request.frames or FRAMES))
        tries.append((inquiry, pilot))
        if (
            "solid" in inquiry.solids.sites.values()
            or inquiry.cases
            or (inquiry.solids.masks and not inquiry.solids.sites)
        ):
            return inquiry, pilot
    return next((each for each in tries if each[0].solids.sites), tries[0])


def _goes_on(inquiry: Inquiry) -> bool:
    failures = [episode.ending.kind for episode in inquiry.episodes if episode.ending]
    lengths = [len(episode.frames) - episode.first for episode in inquiry.episodes]
    is_hopeless = (not inquiry.solids.sites and sum(lengths) >= 3 * EPISODE) or (
        len(lengths) >= 5 and not any(lengths[-5:])
    )
    return not is_hopeless and all(failures.count(kind) < most for kind, most in _MOST_FAILURES.items())


def _flown(request: Request, game: Game, player: Player, pilot: Pilot, most: int) -> Episode:
    with Run(game) as run:
        episode, way_in = run.episode, pilot.way_in()
        if way_in:
            run.follow(*way_in)
        else:
            episode.first = len(run.play(player.opening))
        last = episode.first + min(most, EPISODE)
        for inputs in pilot.moves(episode):
            request.played(len(run.play(inputs[: last - len(episode.frames)])))
            if episode.ending or len(episode.frames) >= last or _is_over(episode):
                break
    pilot.remember(episode)
    return _trimmed(episode)


def _replayed(request: Request, game: Game, inputs: Sequence[Input]) -> Episode:
    with Run(game) as run:
        for first in range(0, len(inputs), 100):
            request.played(len(run.play(inputs[first : first + 100])))
    episode = run.episode
    episode.first = next((number for number, frame in enumerate(episode.frames) if frame.body), len(episode.frames))
    return episode


def _is_lifeless(episode: Episode, number: int) -> bool:
    frame = episode.frames[number]
    return not (frame.is_tested or frame.masks) and (
        not any(episode.moved(number) or ())
        or not any(f.is_tested or f.masks for f in episode.frames[max(0, number - LIFELESS) : number])
    )


def _is_over(episode: Episode) -> bool:
    count = len(episode.frames)
    recent = range(max(episode.first, count - LOST), count)
    is_lost = len(recent) == LOST and all(
        (episode.moved(n) or (0, 0))[1] > 0 and not episode.frames[n].partners for n in recent
    )
    is_dead = len(recent) >= LIFELESS and all(_is_lifeless(episode, n) for n in recent[-LIFELESS:])
    return is_lost or (is_dead and any(episode.frames[n].input.keys for n in recent[-LIFELESS:]))


def _trimmed(episode: Episode) -> Episode:
    """A screen that says "Game over" is not play. Its keys are kept if they led to a crash."""
    while (
        not (episode.ending and episode.ending.kind != "quit")
        and len(episode.frames) > episode.first
        and _is_lifeless(episode, len(episode.frames) - 1)
    ):
        episode.frames.pop()
    return episode
