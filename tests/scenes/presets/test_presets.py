import itertools
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import cKDTree

from hitbench.collision.response import METHODS
from hitbench.scenes import BodyPreset, InputError, compare, run
from hitbench.scenes.model.aim import next_speed
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets import built_in
from hitbench.scenes.presets.swarm.search import count_tests, search
from support.cli import ROOT

WITH_A_BODY = [name for name, preset in built_in().items() if isinstance(preset, BodyPreset)]


@pytest.mark.parametrize("name", built_in())
def test_a_preset_opens_moving_and_repeats_bit_for_bit(name):
    frames = run(name, frames=30).frames
    assert frames == run(name, frames=30).frames
    assert frames[0].position != frames[2].position or name == "moving-platform"
    assert built_in()[name].hint and built_in()[name].summary


def test_each_faster_speed_widens_the_gap_until_the_box_goes_through():
    speed, gaps = built_in()["box-response"].speed, []
    while not (result := run("box-response", frames=45, speed=speed)).faults["tunnel"]:
        gaps.append(result.frames[-1].faults[0].size)
        assert gaps[-1] == pytest.approx(speed / 60, rel=0.03)
        speed = next_speed(speed, faster=True)
    assert 3 <= len(gaps) <= 6 and gaps == sorted(gaps)


@pytest.mark.parametrize(
    ("name", "settings", "kinds"),
    [
        ("box-response", {"direction": 15}, {"stick"}),
        ("box-response", {"direction": -15, "method": "push-both"}, {"fling"}),
        ("box-response", {"method": "push-axes"}, set()),
        ("sphere-sphere", {}, {"tunnel"}),
        ("sphere-sphere", {"speed": 3}, set()),
        ("seams", {}, {"snag"}),
        ("seams", {"method": "swept-box"}, set()),
        ("slopes", {}, {"stick"}),
        ("ledges", {}, {"jitter", "windup"}),
        ("ledges", {"method": "push-axes"}, set()),
        ("sub-pixel", {}, {"drift"}),
        ("sub-pixel", {"method": "push-axes"}, set()),
        ("crease", {}, {"sink"}),
        ("moving-platform", {}, {"fling"}),
        ("character", {}, set()),
    ],
)
def test_a_preset_shows_what_its_hint_says(name, settings, kinds):
    frames = 1 if settings.get("method") == "push-both" else 60
    assert set(run(name, frames=frames, **settings).faults) == kinds


@pytest.mark.parametrize("name", WITH_A_BODY)
def test_exact_has_no_fault_in_any_preset(name):
    assert not run(name, "exact", 120).faults
    assert all(f.stats["crushed"] for f in run(name, "exact", 20, speed=600, direction=-20).frames if f.faults)


@pytest.mark.parametrize("name", WITH_A_BODY)
def test_every_method_runs_and_draws_in_every_preset(name):
    for method in METHODS:
        assert open_script(name).with_settings({"method": method, "speed": 50}).at(8).drawings()[0].filled


def test_a_jump_is_lower_at_fewer_frames_a_second():
    """Stepping velocity first loses half a frame of the launch speed."""
    for fps in (12, 60):
        top = max(frame.position.y for frame in run("jump", frames=fps, fps=fps).frames)
        assert top - 8 == pytest.approx(210**2 / 720 - 210 / fps / 2)


def test_the_segment_lands_where_the_sphere_falls_through():
    fast, slow = (run("segment-triangle", frames=50, drop=drop).frames[-1].stats for drop in (72, 6))
    assert fast["grounded"] and fast["sphere_y"] < -2 < slow["sphere_y"]


def test_only_an_edge_axis_parts_the_boxes_at_first():
    stats = [frame.stats for frame in run("obb-obb", frames=150).frames]
    assert stats[44]["separating"] == ["A.x × B.z"]
    assert stats[-1]["overlap"] and not stats[-1]["separating"]


def test_the_logs_sphere_rests_then_meets_an_edge_and_a_corner():
    frames = run("block-grid", frames=300).frames
    assert (frames[59].position, frames[-1].position) == (pytest.approx((5, 60, 0)), pytest.approx((5, 14, 0)))
    assert {label.text for label in open_script("block-grid").at(790).drawings()[0].labels} >= {
        "corner",
        "edge",
        "face",
    }
    assert run("block-grid", "swept-faces", 500).faults["sink"]


