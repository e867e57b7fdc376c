"""Gets past the menus: it presses keys and clicks buttons until the game tests rects and a player answers the keys."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path

from ..model.errors import InputError, unknown
from .frames import Ending, Input, holding
from .game import Game, Run
from .player import Keys, Player, find_player

_PAUSE = 30  # frames, for a menu to fade
_MOST_SURVEYS = 8
_LONGEST = 60  # seconds
_NEVER = ("escape", "q", "f4")

_Action = tuple[Input, ...]


def in_its_folder(game: Game) -> Game:
    """A game finds its files from the folder that it is run in. That is most often its own, but may be above it."""
    first: Ending | None = None
    for folder in dict.fromkeys([game.folder, Path.cwd(), game.folder.parent]):
        with Run(game._replace(folder=folder)) as run:
            run.play(holding(1))
        if not (ending := run.episode.ending):
            return game._replace(folder=folder)
        first = first or ending
        if not any(sign in ending.detail for sign in ("FileNotFoundError", "No such file", "No file")):
            break
    assert first
    if first.kind == "quit":
        told = f"\n{first.detail}" * bool(first.detail)
        raise InputError(f"{game.script.name} ended without showing a frame, so it seems to be no pygame game{told}")
    raise InputError(f"{game.script.name} failed before its first pygame frame:\n{first.detail}")


def open_game(game: Game, keys: Keys | None) -> Player:
    menu, deadline = _Menu(game, keys), time.monotonic() + _LONGEST
    try:
        for action in menu.actions():
            if menu.took(action) and (player := menu.player()):
                return player
            if time.monotonic() > deadline or menu.surveys == _MOST_SURVEYS:
                break
    finally:
        menu.run.__exit__()
    raise InputError(menu.failure())


def opened_by_hand(game: Game, keys: Keys | None, inputs: list[Input]) -> Player:
    """A person has been through the menus. The player is sought where they began to move."""
    surveys = 0
    with Run(game._replace(body="")) as run:
        for index in range(_PAUSE, len(inputs), _PAUSE):
            run.play(inputs[index - _PAUSE : index], census=True)
            if _is_testing(run) and surveys < _MOST_SURVEYS:
                surveys += 1
                if player := find_player(game, inputs[:index], run.answer["known_keys"], keys):
                    return player
    return open_game(game, keys)


def _is_testing(run: Run) -> bool:
    return not run.episode.ending and bool(run.answer["tests"] or run.episode.frames[-1].masks)


class _Menu:
    def __init__(self, game: Game, keys: Keys | None) -> None:
        self._game, self._keys = game, keys
        self.run = Run(game._replace(body=""))
        self.surveys = 0
        self._opening: list[Input] = []
        self._buttons: list[tuple[int, int]] = []
        self._endings: dict[_Action, Ending] = {}
        self._known: list[str] = []
        self._screen = (0, 0)

    def actions(self) -> Iterator[_Action]:
        """Three rounds, since one menu may lead to another. The later ones also try what is less likely."""
        yield ()
        for is_thorough in (False, True, True):
            clicked = set[tuple[int, int]]()
            # A click in the corner shows which rects are buttons.
            for action in [_tap("return"), _tap("space"), _click(1, 1), tuple(holding(8 * _PAUSE)), *(
                self._long_shots() if is_thorough else ()
            )]:  # fmt: skip
                yield action
                while button := next((button for button in self._buttons if button not in clicked), None):
                    clicked.add(button)
                    yield _click(*button)

    def _long_shots(self) -> list[_Action]:
        """For menus that compare the mouse's place with numbers, or that want a letter."""
        width, height = self._screen
        clicks = [_click(width * column // 4, height * row // 14) for column in (2, 1, 3) for row in range(3, 13)]
        return [*(_tap(key) for key in self._known if key not in _NEVER), *clicks]

    def took(self, action: _Action) -> bool:
        """Whether the game then made collision tests. An action that ends it, as Quit does, is taken back."""
        if action in self._endings:
            return False
        pair = self._keys[:2] if self._keys else ()
        before = self.run.episode.inputs()
        self.run.play([*holding(2 * _PAUSE if action else 0), *action, *holding(_PAUSE if action else 2)], census=True)
        buttons, self._opening = self.run.answer.get("buttons", []), self.run.episode.inputs()
        self.run.play([*holding(2, *pair[1:] or ("right", "d")), *holding(2, *pair[:1] or ("left", "a"))], census=True)
        if ending := self.run.episode.ending:
            self._endings[action] = ending
            self.run.__exit__()
            self.run = Run(self._game._replace(body=""))
            self.run.play(before)
            return False
        names = self.run.answer["key_names"]
        if wrong := next((key for key in str(self._keys or "").split(",") if key and key not in names), None):
            raise unknown("key", wrong, names)
        self._known, self._screen = self.run.answer["known_keys"], self.run.answer["screen"]
        if buttons:
            self._buttons = [(int(x + w / 2), int(y + h / 2)) for x, y, w, h in sorted(buttons, key=lambda b: b[1::-1])]
        return _is_testing(self.run)

    def player(self) -> Player | None:
        self.surveys += 1
        return find_player(self._game, self._opening, self._known, self._keys)

    def failure(self) -> str:
        name = self._game.script.name
        if failed := next((ending for ending in self._endings.values() if ending.kind != "quit"), None):
            return f"{name} failed before its player was found:\n{failed.detail}"
        if self.surveys:
            still = f"{self._game.body} is no rect that moves" if self._game.body else "none of its rects moves"
            return (
                f"{name} was not judged: {still} with the keys for left and right. Name the keys with "
                "--keys LEFT,RIGHT,OTHERS or the body with --body EXPRESSION, or get past the menu with --play"
            )
        return (
            f"{name} was not judged: it made no collision test with pygame's rects. If it is still in a menu, get past "
            "that with --play. If it looks up tiles or compares numbers itself, use `hitbench check` or `judge`"
        )


def _tap(key: str) -> _Action:
    return tuple(holding(2, key))


def _click(x: int, y: int) -> _Action:
    over, down = Input((), (x, y)), Input(("mouse1",), (x, y))
    return over, over, down, down, over, over
