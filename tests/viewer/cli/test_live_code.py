"""A user's function as --method."""

import os
from pathlib import Path

import pytest

from hitbench.scenes import InputError, run
from hitbench.scenes.movers import registry as methods
from hitbench.scenes.playback.options import Options
from hitbench.viewer.window import keys
from hitbench.viewer.window.bench import Bench
from hitbench.viewer.window.prober import Prober
from support.cli import ROOT, answer, hitbench, refusal

WALL = ROOT / "examples/scenes/thick-wall.toml"
REFUSES = "def move(rect, step, solids):\n    if rect.move(step).collidelist(solids) < 0:\n        rect.move_ip(step)\n"
CLAMPS = REFUSES + "    else:\n        rect.right = solids[rect.move(step).collidelist(solids)].left\n"


def save(text, when):
    Path("game.py").write_text(text)
    os.utime("game.py", (when, when))


@pytest.fixture(autouse=True)
def game(in_an_empty_folder):
    save(REFUSES, 1)
    yield
    while methods.admitted():
        methods.admitted().popitem()[1].close()


def test_every_command_takes_it():
    assert answer("run", WALL, "--method", "game.py:move")["frames"][-1]["faults"][0]["size"] == pytest.approx(0.3)
    compared = answer("compare", WALL, "--method", "game.py:move", "--method", "stop")["methods"]
    assert compared["game.py:move"]["faults"] == compared["stop"]["faults"]
    assert "gap" in answer("probe", WALL, "--method", "game.py:move", "--max-speed", 4)["faults"]
    Path("shots.toml").write_text('[[shot]]\nname = "mine"\nscene = "box-response"\nmethod = "game.py:move"')
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    assert "updated" in hitbench("shots", "update", "../shots.toml").stdout


@pytest.mark.parametrize(("kind", "body"), [("crash", "1 / 0"), ("hang", "while True: pass")])
def test_a_crash_or_a_hang_is_a_fault_and_the_run_goes_on(kind, body):
    save(f"def move(rect, step, solids):\n    if rect.x > 0:\n        {body}\n    rect.move_ip(step)\n", 2)
    result = run(WALL, "game.py:move", 6)
    assert result.faults == {kind: 5} and "game.py" in result.frames[-1].faults[0].detail


def test_saving_replays_the_same_input_and_a_syntax_error_keeps_the_old_code():
    bench = Bench(Options.of("game.py:move").open(WALL), Path())

    def play():
        for _ in range(40):
            bench.advance(1.0001 / 60)
        return bench.now.lanes[0].tally, bench.now.settings.speed

    bench.advance(2.5 / 60)
    keys.press(bench, "=")
    assert play()[0].keys() == {"gap"}
    save("def move(:", 2)
    assert play()[0].keys() == {"gap"} and "SyntaxError" in methods.admitted()["game.py:move"].problem
    save(CLAMPS, 3)
    assert play() == ({}, 48) and bench.now.frame.position.x == pytest.approx(4.5)

    Path("run.jsonl").write_text(bench.session.text_up_to_now())
    assert "--method" in refusal("run", "run.jsonl")
    assert answer("run", "run.jsonl", "--method", "game.py:move")["faults"] == {}


def test_saving_makes_the_map_of_faults_anew():
    bench = Bench(Options.of("game.py:move").open(WALL), Path())
    prober = Prober(bench)
    prober.shows_map = True
    prober.work()
    of_the_old_code = prober.probe
    save(CLAMPS, 2)
    bench.advance(0.0)
    prober.work()
    assert prober.probe is not of_the_old_code


def test_a_file_cannot_admit_code():
    Path("scene.toml").write_text('preset = "jump"\nmethod = "game.py:move"')
    with pytest.raises(InputError, match="cannot make code run"):
        run("scene.toml")