@pytest.mark.parametrize(
    ("broadphase", "layout"),
    list(itertools.product(["brute", "grid", "kd-tree", "sweep-and-prune"], ["uniform", "clustered"])),
)
def test_every_search_finds_the_pairs_that_scipy_does(broadphase, layout):
    moment = open_script("spatial-split").with_settings({"method": broadphase, "layout": layout, "cells": 4096}).at(7)
    found = search(moment.state, moment.settings, boxes=False)
    assert set(map(tuple, found.pairs.tolist())) == cKDTree(found.low).query_pairs(found.reach)


@pytest.mark.parametrize("boxes", [False, True])
def test_the_tables_count_just_the_tests_that_a_search_makes(boxes):
    moment = open_script("spatial-split").at(7)
    choices = {"count": (0, 1, 30, 700), "layout": ("uniform", "clustered"), "cells": (1, 4, 64, 4096)}
    choices |= {"broadphase": ("brute", "grid"), "neighbors": (True, False)}
    for values in itertools.product(*choices.values()):
        settings = moment.settings | dict(zip(choices, values, strict=True))
        assert count_tests(moment.state, settings, boxes) == search(moment.state, settings, boxes).tests, values


def test_four_times_the_cells_is_a_quarter_of_the_tests_and_misses_pairs():
    stats = [run("spatial-split", frames=1, cells=cells, neighbors=False).frames[0].stats for cells in (1, 4, 16)]
    assert np.array([s["tests"] for s in stats]) == pytest.approx(499_500 / np.array([1, 4, 16]), rel=0.05)
    assert len({s["pairs"] + s["missed"] for s in stats}) == 1 and stats[-1]["missed"] > 0


def test_clusters_cost_the_grid_more_than_the_tree():
    uniform, clustered = (
        compare("kd-tree", ["grid", "kd-tree"], 1, layout=layout) for layout in ("uniform", "clustered")
    )
    growth = {
        name: clustered[name].frames[0].stats["tests"] / uniform[name].frames[0].stats["tests"] for name in uniform
    }
    assert growth["grid"] > 2 * growth["kd-tree"]


def test_compare_keeps_methods_that_share_a_name_or_have_none():
    halves = [lambda body, world, dt, part=part: METHODS["exact"].step(body, world, dt * part) for part in (1, 0.5)]
    runs = compare("box-response", [*halves, partial(METHODS["exact"].step), "stop", "stop"], 1)
    assert list(runs) == ["<lambda>", "<lambda> 2", "function", "stop"]
    assert runs["<lambda>"].frames[0].position.x > runs["<lambda> 2"].frames[0].position.x


def test_a_method_that_keeps_state_is_made_afresh():
    class Tiring:
        steps = 0

        def __call__(self, body, world, dt):
            self.steps += 1
            return METHODS["exact"].step(body, world, dt / self.steps)

    first, second = (run(ROOT / "examples/scenes/thick-wall.toml", Tiring, 2).frames[-1].position for _ in range(2))
    assert first == second == pytest.approx((0.9, 0, 0))


@pytest.mark.parametrize(
    ("text", "said"), [("x = (", "SyntaxError"), ("\nimport nowhere", "line 2: ModuleNotFoundError"), ("", "no preset")]
)
def test_a_broken_preset_file_is_explained(text, said):
    Path("mine.py").write_text(f"from hitbench.scenes import BodyPreset; {text}")
    with pytest.raises(InputError, match=f"mine.py: .*{said}"):
        run("mine.py")


def test_the_naive_platformer_walks_on_air_while_the_sound_one_falls():
    assert set(run("ledges", frames=200).faults) == {"jitter", "windup", "hover"}
    state = open_script("ledges").at(162).state
    assert state.motion.move.position.y == pytest.approx(0.5, abs=0.01) and not state.notes.motion.marks
    assert state.notes.motion.move.position.y + 5.4 < 0.3


@pytest.mark.parametrize(("speed", "gone"), [(96, [60, -120, 96, -96]), (36, [0, -60, 36, -36])])
def test_cutting_the_fraction_off_favors_left_and_carrying_it_does_not(speed, gone):
    state = open_script("sub-pixel").with_settings({"speed": speed}).at(60).state
    motions = [state.motion, *(runner.motion for runner in state.notes.others)]
    assert [motion.move.position.x - 400 for motion in motions] == pytest.approx(gone)
