"""What the game's own process does to the clock, the keys and the disk."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pygame
import pytest

from hitbench.scenes.model.errors import InputError
from hitbench.scenes.watch import game as games
from hitbench.scenes.watch.frames import holding
from hitbench.scenes.watch.game import Game, Run
from hitbench.scenes.watch.opening import in_its_folder


def script(text, name="game/game.py"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text("import pygame, sys\npygame.init()\npygame.display.set_mode((9, 9))\n" + textwrap.dedent(text))
    return Game.of(path)


def ending(game, inputs=()):
    with Run(game) as run:
        run.play([*inputs, *holding(200)])
    return run.episode.ending


def test_time_and_chance_repeat():
    game = script("""
        import random, time
        random.seed()
        clock, seen = pygame.time.Clock(), []
        pygame.time.set_timer(pygame.USEREVENT, 100, 2)
        for _ in range(30):
            seen += pygame.event.get(pygame.USEREVENT)
            pygame.display.flip()
            clock.tick(50)
        time.sleep(1000)
        until = time.time() + 0.05
        while time.time() < until:
            pass
        ticks = pygame.time.get_ticks()
        sys.exit(f"{len(seen)} {ticks // 100} {random.random()} {random.Random().random()} {hash('a')}")
    """)
    first, second, other = (ending(each).detail for each in (game, game, game._replace(seed=1)))
    assert first == second != other
    assert first.startswith("2 10006 ")


def test_the_game_sees_what_it_wrote_and_its_folder_does_not():
    game = script(r"""
        import os, pathlib, shutil, sqlite3
        print('{"frames": "a print is no answer"}')
        with open("best.txt", "a") as file:
            file.write("2")
        os.makedirs("saves/new")
        pathlib.Path("saves/new/a.tmp").write_text(pathlib.Path("best.txt").read_text())
        os.replace("saves/new/a.tmp", "saves/new/a")
        shutil.copy2("saves/new/a", "copy")
        os.remove("best.txt")
        shutil.rmtree("old")
        pygame.image.save(pygame.image.load("ART\\Dot.PNG"), "shot.png")
        sqlite3.connect("scores.db").execute("create table scores (n)")
        sys.exit(f"{open('copy').read()} {os.path.exists('best.txt')} {os.path.exists('shot.png')}")
    """)
    Path("game/best.txt").write_text("1")
    Path("game/art").mkdir()
    Path("game/old").mkdir()
    Path("game/old/save").touch()
    pygame.image.save(pygame.Surface((1, 1)), "game/art/dot.png")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert ending(game).detail == "12 False True"
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_a_game_is_run_from_the_folder_that_has_its_files():
    game = script("open('level.txt')\nwhile True: pygame.display.flip()", "all/part 2/game.py")
    with pytest.raises(InputError, match=r"(?s)line 4.*FileNotFoundError"):
        in_its_folder(game)
    Path("all/level.txt").touch()
    assert in_its_folder(game).folder == Path("all").resolve()


def test_a_hang_says_where(monkeypatch):
    monkeypatch.setattr(games, "PATIENCE", 0.3)
    game = script("""
        while True:
            pygame.event.pump()
            while pygame.key.get_pressed()[pygame.K_x]: pass
            pygame.display.flip()
    """)
    kind, _, blame, held = ending(game, holding(5) + holding(1, "x"))
    assert (kind, held.keys) == ("hang", ("x",))
    assert "K_x" in blame.source


def test_a_process_that_dies_is_a_crash():
    kind, detail, _, _ = ending(script("import os\nos._exit(7)"))
    assert kind == "crash" and "status 7" in detail


def test_an_exit_in_finally_does_not_hide_a_crash():
    kind, detail, _, _ = ending(script("try:\n    input() + 1\nfinally:\n    sys.exit()"))
    assert kind == "crash" and "TypeError" in detail


def test_a_game_that_uses_what_it_draws_is_drawn():
    game = script("""
        for _ in range(20):
            wall = pygame.draw.rect(pygame.display.get_surface(), "red", (1, 1, 5, 5))
            pygame.event.pump()
            pygame.display.flip()
        sys.exit(str(wall.size))
    """)
    assert ending(game).detail == "(5, 5)"


def test_an_interpreter_needs_pygame_and_nothing_else():
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "own"], check=True)
    python = Path("own/Scripts/python.exe" if sys.platform == "win32" else "own/bin/python")
    game = script("import hitbench")._replace(python=str(python))
    with pytest.raises(InputError, match="cannot import pygame"):
        ending(game)
    packages = next(Path("own").rglob("site-packages"))
    for folder in Path(pygame.__file__).parents[1].glob("pygame*"):
        (packages / folder.name).symlink_to(folder)
    assert ending(game).detail.endswith("No module named 'hitbench'")
