"""The `hitbench_shot` fixture, in a user's own suite."""

import shutil

import pytest

from hitbench.viewer.shots.baseline import read_baseline, write_baseline
from support.cli import ROOT

TEST = "def test_{}(hitbench_shot):\n    hitbench_shot({}, size='160x90')\n"
MOVE = "def move(rect, movement, solids):\n    return {}\n"
STILL, MOVING = MOVE.format("rect"), MOVE.format("rect.move(movement)")


def write(pytester, files):
    for name, text in files.items():
        (pytester.path / name).parent.mkdir(parents=True, exist_ok=True)
        (pytester.path / name).write_text(text)


def test_the_whole_round(pytester):
    report = pytester.path / "hitbench-report/test_game.test_wall.html"
    pytester.makepyfile(test_game=TEST.format("wall", "'box-response', 30, speed=24"))
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*there is no baseline*", "*1 failed*"])
    pytester.runpytest_subprocess("--hitbench-update").assert_outcomes(passed=1)
    assert (pytester.path / "baselines/test_game.test_wall.png").exists()
    pytester.makepyfile(test_game=TEST.format("wall", "'box-response', 30, speed=48.0"))
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*the picture differs*the numbers part*", "*1 failed*"])
    assert report.exists()
    pytester.makepyfile(test_game=TEST.format("wall", "'box-response', 30, speed=24"))
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
    assert not report.exists()


def test_an_earlier_look_passes_and_says_that_it_will_be_renewed(pytester):
    pytester.makepyfile(test_game=TEST.format("wall", "'box-response', name='wall'"))
    pytester.runpytest_subprocess("--hitbench-update")
    drawn = read_baseline(path := pytester.path / "baselines/wall.png")
    write_baseline(path, drawn._replace(image=drawn.image.rotate(180), look=1))
    pytester.runpytest_subprocess("-n", "1").stdout.fnmatch_lines(["*--hitbench-update will renew*", "*1 passed*"])
    pytester.runpytest_subprocess("--hitbench-update").stdout.no_fnmatch_line("*will renew*")
    assert read_baseline(path) == drawn


@pytest.mark.parametrize("flags", [(), ("--hitbench-update",)])
def test_a_crash_shows_its_error_and_is_not_stored(pytester, flags):
    test = TEST.format("wall", "'box-response', method='game.py:move'")
    write(pytester, {"game.py": MOVE.format("rect.move(movment)"), "test_game.py": test})
    done = pytester.runpytest_subprocess(*flags)
    done.stdout.fnmatch_lines(["*frame 1 is a crash*", "*NameError*movment*", "*1 failed*"])
    done.stdout.no_fnmatch_line("*run pytest --hitbench-update*")
    assert not (pytester.path / "baselines").exists()


def test_code_is_found_beside_the_test_and_then_in_the_root(pytester):
    methods = {
        "root": "game.py:move",
        "module": "engine.physics:move",
        "beside": "both.py:move",
        "mixed": ["game.py:move", "both.py:move"],
    }
    tests = [TEST.format(name, f"'wall.toml', 1, name={name!r}, method={each!r}") for name, each in methods.items()]
    files = {"game.py": "from engine.physics import move", "engine/physics.py": MOVING, "both.py": MOVING}
    write(pytester, files | {"tests/both.py": STILL, "tests/test_game.py": "".join(tests), "pytest.ini": ""})
    shutil.copy(ROOT / "examples/scenes/thick-wall.toml", pytester.path / "tests/wall.toml")
    pytester.runpytest_subprocess("--hitbench-update").assert_outcomes(passed=4)

    def moved(name, key="position"):
        first, last = read_baseline(pytester.path / f"tests/baselines/{name}.png").numbers
        return last[key] != pytest.approx(first["position"])

    assert moved("root") and moved("module") and moved("mixed")
    assert not moved("beside") and not moved("mixed", "position 2")


def test_a_move_function_gives_the_same_baseline_as_its_name(pytester):
    shutil.copy(ROOT / "examples/own_code/per_axis.py", pytester.path)
    test = "import per_axis\n" + TEST.format("wall", "'box-response', method={}, form='move', rect='frect'")
    pytester.makepyfile(test_game=test.format("'per_axis.py:move'"))
    pytester.runpytest_subprocess("--hitbench-update").assert_outcomes(passed=1)
    pytester.makepyfile(test_game=test.format("per_axis.move"))
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.parametrize("flags", [(), ("-n", "2", "--dist", "loadfile")])
def test_two_shots_of_one_name_are_caught(pytester, flags):
    pytester.makepyfile(
        test_one=TEST.format("one", "'box-box', name='same'"), test_two=TEST.format("two", "'box-box', name='SAME'")
    )
    done = pytester.runpytest_subprocess("--hitbench-update", *flags)
    done.assert_outcomes(passed=1, failed=1)
    done.stdout.fnmatch_lines(["*duplicate name: * is already used by test_*.py::test_*"])
    assert len(list(pytester.path.glob("baselines/*"))) == 1


def test_a_passing_shot_leaves_the_report_of_its_namesake_in_another_folder(pytester):
    test = TEST.format("wall", "'box-box', name='same'")
    write(pytester, {"a/test_a.py": test, "b/test_b.py": test, "pytest.ini": ""})
    pytester.runpytest_subprocess("--hitbench-update", "b")
    pytester.runpytest_subprocess().assert_outcomes(passed=1, failed=1)
    assert (pytester.path / "hitbench-report/same.html").exists()


def test_the_plugin_loads_without_what_pytest_7_added(pytester):
    added = "Config", "Parser", "StashKey", "Stash", "TerminalReporter"
    plugin = f"import pytest\nfor name in {added}:\n    vars(pytest).pop(name, None)\n"
    pytester.runpython_c(plugin + "import hitbench.viewer.pytest_plugin\nprint('loaded')").stdout.fnmatch_lines(
        "loaded"
    )
