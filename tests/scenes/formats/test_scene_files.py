import json
import random
import subprocess
import tomllib
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Capsule, Obb, Segment, Sphere, Triangle, Vec3, turned_axes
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
        ('"box"', '"sphere"', "a sphere needs radius. This one has size"),
        ("[1, 1, 1]", "[1, -1, 1]", "body.size[1]"),
        ("[1, 1, 1]", "[1, 1]", "size"),
        ("[36, 0, 0]", "[nan, 0, 0]", "body.drive[0]"),
        ("[7, 0, 0]", "[7e9, 0, 0]", "limit"),
        ("[4, 6, 2]", "[4, 6, 2]\naxes = [[1, 0, 0], [1, 0, 0], [0, 0, 1]]", "box #1: axes"),
        ("format = 1", "format = 3", "format 3 is newer"),
        ("[1, 1, 1]", "[1, 0, 1]", "more than zero"),
        ("[[box]]", "[[triangle]]\npoints = [[0, 0, 0]]\n[[box]]", "triangle #1: a triangle has 3 points, not 1"),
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


@pytest.mark.parametrize("kind", [*random_shapes.KINDS, "point"])
def test_a_written_scene_reads_back_bit_for_bit(kind):
    rng = random.Random(2)

    def shape(kind, reach):
        lattice = rng.random() < 0.5
        return random_shapes.shape(rng, kind, random_shapes.vector(rng, reach, lattice), lattice=lattice)

    for number in range(60):
        position, velocity, drive, gravity, *motion = (random_shapes.vector(rng) for _ in range(6))
        solids = [Solid(shape(kind, 9), *motion, one_way=True), Solid(shape(kind, 0))]
        solids += [Solid(shape(other, 9)) for other in rng.choices(random_shapes.KINDS, k=4)]
        drive = [drive, None, (0, 0, 0)][number % 3]
        scene = Scene(shape(kind, number % 2), position, solids, velocity, drive, gravity, 0.3, 40.5, 7)
        file = SceneFile(scene, "swept-box", 59.94, "gap,skin=0.01")
        assert parse_scene(tomllib.loads(scene_text(file))) == file


ORIGIN = Vec3(0.0, 0.0, 0.0)
CUBE, BALL = Aabb.around(ORIGIN, (1, 1 / 3, 1)), Sphere(ORIGIN, 0.5)
TURNED, PILL = Obb(ORIGIN, (1, 1, 1), turned_axes((0, 0, 45))), Capsule.upright(ORIGIN, 0.3, 1.7)


@pytest.mark.parametrize(
    ("body", "solids", "format"),
    [
        (CUBE, [CUBE, TURNED, BALL, Sphere(ORIGIN, 0), Triangle((0, 0, 0), (1, 0, 0), (0, 0, 1))], 1),
        (PILL, [Solid(CUBE, Vec3(1, 0, 0), Vec3(0, 1, 0), one_way=True)], 1),
        (BALL, [], 1),
        (Sphere(ORIGIN, 0), [], 1),
        (TURNED, [], 2),
        (Capsule((-1, -1, 0), (1, 1, 0), 0.5), [], 2),
        (Segment((-1, 0, 0), (1, 0, 0)), [], 2),
        (CUBE, [PILL], 2),
        (CUBE, [Segment((0, 0, 0), (1, 0, 0))], 2),
        (CUBE, [Obb(ORIGIN, (1, 1, 1))], 2),
        (CUBE, [CUBE, BALL, CUBE], 2),
    ],
)
def test_a_scene_is_saved_in_the_oldest_format_that_holds_it_and_plays(body, solids, format):
    text = scene_text(SceneFile(Scene(body, (0, 5, 0), solids, velocity=(0, -6, 0))))
    assert tomllib.loads(text)["format"] == format
    assert run(saved(text), frames=10).frames[-1].position == pytest.approx((0, 4, 0))


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs a name for standard input")
def test_a_scene_may_come_through_a_pipe():
    done = subprocess.run([*COMMAND, "run", "/dev/stdin", "--json"], input=WALL, capture_output=True, text=True)
    assert json.loads(done.stdout)["frames"][-1]["position"] == pytest.approx([4.2, 0, 0])


def test_a_jump_is_saved_as_format_2_and_taken_when_it_is_due():
    floor, cube = Aabb((-5, -1, -2), (5, 0, 2)), Aabb.around((0, 0, 0), (1, 1, 1))
    text = scene_text(SceneFile(Scene(cube, (0, 0.5, 0), [floor], gravity=(0, -30, 0), jump=9, jump_after=0.5)))
    heights = [frame.position.y - 0.5 for frame in run(saved(text), "exact", 60).frames]
    assert tomllib.loads(text)["format"] == 2
    assert max(heights[:29]) < 1e-6 and max(heights) == pytest.approx(9**2 / (2 * 30), abs=0.01)
