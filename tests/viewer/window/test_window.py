"""The real window under Xvfb, with real key presses."""

import json
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hitbench.scenes import run
from hitbench.scenes.palette import GOOD
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets import built_in
from support.cli import ROOT, answer
from support.real_window import until


def test_each_press_widens_the_gap_until_the_box_tunnels(window):
    bench, gaps = window(), []
    bench.titled("hitbench - box-response - stop - speed 18")
    for speed in (18, 24, 36, 48, 72, 96):
        first = until(
            lambda speed=speed: next((f for f in bench.frames() if f["speed"] == speed and f["fault"]), None), "a fault"
        )
        gaps.append(first)
        bench.keys("equal")
    assert [fault["fault"] for fault in gaps] == ["gap"] * 5 + ["tunnel"]
    assert (np.diff([fault["size"] for fault in gaps[:5]]) > 0.05).all()
    bench.quit()


def test_real_key_presses_replay_to_identical_numbers(window):
    bench = window("view", "jump", "--record", "run.jsonl")
    for words in (
        "keydown Right",
        "key space",
        "key equal",
        "keyup Right",
        "key m",
        "keydown a",
        "key Prior",
        "key bracketright",
        "key x",
    ):
        bench.x(*words.split())
        bench.wait(6)
    bench.quit()
    lived, replayed = bench.frames(), answer("run", "run.jsonl")["frames"]
    assert [frame["position"] for frame in replayed] == [frame["position"] for frame in lived]
    assert {json.loads(line).get("event") for line in Path("run.jsonl").read_text().splitlines()} >= {
        "steer",
        "press",
        "set",
        "open",
    }


def test_a_kill_loses_less_than_a_second(window):
    bench = window("view", "box-box", "--record", "run.jsonl")
    bench.wait(200)
    bench.process.kill()
    bench.process.wait()
    with pytest.warns(UserWarning, match="cut short"):
        assert len(run("run.jsonl").frames) >= len(bench.frames()) - 60


def test_a_screenshot_reopens_its_moment(window):
    bench = window("view", "box-response")
    bench.keys("equal", "x")
    bench.wait(25)
    bench.keys("p", "F12")
    [picture] = until(lambda: list(Path("hitbench-report").glob("*.png")), "the picture")
    last, place = bench.frames()[-1], bench.body_on_screen()
    left, top, right, bottom = bench.place("stage")
    bench.quit()
    script = open_script(picture)
    assert list(script.at(script.length).frame.position) == last["position"]
    assert Image.open(picture).size == (right - left, bottom - top)

    again = window("view", picture)
    again.titled("speed 24")
    assert until(again.body_on_screen, "the body") == pytest.approx(place, abs=1)
    assert again.frames()[-1] == last


def test_the_mouse_drags_the_body_orbits_and_works_the_panel(window):
    bench = window("view", "box-response", "--speed", 48, "--frame", 30)
    x, y = until(bench.body_on_screen, "the body")
    bench.drag((x, y), (x - 100, y - 100), (x - 200, y - 150))
    until(lambda: bench.body_on_screen() == pytest.approx((x - 200, y - 150), abs=6), "the body to follow")
    bench.drag(*(bench.point("stage", *place) for place in ((0.7, 0.2), (0.6, 0.3), (0.5, 0.4))))
    until(lambda: bench.body_on_screen() != pytest.approx((x - 200, y - 150), abs=20), "the camera to turn")
    bench.keys("Home")
    until(lambda: bench.body_on_screen() == pytest.approx((x - 200, y - 150), abs=6), "the camera to return")
    bench.drag(bench.point("speed"), bench.point("speed", across=1.1))
    bench.titled("speed 6000")
    bench.drag(bench.point("scrub", across=0.02), bench.point("scrub", across=-0.01))  # to the beginning
    bench.titled("speed 48")


def test_a_levels_layers_its_referee_and_every_button_are_in_reach(window):
    bench = window(
        "view", ROOT / "examples/levels/cave.tmx", "--size", "640x600", "--frame", 5, "--record", "run.jsonl"
    )
    green = np.multiply(GOOD[:3], 255)
    until(lambda: (abs(bench.screen(bench.place("referee")) - green) < 20).all(axis=2).any(), "'No faults', in green")
    bench.click(next(name for name in bench.layout()["places"] if name.startswith("Planks")))
    until(lambda: '"solid"' in Path("run.jsonl").read_text().partition('"set"')[2], "a layer to be switched")
    bench.click("More")
    bench.click("Stop recording")
    until(lambda: '"end":true' in Path("run.jsonl").read_text(), "the recording to end")


def test_no_key_crashes_the_window_at_any_size(window):
    bench, rng = window("view", "box-box"), random.Random(4)
    names = [*"qezxmcporth7", "Left", "Right", "Up", "Down", "space", "minus", "equal", "KP_Add", "Next", "period"]
    names += ["Home", "Tab", "F5", "F12", "semicolon"]
    for number, name in enumerate(built_in()):
        bench.titled(f"hitbench - {name} - ")
        bench.x("windowsize", bench.id, *[(1280, 720), (500, 340), (700, 880)][number % 3])
        bench.keys(*rng.sample(names, 14), "bracketright")
    bench.titled("hitbench - box-box - ")
    bench.keys("p", *["comma"] * 30, "n", "o", "r")  # these may go back into an earlier preset
    bench.keys("p", "h", "h", "o")
    bench.titled("hitbench - ")


def test_the_first_compilation_does_not_freeze_the_window(window, tmp_path):
    bench = window("view", "kd-tree", env={"NUMBA_CACHE_DIR": str(tmp_path / "cold")})
    bench.keys("equal")
    bench.titled("speed 9")
    assert len(list(tmp_path.rglob("*.nbi"))) < 5, "it answered only once everything was compiled"
    until(lambda: ((bench.screen(bench.place("stage")) == (250, 168, 64)).all(axis=2)).sum() > 500, "the points")


def test_a_high_density_screen_gets_twice_the_pixels(window):
    arguments = "view", "box-response", "--frame", 30, "--size", "700x440"
    plain = window(*arguments)
    x, y = until(plain.body_on_screen, "the body")
    plain.quit()
    subprocess.run(
        ["xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"],
        env=plain.env,
        check=True,
    )
    dense = window(*arguments)
    # Letters are spaced more finely there, so the hint may wrap differently and shift the scene by half a line.
    place = until(dense.body_on_screen, "the body")
    assert place == pytest.approx((2 * x, 2 * y), abs=12)
    x, y = place[0] // 2, place[1] // 2
    dense.drag((2 * x, 2 * y), (2 * x - 50, 2 * y - 50), (2 * x - 200, 2 * y - 200))
    until(lambda: dense.body_on_screen() == pytest.approx((2 * x - 200, 2 * y - 200), abs=12), "the body to follow")
