"""Starts a game in a process of its own, and has it play the frames that it is given."""

from __future__ import annotations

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
from ..model.rects import Rect
from ..movers.child import UNSEEN, Child
from .frames import Ending, Episode, Frame, Input, Partner, Probe, Site
from .tolerances import PATIENCE

_START = Path(__file__).parent / "inside" / "start.py"
_BATCH = 100  # frames to a message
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
        try:
            compile(body.strip() or "None", "--body", "eval")
        except (SyntaxError, ValueError) as error:
            raise InputError(f"--body needs a Python expression, such as player.rect: {error}") from None
        return Game(script.resolve(), script.resolve().parent, python or sys.executable, seed, body.strip())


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
        self._sites: list[Site] = []
        self._partners: list[Partner] = []
        self._shared: dict[Any, Any] = {}
        """One copy of what frame after frame has in common."""
        job = {"script": str(game.script), "folder": str(game.folder), "scratch": str(self.scratch)}
        words = msgspec.json.encode(job | {"seed": game.seed, "patience": PATIENCE, "by_hand": by_hand}).decode()
        env = ({"PYGAME_HIDE_SUPPORT_PROMPT": "1"} if by_hand else dict(UNSEEN)) | {"PYTHONHASHSEED": "0"}
        self._child = Child([game.python, "-B", str(_START), words], "frames", env=env)

    def __exit__(self, *_: object) -> None:
        self._child.close()
        self._scratch.cleanup()

    def play(self, inputs: Sequence[Input], **options: Any) -> list[Frame]:
        """Fewer frames than inputs if the game ends. The options are those that `inside/session.py` knows."""
        count = len(self.episode.frames)
        for first in range(0, len(inputs), _BATCH):
            self.episode.frames += self._ask(inputs[first : first + _BATCH], options)
        return self.episode.frames[count:]

    def follow(self, episode: Episode, until: int) -> bool:
        """Plays an episode again, up to a frame. Tells whether that led to the same place."""
        inputs, last = episode.inputs(until), list[Frame]()
        for first in range(0, until, 10 * _BATCH):
            last = self._ask(inputs[first : first + 10 * _BATCH], {"is_quiet": True})
        self.episode.frames, self.episode.first = episode.frames[:until], until
        return not until or (not self.episode.ending and last[-1].body == episode.frames[until - 1].body)

    def _ask(self, inputs: Sequence[Input], options: dict[str, Any]) -> list[Frame]:
        if self.episode.ending:
            return []
        order = msgspec.json.encode({"inputs": inputs, "body": self._game.body} | options)
        if not (line := self._child.ask(order + b"\n", _SILENCE)):
            detail = "Timed out outside Python." if line is None else self._child.last_words()
            self.episode.ending = Ending("hang" if line is None else "crash", detail, None, inputs[0])
            return []
        self.answer = answer = msgspec.json.decode(line)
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
        did = "raised it" if end["kind"] == "crash" else "was still running"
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
        return Frame(_input(told), body, flags, probes, partners, told["is_tested"], self._sites_of(told["masks"]))

    def _sites_of(self, numbers: Sequence[int]) -> frozenset[Site]:
        sites = frozenset(self._sites[number] for number in numbers)
        return self._shared.setdefault(sites, sites)  # type: ignore[no-any-return]


def _rect(numbers: Sequence[float]) -> Rect:
    x, y, w, h = numbers
    return x, y, w, h


def _input(told: dict[str, Any]) -> Input:
    return Input(tuple(told["keys"]), tuple(told["mouse"]))
