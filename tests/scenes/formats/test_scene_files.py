import json
import random
import subprocess
import tomllib
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Obb
from hitbench.collision.response import Solid
from hitbench.scenes import InputError, Scene, run
from hitbench.scenes.formats.scene_file import SceneFile, parse_scene, scene_text
from support import random_shapes
from support.cli import COMMAND, ROOT

WALL = (ROOT / "examples/scenes/thick-wall.toml").read_text()


def saved(text, name="scene.toml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("drive", "drvie", "body: unknown key 'drvie'. Did you mean 'drive'?"),
        ("center", "centre", "box #1: unknown key 'centre'. Did you mean 'center'?"),
        ("[[box]]", "[[boxes]]", "Did you mean 'box'?"),
        ('"stop"', '"stpo"', "Did you mean 'stop'?"),
        ('"stop"', '"segment"', "moves a point, but the body is a box"),
        ('"box"', '"sphere"', "a sphere needs a radius"),
        ("[1, 1, 1]", "[1, -1, 1]", "size #2"),
        ("[1, 1, 1]", "[1, 1]", "size"),
        ("[36, 0, 0]", "[nan, 0, 0]", "drive #1"),
        ("[7, 0, 0]", "[7e9, 0, 0]", "limit"),
        ("[4, 6, 2]", "[4, 6, 2]\naxes = [[1, 0, 0], [1, 0, 0], [0, 0, 1]]", "box #1: axes"),
        ("format = 1", "format = 2", "format 2 is newer"),
        ("format = 1", "fps = 0", "fps"),
        ("[body]", "[body", "line 5"),
    ],
)
def test_a_mistake_is_named(old, new, said):
    with pytest.raises(InputError) as refusal:
        run(saved(WALL.replace(old, new)))
    assert said in str(refusal.value)


def test_a_file_may_name_a_preset_but_never_code():
    assert run(saved('preset = "box-response"\nspeed = 96\n[set]\nfps = 60')).faults["tunnel"] > 0
    saved("open('ran', 'w')", "code.py")
    for text in (
        'preset = "code.py"',
        'preset = "jump"\nmethod = "code.py:move"',
        WALL.replace("stop", "code.py:move"),
    ):
        with pytest.raises(InputError, match=r"code\.py"):
            run(saved(text))
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("given", "velocity"),
    [
        ({}, (0, 3, 4)),
        ({"speed": 10}, (0, 6, 8)),
        ({"direction": 90}, (0, 5, 0)),
        ({"direction": 0, "heading": 90}, (0, 0, -5)),
    ],
)
@pytest.mark.parametrize("key", ["drive", "velocity"])
def test_speed_direction_and_heading_aim_the_body(key, given, velocity):
    name = saved(f'[body]\nshape = "point"\n{key} = [0, 3, 4]')
    assert run(name, frames=1, **given).frames[0].velocity == pytest.approx(velocity)


def test_a_written_scene_reads_back_bit_for_bit():
    rng = random.Random(2)
    kinds = ["aabb", "obb", "sphere", "triangle"] * 3
    solids = [
        Solid(random_shapes.shape(rng, k, random_shapes.vector(rng, 9)), random_shapes.vector(rng))
        for k in sorted(kinds)
    ]
    solids.append(Solid(Aabb((0, 0, 0), (0.1, 0.2, 0.3)), one_way=True))
    scene = Scene(
        Aabb.around((0, 0, 0), (0.7, 0.1, 0.3)),
        random_shapes.vector(rng),
        solids,
        (1e-7, 0, 2),
        (0, 0, 0),
        (0, -9.81, 0),
        0.3,
    )
    table = tomllib.loads(scene_text(SceneFile(scene, "swept-box", 59.94)))
    back = parse_scene(table)
    assert set(back.scene.solids) == set(solids) and any(isinstance(solid.shape, Obb) for solid in solids)
    assert (back.scene.body(back.scene.position, back.scene.velocity), back.scene.drive, back.fps) == (
        scene.body(scene.position, scene.velocity),
        scene.drive,
        59.94,
    )


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs a name for standard input")
def test_a_scene_may_come_through_a_pipe():
    done = subprocess.run([*COMMAND, "run", "/dev/stdin", "--json"], input=WALL, capture_output=True, text=True)
    assert json.loads(done.stdout)["frames"][-1]["position"] == pytest.approx([4.2, 0, 0])
