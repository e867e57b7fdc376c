"""Loading a user's function, calling it, and surviving it."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from textwrap import dedent

import pytest

from hitbench.scenes import InputError
from hitbench.scenes.movers.mover import UserCodeFault
from hitbench.scenes.movers.program import Command, Function
from hitbench.scenes.movers.spec import Calling, names_user_code
from hitbench.scenes.movers.worker.rect import Rect

MOVES = "def move(rect, movement, solids):\n    rect.move_ip(movement)\n"


def loaded(source, spec="game.py:move", **options):
    Path("game.py").write_text(dedent(source))
    return Function(spec, Calling(**options))


def to(program, dx, dy=0):
    return program.ask({"rect": [10, 20, 4, 4], "move": [dx, dy], "solids": [[50, 50, 8, 8]]})["to"]


def failure(program, dx):
    with pytest.raises(UserCodeFault) as caught:
        to(program, dx)
    return caught.value


def test_what_names_user_code():
    assert all(map(names_user_code, ["game.py:move", "a.b:move", "my dir/g.py:Player.move", r"C:\g\game.py:move"]))
    assert not any(map(names_user_code, ["exact", "game.py", "game.py:", ":move", "a/b:move", "game.py:1x"]))


def test_each_way_of_answering():
    source = """
        def move(rect, movement, solids):
            moved = rect.move(movement)
            if movement[0] <= 3:
                return [moved, (moved, {"floor": True}), tuple(moved)][int(movement[0]) - 1]
            rect.update(moved)
            return [None, True, solids, solids[0], (True, False, False, True), (0, 0)][int(movement[0]) - 4]
    """
    with loaded(source) as program:
        assert [to(program, dx, 0.5) for dx in range(1, 10)] == [[10 + dx, 20.5] for dx in range(1, 10)]


def test_failures_are_named_and_the_next_call_works():
    source = """
        import os, sys, time

        def move(rect, movement, solids):
            print('{"to": [0, 0]}')
            os.write(1, b"noise from C")
            dx = movement[0]
            if dx == 1: 1 / 0
            if dx == 2: sys.exit(3)
            if dx == 3: rect.x = float("nan")
            if dx == 4: os._exit(7)
            if dx == 5: input()
            while dx == 6: pass
            while dx == 7:
                try:
                    time.sleep(9)
                except BaseException: pass
            rect.x += dx
    """
    wanted = {
        1: ("crash", 'game.py", line 8, in move'), 2: ("crash", "SystemExit: 3"), 3: ("crash", "no finite position"),
        4: ("crash", "status 7"), 5: ("crash", "EOFError"), 6: ("hang", "line 13"), 7: ("hang", "was stopped"),
    }  # fmt: skip
    with loaded(source, timeout=0.5) as program:
        for dx, (kind, words) in wanted.items():
            fault = failure(program, dx)
            assert (fault.kind, words in fault.detail) == (kind, True), fault.detail
            assert "forms.py" not in fault.detail
            assert to(program, 9) == [19, 20]


def test_modules_may_have_any_name_and_files_are_found_beside_the_game():
    Path("src").mkdir()
    for name in ("collision", "json", "scenes", "signal"):
        Path(f"src/{name}.py").write_text("ONE = 1")
    Path("src/level.txt").write_text("100")
    Path("src/random.py").write_text(
        "import collision, json, scenes, signal\nFAR = int(open('level.txt').read())\n"
        "def move(rect, movement, solids):\n    rect.x = FAR + collision.ONE + json.ONE + scenes.ONE + signal.ONE\n"
    )
    with Function("src/random.py:move") as program:
        assert to(program, 0) == [104, 20]
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.parametrize("spec", ["pack.player:Player.move", "pack/player.py:Player.move"])
def test_a_method_in_a_package(spec):
    Path("pack").mkdir()
    Path("pack/__init__.py").touch()
    Path("pack/settings.py").write_text("BOOST = 2")
    Path("pack/player.py").write_text(
        "from .settings import BOOST\nclass Player:\n"
        "    def move(self, rect, by, solids):\n        rect.x += BOOST * by[0]\n"
    )
    with Function(spec) as program:
        assert to(program, 3) == [16, 20]
        assert {file.name for file in program.files} == {"__init__.py", "player.py", "settings.py"}


@pytest.mark.parametrize(
    ("annotation", "rect", "wanted"), [("", "auto", 11), (": pygame.FRect", "auto", 11.25), ("", "FRect", 11.25)]
)
def test_pygame_code_gets_its_own_rect_and_an_unseen_window(annotation, rect, wanted):
    source = f"""
        import pygame
        pygame.display.set_mode((64, 64))
        def move(rect{annotation}, movement, solids):
            assert pygame.display.get_driver() == "dummy"
            assert type(rect) is type(solids[0]) in (pygame.Rect, pygame.FRect)
            rect.x += movement[0]
    """
    with loaded(source, rect=rect) as program:
        assert to(program, 1.25) == [wanted, 20]


@pytest.mark.parametrize(
    ("source", "spec", "words"),
    [
        (MOVES, "game.py:mvoe", "Did you mean 'move'"),
        (MOVES, "gaem.py:move", "Did you mean 'game.py'"),
        (MOVES, "game.py", "FILE.py:FUNCTION"),
        ("def move(rect, dx, dy, solids): ...", "game.py:move", r"(?s)move\(rect, dx, dy, solids\).*step\(body, world"),
        ("class P:\n def __init__(s, x): ...\n def move(s, r, m, w): ...", "game.py:P.move", "adapter"),
        ("\ndef move(:", "game.py:move", "SyntaxError in game.py, line 2"),
        ("import not_there", "game.py:move", "No module named 'not_there'"),
        (MOVES + "while True: pass", "game.py:move", "(?s)__main__.*line 3"),
        (MOVES + "raise SystemExit", "game.py:move", "__main__"),
    ],
)
def test_code_that_cannot_be_called_is_refused(source, spec, words):
    with pytest.raises(InputError, match=words):
        loaded(source, spec, timeout=0.1)


def test_a_command_that_does_not_talk_is_refused():
    with pytest.raises(InputError, match="cannot run 'no-such-program'"):
        to(Command("no-such-program"), 1)
    with pytest.raises(InputError, match=r"(?s)flush.*broken"):
        to(Command(f"'{sys.executable}' -c 'exit(\"broken\")'"), 1)


def test_a_command_may_chatter_hang_and_die():
    Path("game.py").write_text(
        "import json, sys\nfor line in sys.stdin:\n    dx = json.loads(line)['move'][0]\n"
        "    print('thinking', json.dumps({'dx': dx}), sep='\\n')\n"
        "    while dx == 1: pass\n    print(json.dumps({'to': [1 / (dx - 5), 0]}))\n"
    )
    with Command(f"'{sys.executable}' game.py", timeout=0.5) as program:
        assert to(program, 6) == [1, 0]
        assert failure(program, 1).kind == "hang"
        assert "ZeroDivisionError" in failure(program, 5).detail
        assert to(program, 7) == [0.5, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_nothing_outlives_a_bench_that_is_killed():
    """The worker, busy in C, and a process that it started both hold a pipe, which closes when the last is gone."""
    os.mkfifo("alive")
    Path("game.py").write_text(
        "import subprocess\ndef move(rect, movement, solids):\n    pipe = open('alive', 'w')\n"
        "    subprocess.Popen(['sh', '-c', 'sleep 20; echo alive'], stdout=pipe)\n"
        "    print('busy', file=pipe, flush=True)\n    sum(range(10**9))\n    print('alive', file=pipe, flush=True)\n"
    )
    script = (
        "import atexit; atexit.register(open, 'alive', 'w')\n"  # so that a failure here cannot leave the test waiting
        "from hitbench.scenes.movers.program import Function\n"
        "Function('game.py:move').ask({'rect': [0, 0, 1, 1], 'move': [0, 0], 'solids': []})"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as bench, Path("alive").open() as pipe:
        assert pipe.readline() == "busy\n"
        bench.kill()
        assert pipe.read() == ""  # which ends once both are gone, and neither has come to its last line


def test_the_float_rect_agrees_with_pygame():
    import pygame

    random = Random(1)
    names = "top left bottom right centerx centery center topleft midtop topright midleft midright bottomleft midbottom"

    def numbers():
        return [
            random.randint(-12, 12) / 2,
            random.randint(-12, 12) / 2,
            random.randint(1, 16) / 2,
            random.randint(1, 9),
        ]

    for _ in range(300):
        a, b, c = numbers(), numbers(), numbers()
        ours, theirs = Rect(a), pygame.FRect(a)
        for name in (*names.split(), "bottomright", "size", "width", "height"):
            assert getattr(ours, name) == getattr(theirs, name)
            change = {name: getattr(Rect(b), name)}
            assert ours.move_to(**change) == list(theirs.move_to(**change))
        for name in ("clip", "clamp", "union"):
            assert getattr(ours, name)(b) == list(getattr(theirs, name)(b)), name
        for name, argument in (("colliderect", b), ("contains", b), ("collidepoint", b[:2]), ("collidelist", [b, c])):
            assert getattr(ours, name)(argument) == getattr(theirs, name)(argument), name
        assert ours.inflate(b[:2]) == list(theirs.inflate(b[:2]))
        assert list(ours.fit(b)) == pytest.approx(list(theirs.fit(b)), abs=1e-4)
