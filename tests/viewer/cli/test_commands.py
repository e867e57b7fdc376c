import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from hitbench.collision.response import METHODS
from hitbench.scenes.presets import built_in
from support.cli import ROOT, answer, hitbench, refusal

WALL = ROOT / "examples/scenes/thick-wall.toml"


def test_list():
    listed = answer("list")
    assert [method["name"] for method in listed["methods"]] == list(METHODS)
    assert all(preset["name"] in hitbench("list").stdout for preset in listed["presets"][:1])
    assert "neighbors" in hitbench("list", "spatial-split").stdout


def test_run_measures_the_gap():
    result = answer("run", WALL, "--speed", 120, "--frames", 5)
    assert [frame["position"][0] for frame in result["frames"]] == [2, 4, 4, 4, 4]
    assert result["frames"][-1]["faults"][0]["size"] == 0.5 and result["faults"] == {"gap": 3}
    assert "gap once (3 frames), first on frame 3" in hitbench("run", WALL, "--speed", 120, "--frames", 5).stdout


def test_compare_methods_and_frame_rates():
    methods = answer("compare", WALL, "--frames", 20)["methods"]
    assert methods["stop"]["faults"] == {"gap": 13} and methods["swept-box"] == {
        "faults": {},
        "episodes": {},
        "position": [4.5, 0, 0],
        "highest": 0,
    }
    rates = answer("compare", "jump", "--fps", 60, "--fps", 12, "--frames", 50)["methods"]
    assert {name: round(run["highest"], 2) for name, run in rates.items()} == {
        "push-axes at 60 fps": 67.5,
        "push-axes at 12 fps": 60.5,
    }


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("run box-responce", "Did you mean 'box-response'?"),
        ("run jump --method push-axis", "Did you mean 'push-axes'?"),
        ("run jump --speed nan", "speed must be"),
        ("run jump --fps 0", "fps must be"),
        ("run jump --frames 1000001", "limit of 1,000,000"),
        ("run jump --allow gpa", "Did you mean 'gap'?"),
        ("run spatial-split --set cout=5", "Did you mean 'count'?"),
        ("run spatial-split --set count=10000001", "limit of 10,000,000"),
        ("run spatial-split --set count=100000 --method brute", "limit is 2,000,000,000"),
        ("run spatial-split --set cells=5", "1, 4, 16"),
        ("run spatial-split --set cells", "NAME=VALUE"),
        ("run absent.toml", "absent.toml: cannot read it"),
        ("run jump --sped 3", "--speed"),
        ("shot jump --size 8193x10", "limit of 8,192"),
        ("shot jump -o a.jpg", ".png"),
        ("shot jump --clip 9:3", "clip must be"),
        ("shot jump --camera 30,10,0", "zoom above 0"),
        ("shot jump --hide hint", "Did you mean 'hints'?"),
        ("shot jump -o /dev/null/a.png", "cannot write"),
        ("view jump", "no display"),
        ("box-responce --speed 3", "Try: hitbench view box-response --speed 3"),
        ("cave.tmx", "Try: hitbench view cave.tmx"),
        ("game.py:move", "Try: hitbench check game.py:move"),
        ("veiw jump", "Did you mean 'view'?"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, said):
    assert said in refusal(*arguments.split())
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "unwanted"), [("--help", "hitbench.scenes"), ("list", "numpy"), ("run jump", "OpenGL")]
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    imported = hitbench(*arguments.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported and f" {unwanted}" not in imported and "pyglet" not in imported


def test_one_picture_of_a_crowd_does_not_wait_for_the_compiler():
    for name in ("spatial-split", "kd-tree"):
        imported = hitbench("shot", name, "--size", "160x90", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert " numpy" in imported and " numba" not in imported


def test_without_a_display_every_preset_is_drawn_on_one_sheet():
    assert "presets.png" in hitbench(env={"DISPLAY": ":9999"}).stdout
    width, height = Image.open("hitbench-report/presets.png").size
    assert (width // 800) * (height // 450) >= len(built_in())


def test_without_opengl_it_says_what_to_install():
    assert "apt install" in refusal("shot", "jump", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "/nowhere.json"})


@pytest.mark.parametrize("name", ["clip.gif", "clip.png"])
def test_a_clip_plays_at_the_scenes_own_speed(name):
    hitbench("shot", "jump", "--clip", "12:72", "--size", "160x90", "-o", name)
    clip, milliseconds = Image.open(name), 0
    for frame in range(clip.n_frames):
        clip.seek(frame)
        milliseconds += clip.info["duration"]
    assert clip.n_frames > 20 and milliseconds == pytest.approx(1000, abs=50)


def test_a_users_preset_may_print_and_is_blamed_for_its_errors():
    source = (ROOT / "examples/pinball.py").read_text()
    Path("mine.py").write_text(source.replace("        walls =", "        print('hello')\n        walls ="))
    assert len(answer("run", "mine.py", "--frames", 3)["frames"]) == 3
    Path("mine.py").write_text(source.replace("0.4)\n", "-1)\n"))
    assert "mine.py: line 19: ValueError: radius" in refusal("run", "mine.py")


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [
        init.parent.relative_to(ROOT)
        for top in ("collision", "scenes", "viewer")
        for init in (ROOT / top).rglob("__init__.py")
    ]
    assert sorted(listed) == sorted(".".join(["hitbench", *folder.parts]) for folder in folders)


def test_a_games_own_collision_module_does_not_get_in_the_way():
    Path("collision.py").write_text("raise SystemExit('the wrong one')")
    assert subprocess.run([sys.executable, "-c", "import hitbench.scenes"]).returncode == 0
