"""What Windows does its own way. All of this runs on any system, and on Windows Python through `tests/wine.sh`."""

import contextlib
import socket
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from hitbench.scenes import InputError
from hitbench.scenes.movers import program
from hitbench.scenes.movers.mover import UserCodeFault
from hitbench.scenes.movers.program import Command, Function
from hitbench.scenes.movers.spec import Calling, command_words, relocated
from hitbench.scenes.movers.windows import command_for
from hitbench.scenes.movers.worker.rect import Rect

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def asked(mover, dx):
    return mover.ask({"rect": [0, 0, 4, 4], "move": [dx, 0], "solids": []})["to"]


def test_without_timers_a_hang_has_its_line_and_the_worker_lives_on(tmp_path, monkeypatch):
    Path("sitecustomize.py").write_text("import signal; vars(signal).pop('setitimer', None)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    source = """\
        import os, signal, time
        assert not hasattr(signal, "setitimer")
        def move(rect, movement, solids):
            while movement[0] == 1: pass
            while movement[0] == 2: time.sleep(60 if os.name == "nt" else 0.01)
            rect.x = os.getpid()
    """
    Path("game.py").write_text(dedent(source))
    with Function("game.py:move", Calling(timeout=0.5)) as mover:
        worker = asked(mover, 0)
        for dx, line in ((1, 4), (1, 4), (2, 5)):  # the second is cut short by the processor's time
            with pytest.raises(UserCodeFault, match=f"Timed out after .* at game.py:{line}"):
                asked(mover, dx)
            assert asked(mover, 0) == worker


def test_a_slow_start_names_the_option_that_allows_for_it(monkeypatch):
    Path("game.py").write_text("import time\ntime.sleep(1)\ndef move(rect, movement, solids): ...")
    with pytest.raises(InputError, match="raise --timeout"):
        Function("game.py:move", Calling(timeout=0.05))
    Function("game.py:move", Calling(timeout=5)).close()
    monkeypatch.setattr(program, "STARTUP", 0.2)
    with pytest.raises(InputError, match=r"--timeout above 0\.05"):
        Command(f"'{sys.executable}' game.py", timeout=0.01)


def test_a_command_is_found_as_a_shell_finds_it(tmp_path, monkeypatch):
    for name in ("tools/npx", "tools/npx.cmd", "tools/node.exe", "tools/mover.exe", "game/mover.bat", "game/bin/m.exe"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    monkeypatch.setenv("PATH", str(tmp_path / "tools"))
    folder = tmp_path / "game"
    assert command_for(["node", "a b&c"], folder) == [str(tmp_path / "tools/node.exe"), "a b&c"]
    assert command_for(["bin/m"], folder) == [str(folder / "bin/m.exe")]
    assert command_for(["missing"], folder) == ["missing"]
    assert command_for(["mover"], folder) == str(folder / "mover.bat")
    line = command_for(["npx", "tsx", "R&D.ts", "a b\\"], folder)
    assert line == f'{tmp_path / "tools/npx.cmd"} tsx "R&D.ts" "a b\\\\"'


def test_backslashes_are_part_of_a_path_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    command, words = r'"C:\Program Files\m.exe" \\host\a#1.js', [r"C:\Program Files\m.exe", r"\\host\a#1.js"]
    assert command_words(command) == command_words(relocated(command, Path("nowhere"))) == words


@on_windows
def test_a_batch_file_gets_its_arguments_as_they_were_written():
    Path("R&D tools").mkdir()
    Path("R&D tools/mover.cmd").write_text(f'@"{sys.executable}" game.py %*\n')
    Path("R&D tools/game.py").write_text(
        "import json, sys\nfor line in sys.stdin:\n    print(json.dumps({'to': sys.argv[1:]}))\n"
    )
    with Command("mover 'a b' x&y C:\\é", folder=Path("R&D tools")) as mover:
        assert asked(mover, 1) == ["a b", "x&y", "C:\\é"]


@on_windows
def test_what_a_batch_file_starts_ends_with_a_bench_that_is_killed():
    """It holds a connection, which closes when it is gone."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        holding = f"import socket, time; held = socket.create_connection({server.getsockname()}); time.sleep(40)"
        Path("game.py").write_text(f"{holding}; held.send(b'alive')")
        Path("mover.cmd").write_text(f'@"{sys.executable}" game.py\n')
        script = "from hitbench.scenes.movers.program import Command; Command('mover', timeout=20)"
        with subprocess.Popen([sys.executable, "-c", script]) as bench, server.accept()[0] as held:
            bench.kill()
            with contextlib.suppress(ConnectionResetError):
                assert held.recv(9) == b""


def test_the_float_rect_holds_what_pygames_holds():
    import pygame

    for item in ((1, 2, 3, 4), (2, 2, 1, 1), (2, 2, 9, 1), ((2, 3), (1, 1)), 3.0, 5.0):
        assert (item in Rect(1, 2, 3, 4)) == (item in pygame.FRect(1, 2, 3, 4)), item
    assert Rect(2, 3, 1, 1) in Rect(1, 2, 3, 4)
