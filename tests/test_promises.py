"""Programs written against a release keep working, and what it stored keeps opening.

Each folder in tests/released was made by that release, through record_release.py. Never edit one.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import surface
from support.cli import COMMAND, ROOT, answer


@pytest.fixture(autouse=True, params=sorted((ROOT / "tests/released").glob("*/")), ids=lambda folder: folder.name)
def release(request, in_an_empty_folder):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def recorded(name):
    return json.loads(Path(f"{name}.json").read_text()).items()


def statuses(verb, status=0):
    return {shot["name"]: shot["status"] for shot in answer("shots", verb, "shots.toml", status=status)["shots"]}


def test_public_names_take_the_same_arguments():
    broken = {}
    for name, old in recorded("names"):
        try:
            new = surface.arguments(surface.look_up(name))
        except (ImportError, AttributeError):
            broken[name] = "is gone"
            continue
        if old and not (new and surface.accepts_every_call(new, old)):
            broken[name] = f"took {old}, and now takes {new}"
    assert broken == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("(a, b=0, d=0, *, c=0, **more)", True),
        ("(a=0, b=0, c=0, **more)", True),
        ("(b, a=0, *, c=0, **more)", False),
        ("(a, d=0, b=0, *, c=0, **more)", False),
        ("(a, b, *, c=0, **more)", False),
        ("(a, *, b=0, c=0, **more)", False),
        ("(a, /, b=0, *, c=0, **more)", False),
        ("(a, b=0, *, c=0, d, **more)", False),
        ("(a, b=0, *, c=0)", False),
    ],
)
def test_a_change_of_arguments_is_noticed(new, fits):
    assert surface.accepts_every_call(new, "(a, b=0, *, c=0, **more)") == fits


def test_commands_take_the_same_flags():
    for command, flags in recorded("flags"):
        for flag in set(flags) - set(surface.flags(command)):  # it may have left the help, and still be understood
            words = [*COMMAND, *command.split(), flag, "--help", "--help"]
            done = subprocess.run(words, capture_output=True, text=True, timeout=120)
            assert done.returncode == 0, f"{command} {flag}: {done.stderr}"


def test_scenes_presets_recordings_and_pictures_play_as_they_did():
    for run, old in recorded("runs"):
        assert surface.ending(run) == old | {"position": pytest.approx(old["position"], abs=1e-9)}, run


def test_traces_are_judged_as_they_were():
    for trace, faults in recorded("traces"):
        assert surface.judged(trace) == faults, trace


def test_baselines_pass_and_still_catch_a_change():
    assert set(statuses("check").values()) == {"passed"}
    Path("buggy.py").write_text("def move(rect, movement, solids):\n    return rect.move(movement)\n")
    assert statuses("check", 1) == {"own-code": "failed", "comparison": "passed", "own-preset": "passed"}


def test_a_generated_test_fails_until_the_bug_is_cured():
    def run_it():
        words = [sys.executable, "-m", "pytest", "-q", "gap-test.py"]
        return subprocess.run(words, capture_output=True, text=True).stdout

    assert "AssertionError: gap" in run_it()
    shutil.copy(ROOT / "examples/own_code/per_axis.py", "buggy.py")
    assert "1 passed" in run_it()
