"""The command for a whole game: watch."""

import contextlib
import itertools
import sys
from collections import deque
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .shared import OUT, Allow, Json, Out, answering, progress

_Game = Annotated[Path, Argument(metavar="GAME.py", help="The file that you run to play.", show_default=False)]
_Frames = Annotated[
    int | None, Option("--frames", metavar="N", min=1, max=10**6, help="To play.  [default: 9000, or a minute's worth]")
]
_Seed = Annotated[int, Option("--seed", metavar="N", help="For the keys pressed, and the game's own random numbers.")]
_Body = Annotated[str, Option("--body", metavar="EXPRESSION", help="The player's rect, as in level.player.hitbox.")]
_Keys = Annotated[str, Option("--keys", metavar="KEYS", help="Left, right and any others, as in a,d,space.")]
_Solids = Annotated[str, Option("--solids", metavar="LINES", help="The lines that test walls: a.py:53,a.py:60.")]
_OneWay = Annotated[str, Option("--one-way", metavar="LINES", help="The lines that test one-way platforms.")]
_Python = Annotated[str, Option("--python", metavar="PATH", help="The game's own interpreter. It needs no hitbench.")]
_Play = Annotated[bool, Option("--play", help="Play it yourself. The report comes when you quit.")]
_Replay = Annotated[Path | None, Option("--replay", metavar="FILE", help="See whether a finding is still there.")]


def watch(
    game: _Game, frames: _Frames = None, seed: _Seed = 0, body: _Body = "", keys: _Keys = "", solids: _Solids = "",
    one_way: _OneWay = "", python: _Python = "", play: _Play = False, replay: _Replay = None, allow: Allow = None,
    out: Out = OUT, json: Json = False,
) -> None:  # fmt: skip
    """Play an unmodified pygame game, and judge the player's moves. It runs with your rights: this is no sandbox."""
    from hitbench.scenes import InputError, referee
    from hitbench.scenes.watch import watching
    from hitbench.scenes.watch.evidence import Case
    from hitbench.scenes.watch.game import Game
    from hitbench.scenes.watch.player import Keys
    from hitbench.scenes.watch.replay import read_replay
    from hitbench.scenes.watch.solids import parse_lines
    from hitbench.scenes.watch.tolerances import FRAMES

    from ..reports.watches import of_watch

    if replay and (play or frames or seed or keys):
        raise InputError("--replay has its own keys, frames and seed, and takes no --play")
    started, recorded = Game.of(game, python, seed, body), replay and read_replay(replay)
    ticks = iter(progress("Frames played")(range(frames or FRAMES)))

    def played(count: int) -> None:
        deque(itertools.islice(ticks, count), maxlen=0)

    def found(case: Case) -> None:
        blame = case.finding.blame
        print(f"Found: {case.finding.kind}{f' at {blame.place}' if blame else ''}", file=sys.stderr, flush=True)

    allowed, lines = referee.Allow.parse(allow or []), parse_lines(solids, one_way)
    request = watching.Request(started, Keys.parse(keys) if keys else None, lines, allowed, frames, played, found)
    with answering() as answer:
        with contextlib.closing(ticks):  # type: ignore[type-var]
            if recorded:
                watched = watching.watch_again(request, recorded)
            else:
                watched = (watching.watch_by_hand if play else watching.watch)(request)
        report = of_watch(watched, game, python, out)
        answer(report.published(json))
    is_cleared = watched.inquiry.judged and watched.inquiry.is_repeatable
    raise typer.Exit(1 if report.sections else 0 if is_cleared else 2)
