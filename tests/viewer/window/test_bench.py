"""What the keys do, without a window."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from hitbench.scenes import run
from hitbench.scenes.playback.events import Set
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets import built_in
from hitbench.viewer.window import keys, saving
from hitbench.viewer.window.bench import Bench
from support.cli import ROOT

EVERY_KEY = [*keys.STEERING, *(key for bound in keys.BINDINGS for key in bound)]


def bench_of(scene, **settings):
    return Bench(open_script(scene).with_settings(settings), Path("out"))


def wait(bench, frames):
    for _ in range(frames):
        bench.advance(bench.now.settings.dt * 1.0001)


@pytest.mark.parametrize("name", built_in())
def test_no_key_in_any_order_breaks_the_bench(name):
    bench, rng = bench_of(name), random.Random(name)
    for _ in range(250):
        key = rng.choice(EVERY_KEY + ["=", "SPACE", "O"] * 4)
        if key not in "[]":
            keys.press(bench, key)
        wait(bench, 1)
        keys.release(bench, rng.choice(list(keys.STEERING)))
        assert len(bench.now.drawings()) == len(bench.now.lanes)
    bench.session.stop_recording()
    assert bench.title.startswith(f"hitbench - {name} - ")


def test_pause_step_and_slow_motion():
    bench = bench_of("jump")
    keys.press(bench, "T")
    wait(bench, 8)
    assert bench.now.number == 2
    for key in "POO,":
        keys.press(bench, key)
    wait(bench, 8)
    assert bench.now.number == 3


def test_it_pauses_where_a_fault_begins_if_asked():
    bench = bench_of(ROOT / "examples/scenes/thin-wall.toml")
    bench.pauses_on_fault = True
    wait(bench, 30)
    assert [fault.kind for fault in bench.now.frame.faults] == ["tunnel"]


def test_the_bench_goes_on_after_a_recording_that_breaks_off_in_an_error():
    script = replace(open_script("jump"), events=[Set("sped", 3, frame=4)], length=20)
    bench = Bench(script, Path("out"))
    wait(bench, 8)
    assert bench.paused and bench.now.number == 3 and "at frame 4" in bench.notice
    keys.press(bench, "P")
    wait(bench, 8)
    assert bench.now.number == 11 and "sped" not in bench.session.text_up_to_now()


def test_a_lost_body_comes_back():
    bench = bench_of(ROOT / "examples/scenes/thin-wall.toml")
    wait(bench, 200)
    assert bench.now.frame.position.x < 200 and bench.now.number == 200


def test_comparing_keeps_the_methods_in_step():
    bench = bench_of("box-response", speed=96)
    wait(bench, 9)
    keys.press(bench, "C")
    wait(bench, 9)
    assert bench.title == "hitbench - box-response - stop vs exact - speed 96"
    assert ["tunnel" in lane.tally for lane in bench.now.lanes] == [True, False]


@pytest.mark.parametrize(
    "name", ["jump", "crease", "moving-platform", "sphere-sphere", "segment-triangle", "character"]
)
def test_a_copied_frame_repeats_bit_for_bit(name):
    bench = bench_of(name)
    wait(bench, 38)
    saving.copy_frame(bench, Path("frame.toml").write_text)
    copied, lived = run("frame.toml", frames=1).frames[0], bench.now.frame
    assert (copied.position, copied.velocity, copied.faults) == (lived.position, lived.velocity, lived.faults)


def test_from_a_scene_that_is_not_listed_the_next_preset_follows_the_one_before():
    bench = bench_of("box-response")
    wait(bench, 3)
    bench.open(open_script(ROOT / "examples/scenes/thin-wall.toml").at(0).preset)
    wait(bench, 3)
    bench.next_preset(1)
    assert bench.now.preset.name == "seams"
