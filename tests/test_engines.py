"""The movers in examples/engines, against the real engines. Godot's are tested by godot/run.py."""

import os
import shlex
import shutil
import subprocess
from collections import Counter

import pytest

from hitbench.scenes.movers.conversation import Conversation
from hitbench.scenes.movers.program import Command
from hitbench.scenes.playback.options import Options
from hitbench.scenes.playback.running import frames_of
from hitbench.scenes.referee import Allow
from hitbench.scenes.search.check import examination
from hitbench.scenes.search.check.courses import COURSES
from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.search.check.stock import stock_moves
from support.cli import ROOT

ENGINES = ROOT / "examples" / "engines"
needs_node = pytest.mark.skipif(
    not (ENGINES / "node_modules").exists() and not os.environ.get("CI"), reason="needs npm install in examples/engines"
)


def node(name):
    return shlex.join(["node", str(ENGINES / name)])


def played(command, scene, frames):
    with Command(command) as program:
        script = Options.of(Conversation(program).mover(program.name)).open(scene)
        return list(frames_of(script, frames))


def checked(monkeypatch, command, size, *places):
    """The kinds that `check` finds in some of its situations and courses."""
    monkeypatch.setattr(examination, "COURSES", [course for course in COURSES if course.name in places])
    monkeypatch.setattr(
        examination,
        "stock_moves",
        lambda fit: {name: each for name, each in stock_moves(fit).items() if name in places},
    )
    with Command(command) as program:
        body = examination.Examination(program, Fit(size, 6 * max(size), is_3d=True, speeds=4), Allow(), False, None)
        for part in body.parts():
            part()
    assert {*body.situations, *body.courses} == set(places)
    return {(where, sighting.fault.kind) for where, sighting in body.sightings}


@needs_node
@pytest.mark.parametrize(
    ("mover", "size", "place", "kind"),
    [
        ("rapier.mjs", (0.6, 1.8), "a long walk on one floor", "stick"),
        ("rapier2d.mjs", (1, 1), "wall or ceiling, at a slant", "stick"),
        ("phaser.mjs", (12, 14), "pressing on a wall while falling", "hover"),
    ],
)
def test_check_finds_the_known_faults(monkeypatch, mover, size, place, kind):
    assert (place, kind) in checked(monkeypatch, node(mover), size, place)


@needs_node
def test_check_is_fair_to_jolts_padding_and_rounded_edges(monkeypatch):
    corners = ("outer corner", "grazing a corner", "hole of the body's size", "far from the origin")
    courses = ("stairs up", "stairs down", "riding a platform", "seams in a floor or wall")
    assert checked(monkeypatch, node("jolt.mjs"), (0.6, 1.8), *corners, *courses) == {(courses[-1], "snag")}


@needs_node
@pytest.mark.parametrize(
    ("mover", "scene", "kind", "least"),
    [
        ("rapier.mjs", "long-walk", "stick", 3),
        ("rapier2d.mjs", "wall-slide", "stick", 100),
        ("phaser.mjs", "tiled-wall", "hover", 90),
    ],
)
def test_the_example_scenes_show_them(mover, scene, kind, least):
    frames = played(node(mover), ENGINES / f"scenes/{scene}.toml", 120)
    assert Counter(fault.kind for frame in frames for fault in frame.faults)[kind] >= least


@needs_node
def test_jolt_walks_the_whole_character_course():
    """Steps, a slope, a ferry that rests, and a jump through a one-way platform."""
    frames = played(node("jolt.mjs"), "character", 600)
    assert frames[-1].position == pytest.approx((33.6, 3.5, 0), abs=0.03)
    assert not any(frame.faults for frame in frames)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_template(monkeypatch):
    subprocess.run(["cc", "-std=c99", ENGINES / "mover.c", "-o", "mover", "-lm"], check=True)
    assert not checked(monkeypatch, "./mover", (1, 1), "scattered tiles", "thin wall", "jumping into a ceiling")
