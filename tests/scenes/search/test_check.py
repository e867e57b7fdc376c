"""`check`: what it finds, what it lets pass, and what it leaves behind."""

import json
import re
import shlex
import shutil
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from hitbench.scenes import run
from hitbench.scenes.movers.live import UserMethod
from hitbench.scenes.movers.program import Function
from hitbench.scenes.movers.spec import Calling
from hitbench.scenes.search.check.checking import Request, check
from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.search.check.stock import stock_moves
from hitbench.scenes.search.check.tiles import is_tiled
from support.cli import ROOT, answer, hitbench, refusal

EXAMPLES = ROOT / "examples" / "own_code"


def shown_commands():
    """Each `$ hitbench` line of the guide that needs no window, with the lines shown after it."""
    guide = (ROOT / "docs" / "own-code.md").read_text(encoding="utf-8")
    return re.findall(r"^\$ hitbench ((?:check|judge) .*)\n((?:[^$`].*\n|\n)*)", guide, re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), shown_commands(), ids=[command for command, _ in shown_commands()])
def test_the_guide(command, shown):
    if "node" in command and not shutil.which("node"):
        pytest.skip("needs Node")
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    printed = hitbench(*shlex.split(command), status=0 if "No faults" in shown else 1).stdout
    printed, shown = (
        re.sub(r", in \d+ (situation|course).*", "", text) for text in (printed, shown)
    )  # the referee's to decide
    lines = [line for line in shown.splitlines() if line.strip(" .")]
    assert lines and [line for line in lines if line not in printed.replace("\\", "/")] == []


def test_each_fault_comes_with_a_case_that_shows_it_again(pytester):
    name = "it's <b>.py"
    Path(name).write_text(
        "def move(rect, by, solids):\n    print('moving')\n"
        "    return rect if rect.move(by).collidelist(solids) >= 0 else rect.move(by)\n"
    )
    report = answer("check", f"{name}:move", "--body-size", "10x6", "--max-speed", 7, "--allow", "snag,hover", status=1)
    assert list(report["faults"]) == ["gap", "stick", "tunnel"]
    assert report["faults"]["tunnel"]["from_speed"] == 7  # the body's height, and a wall of 1
    page = Path(report["report"]).read_text(encoding="utf-8")
    assert page.count("<svg") == 2 * 3 and "<b>" not in page

    with closing(UserMethod(f"{name}:move")) as method:
        for kind, fault in report["faults"].items():
            assert len(fault["example"]["solids"]) == 1 and fault["example"]["rect"] == [0, 0, 10, 6]
            assert json.loads(Path(fault["trace"]).read_text()) == fault["example"]
            assert run(fault["case"], method.mover, 1).faults == {kind: 1}
            assert not run(fault["case"], "exact", 1).faults

    tests = [fault["test"] for fault in report["faults"].values()]
    pytester.runpytest(*tests).assert_outcomes(failed=3)
    shutil.copy(EXAMPLES / "swept.py", name)
    pytester.runpytest(*tests).assert_outcomes(passed=3)


def test_the_run_goes_on_after_hangs_and_crashes():
    Path("game.py").write_text(
        "def move(rect, by, solids):\n    while by[0] < 0 and len(solids) > 2: pass\n"
        "    rect.x += by[0] * by[0] / by[0]\n    rect.y += by[1]\n"
    )
    start = partial(Function, "game.py:move", Calling(timeout=0.3))
    found = {
        kind: finding.example for kind, finding in check(start, Request(size=(16, 16), max_speed=1)).findings.items()
    }
    assert set(found) == {"sink", "hang", "crash"}
    assert "ZeroDivisionError" in found["crash"].fault.detail and not found["crash"].trial.scene.solids
    assert "line 2" in found["hang"].fault.detail and len(found["hang"].trial.scene.solids) == 3


def test_a_3d_step_is_tried_along_every_axis():
    Path("game.py").write_text(
        "from dataclasses import replace\nfrom hitbench.collision.response.collide_and_slide import swept_box\n"
        "def step(body, world, dt):\n"
        "    return swept_box(replace(body, velocity=body.velocity.with_axis(2, 0)), world, dt)\n"
    )
    found = check(partial(Function, "game.py:step"), Request(size=(1, 1), max_speed=1 / 16)).findings
    assert "drift" in found and all(finding.example.trial.launch.z for finding in found.values())


@pytest.mark.parametrize("fit", [Fit((14, 30), 9.5), Fit((0.8, 1.8), 2), Fit((12, 14), 20, 16, True)], ids=str)
def test_the_stock_fits_the_game(fit):
    stock = stock_moves(fit)
    trials = [trial for each in stock.values() for trial in each]
    assert all(stock.values()) and stock == stock_moves(fit)
    assert 0.95 * fit.max_speed <= max(trial.speed for trial in trials) <= fit.max_speed * (1 + 1e-9)
    assert {trial.rect[2:] for trial in trials} == {fit.size} and not any(trial.starts_inside for trial in trials)
    assert len({tuple((part > 0) - (part < 0) for part in trial.move) for trial in trials}) == 9
    assert all(part % 1 == 0 for trial in trials for part in trial.rect + trial.move) == fit.is_whole
    assert all(is_tiled(trial, 16) for trial in trials) == bool(fit.tile)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "game.py:move"),
        (["swept.py:move", "--body-size", "0x4"], "body size"),
        (["swept.py:move", "--max-speed", "nan"], "max speed"),
        (["swept.py:move", "--query", "obb-ob"], "Did you mean 'obb-obb'"),
        (["swept.py:move", "--query", "box-box"], "min_a, max_a, min_b, max_b"),
    ],
)
def test_bad_options(arguments, words):
    shutil.copy(EXAMPLES / "swept.py", ".")
    assert words in refusal("check", *arguments)


def test_a_hang_that_does_not_come_back_is_still_a_finding():
    Path("game.py").write_text(
        "calls = 0\ndef move(rect, by, solids):\n    global calls\n    calls += 1\n"
        "    while calls == 400: pass\n    rect.move_ip(by)\n"
    )
    start = partial(Function, "game.py:move", Calling(timeout=0.3))
    assert "hang" in check(start, Request(size=(16, 16), max_speed=1)).findings


def test_courses_that_are_too_fast_for_the_game_are_not_called_run():
    report = answer("check", f"{EXAMPLES}/swept.py:move", "--max-speed", 0.01)
    assert report["courses"] == [] and report["courses_skipped"]["standing"] == "a higher top speed"
