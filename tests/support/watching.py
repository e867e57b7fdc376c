"""Copies of the small games, with edits."""

from pathlib import Path

from hitbench.scenes.watch.game import Game
from hitbench.scenes.watch.watching import Request, watch

from .cli import ROOT

GAMES = {path.stem: path for path in (ROOT / "tests/support/games").glob("*.py")}
GAMES["corner"] = ROOT / "examples/own_code/whole_game.py"
MENDED = ("rect.move(0, dy)", "rect.move(dx, dy)")


def game(name, *edits):
    text, path = GAMES[name].read_text(), Path("my game/game.py")
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def watched(path, frames=600, **options):
    return watch(Request(Game.of(path), frames=frames, **options))
