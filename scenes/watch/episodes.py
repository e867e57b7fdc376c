"""Plays one episode: by the pilot, for as long as there is a live body, or from keys that are given."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence

from .frames import Episode, Input
from .game import Game, Run, Unrepeatable
from .pilot import Pilot
from .tolerances import EPISODE, LIFELESS, LOST

Progress = Callable[[int], None]
"""Hears how many more frames have been played."""


def flown(game: Game, opening: Sequence[Input], pilot: Pilot, most: int, played: Progress) -> Episode:
    if way_in := pilot.way_in():
        with contextlib.suppress(Unrepeatable), Run(game) as run:
            run.follow(*way_in)
            return _flown_on(run, pilot, most, played)
    with Run(game) as run:
        run.episode.first = len(run.play(opening))
        return _flown_on(run, pilot, most, played)


def replayed(game: Game, inputs: Sequence[Input]) -> Episode:
    with Run(game) as run:
        frames = run.play(inputs)
    run.episode.first = next((number for number, frame in enumerate(frames) if frame.is_tested), len(frames))
    return run.episode


def _flown_on(run: Run, pilot: Pilot, most: int, played: Progress) -> Episode:
    episode = run.episode
    frames, last = episode.frames, episode.first + min(most, EPISODE)
    for inputs in pilot.moves(episode):
        played(len(run.play(inputs[: last - len(frames)])))
        if episode.ending or len(frames) >= last or _is_over(episode):
            break
    pilot.remember(episode)
    # A screen that says "Game over" is not play. Its keys are kept only if they led to a crash.
    while not episode.failure and len(frames) > episode.first and not episode.is_alive(len(frames) - 1):
        frames.pop()
    return episode


def _is_over(episode: Episode) -> bool:
    frames = episode.frames
    recent = range(max(episode.first, len(frames) - LOST), len(frames))
    falls = ((episode.moved(number) or (0, 0))[1] > 0 and not frames[number].partners for number in reversed(recent))
    if len(recent) == LOST and all(falls):
        return True
    # Some games test a body only while it moves, so it must also have ignored a key.
    last = recent[-LIFELESS:]
    return (
        len(last) == LIFELESS and not any(map(episode.is_alive, last)) and any(frames[n].input.keys for n in last[:-5])
    )
