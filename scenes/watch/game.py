"""Starts a game in a process of its own, and has it play the frames that it is given."""

from __future__ import annotations

import json
import linecache
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..model.blame import Blame
from ..model.errors import InputError
from ..model.rects import Pair, Rect
from ..movers.child import UNSEEN, Child
from .frames import Ending, Episode, Frame, Input, Partner, Probe, Site
from .tolerances import PATIENCE

_START = Path(__file__).parent / "inside" / "start.py"
_BATCH = 100  # frames to a message
_WARM_UP = 4  # frames that it takes to know the body, its speed and the rects that last
_SILENCE = 30 * PATIENCE  # seconds. The game's process tells of its own hangs, unless one is in C


class Game(NamedTuple):
    script: Path
    folder: Path
    """The one that it is run in."""
    python: str = sys.executable
    seed: int = 0
    body: str = ""
    """The expression for the player's rect, once that is known."""

    @staticmethod
    def of(script: Path, python: str = "", seed: int = 0, body: str = "") -> Game:
        if not script.is_file():
            raise InputError(
                f"{script}: {'it is a folder; name the file that you run' if script.is_dir() else 'no such file'}"
            )
        return Game(script.resolve(), script.resolve().parent, python or sys.executable, seed, checked_body(body))


def checked_body(expression: str) -> str:
    try:
        compile(expression.strip() or "None", "body", "eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"the body must be a Python expression, such as player.rect: {error}") from None
    return expression.strip()


class Unrepeatable(Exception):
    """The same keys led somewhere else."""


def blame_at(file: str, line: int, did: str) -> Blame:
    return Blame(file, line, linecache.getline(file, line).strip(), did)


class Run(AbstractContextManager["Run"]):
    def __init__(self, game: Game, by_hand: bool = False) -> None:
        """`by_hand` opens the real window. The keys are then a person's, whatever `play` is given."""
        self._game, self._scratch = game, tempfile.TemporaryDirectory(prefix="hitbench-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self.episode = Episode()
        self.answer: dict[str, Any] = {}
        """The last, with whatever else was asked for."""
        self._resumed: dict[str, Pair] = {}
        self._sites: list[Site] = []
        self._partners: list[Partner] = []
        self._shared: dict[Any, Any] = {}
        """One copy of what frame after frame has in common."""
        job = {"script": str(game.script), "folder": str(game.folder), "scratch": str(self.scratch)}
        words = msgspec.json.encode(job | {"seed": game.seed, "patience": PATIENCE, "by_hand": by_hand}).decode()
        env = ({"PYGAME_HIDE_SUPPORT_PROMPT": "1"} if by_hand else dict(UNSEEN)) | {"PYTHONHASHSEED": "0"}
        self._child = Child([game.python, str(_START), words], "frames", env=env)

    def __exit__(self, *_: object) -> None:
        self._child.close()
        self._scratch.cleanup()

    def play(self, inputs: Sequence[Input], **options: Any) -> list[Frame]:
        """Fewer frames than inputs if the game ends. The options are those that `inside/session.py` knows."""
        count = len(self.episode.frames)
        for first in range(0, len(inputs), _BATCH):
            self.episode.frames += self._ask(inputs[first : first + _BATCH], options)
        return self.episode.frames[count:]

    def follow(self, episode: Episode, until: int) -> None:
        """Plays an episode again, up to a frame. Nothing listens until the last few, which is several times as fast."""
        inputs, unheard = episode.inputs(until), max(0, until - _WARM_UP)
        for first in range(0, unheard, 10 * _BATCH):
            self._ask(inputs[first : min(unheard, first + 10 * _BATCH)], {"is_unheard": True, "is_quiet": True})
        frames = self.play(inputs[unheard:])
        if self.episode.ending or (frames and not _is_same_place(frames[-1], episode.frames[until - 1])):
            raise Unrepeatable
        self.episode.frames, self.episode.first = episode.frames[:until], until
        self._resumed = {"scroll": episode.frames[until - 1].scroll} if until else {}

    def _ask(self, inputs: Sequence[Input], options: dict[str, Any]) -> list[Frame]:
        if self.episode.ending:
            return []
        order = msgspec.json.encode({"inputs": inputs, "body": self._game.body} | self._resumed | options)
        self._resumed = {}
        if not (line := self._child.ask(order + b"\n", _SILENCE)):
            detail = "Timed out outside Python." if line is None else self._child.last_words()
            self.episode.ending = Ending("hang" if line is None else "crash", detail, None, inputs[0])
            return []
        self.answer = answer = json.loads(line)  # which, unlike msgspec, reads the game's infinities
        if end := answer.get("end"):
            self.episode.ending = self._ending(end)
        self._sites += [Site(*site) for site in answer["sites"][len(self._sites) :]]
        self._partners += [
            Partner(_rect(rect), _rect(later), self._sites_of(sites)) for rect, later, *sites in answer["partners"]
        ]
        return [self._frame(frame) for frame in answer["frames"]]

    def _ending(self, end: dict[str, Any]) -> Ending:
        if end["kind"] == "no pygame":
            raise InputError(
                f"{self._game.python} cannot import pygame ({end['detail']}). "
                "Install pygame or pygame-ce, or name the game's own interpreter with --python PATH"
            )
        did = {"crash": "raised it", "hang": "was still running"}.get(end["kind"], "")
        blame = end["blame"] and blame_at(end["blame"][0], end["blame"][1], did)
        return Ending(end["kind"], end["detail"], blame, _input(end))

    def _frame(self, told: dict[str, Any]) -> Frame:
        partner = self._partners.__getitem__
        probes = [
            Probe(self._sites[site], _rect(rect), tuple(map(partner, hits))) for site, rect, hits in told["probes"]
        ]
        partners, body = tuple(map(partner, told["partners"])), told["body"] and _rect(told["body"])
        flags = self._shared.setdefault(tuple(told["flags"].items()), told["flags"])
        partners = self._shared.setdefault(partners, partners) if partners else ()
        masks, scroll = self._sites_of(told["masks"]), tuple(told["scroll"])
        return Frame(_input(told), body, flags, probes, partners, told["is_tested"], masks, scroll)

    def _sites_of(self, numbers: Sequence[int]) -> frozenset[Site]:
        sites = frozenset(self._sites[number] for number in numbers)
        return self._shared.setdefault(sites, sites)  # type: ignore[no-any-return]


def _is_same_place(a: Frame, b: Frame) -> bool:
    """On the screen, since the scrolling of frames that nothing listened to is not known."""
    if not (a.body and b.body):
        return a.body == b.body
    return all(abs(a.body[axis] + a.scroll[axis] - b.body[axis] - b.scroll[axis]) < 0.01 for axis in (0, 1))


def _rect(numbers: Sequence[float]) -> Rect:
    x, y, w, h = numbers
    return x, y, w, h


def _input(told: dict[str, Any]) -> Input:
    return Input(tuple(told["keys"]), tuple(told["mouse"]))
