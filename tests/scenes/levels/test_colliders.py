"""The colliders of a glTF file, and its unit."""

import base64
import json
import math
from pathlib import Path

import numpy as np
import pytest
import trimesh

from hitbench.collision import Capsule, Obb, Sphere
from hitbench.scenes import InputError, run
from hitbench.scenes.levels import LevelOptions, read_level
from support.cli import answer

PYRAMID = [(0, 0, 0), (3, 0, 0), (0, 0, 2), (3, 0, 2), (0, 1, 0), (1, 0.1, 1)]  # as two triangles; the last is inside
BOX = {"type": "box", "box": {"size": [2, 4, 6]}}


def body(name="", **parts):
    return {"name": name, "extensions": {"OMI_physics_body": parts}}


def load(shapes, nodes, corners=PYRAMID, extensions=None, **options):
    data = np.array(corners, "<f4").tobytes()
    document = {
        "asset": {"version": "2.0"},
        "extensions": extensions or {"OMI_physics_shape": {"shapes": shapes}},
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(corners)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(data).decode()}],
    }
    Path("a.gltf").write_text(json.dumps(document))
    return read_level(Path("a.gltf"), LevelOptions(**options))


def one(kind, sizes, options=None, **transform):
    return load([{"type": kind, kind: sizes}], [body("It", collider={"shape": 0}) | transform], **options or {})


def turn(degrees):
    return [0, math.sin(math.radians(degrees / 2)), 0, math.cos(math.radians(degrees / 2))]


def test_a_box_stays_a_box():
    upright = one("box", BOX["box"], translation=[10, 0, 0], rotation=np.float32(turn(90)).tolist(), scale=[1, -2, 1])
    assert upright.boxes == pytest.approx(np.array([[(7, -4, -1), (13, 4, 1)]]))
    assert answer("info", "a.gltf")["area"] == pytest.approx(2 * (48 + 16 + 12))
    [turned] = one("box", BOX["box"], {"scale": 2}, rotation=turn(30)).others
    assert isinstance(turned, Obb) and turned.half == pytest.approx((2, 4, 6))
    assert turned.axes[0] == pytest.approx((math.sqrt(3) / 2, 0, -0.5))


@pytest.mark.parametrize("sizes", [{"radius": 1, "height": 6}, {"radiusTop": 1, "radiusBottom": 1, "height": 4}])
def test_a_capsule_is_measured_as_its_version_of_the_extension_says(sizes):
    assert one("capsule", sizes).others == [Capsule((0, -2, 0), (0, 2, 0), 1)]


def test_a_sphere_in_a_level_with_z_up():
    assert one("sphere", {}, {"up": "z"}, translation=[0, 0, 5], scale=[2, 2, 2]).others == [Sphere((0, 5, 0), 1)]


@pytest.mark.parametrize(
    ("kind", "sizes", "transform", "volume"),
    [
        ("cylinder", {"radius": 1, "height": 3}, {}, 3 * math.pi),
        ("cylinder", {"radiusBottom": 1, "radiusTop": 0, "height": 3}, {}, math.pi),
        ("sphere", {"radius": 1}, {"scale": [1, 2, 3]}, 8 * math.pi),
        ("capsule", {"radiusBottom": 1, "radiusTop": 0, "height": 2}, {}, 1.5 * math.pi),
        ("box", {}, {"matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, 1),
        ("convex", {"mesh": 0}, {}, 2),
    ],
)
def test_other_shapes_become_closed_surfaces(kind, sizes, transform, volume):
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(one(kind, sizes, **transform).triangles))
    assert mesh.is_watertight and mesh.volume == pytest.approx(volume, rel=0.025)


def test_a_trimesh_is_taken_as_it_is():
    level = one("trimesh", {"mesh": 0})
    assert level.triangles.reshape(-1, 3) == pytest.approx(np.array(PYRAMID)) and not level.skipped


@pytest.mark.parametrize(
    ("parent", "child", "reason"),
    [
        (body(motion={"type": "static"}), {"collider": {"shape": 0}}, "it is a collider"),
        (body("Lift", motion={"type": "kinematic"}), {"collider": {"shape": 0}}, "it is a collider"),
        (body("Player", motion={"type": "kinematic"}), {"collider": {"shape": 0}}, "it is a character"),
        (body(motion={"type": "dynamic"}), {"collider": {"shape": 0}}, "it is a dynamic body"),
        (body(trigger={"nodes": [1]}), {"trigger": {"shape": 0}}, "it is a trigger"),
        (body(motion={"type": "static"}), {"trigger": {"shape": 0}}, "it is a trigger"),
    ],
)
def test_only_what_holds_still_is_solid_and_then_its_picture_is_not(parent, child, reason):
    level = load([BOX], [parent | {"children": [1]}, body("CollisionShape3D", **child), {"mesh": 0}])
    assert level.layers[0].reason == reason
    assert (len(level.boxes), len(level.triangles)) == ((1, 0) if reason == "it is a collider" else (0, 2))


@pytest.mark.parametrize(
    ("extension", "key", "shape"),
    [("OMI_physics_shape", "shape", BOX), ("OMI_collider", "collider", {"type": "box", "size": [2, 4, 6]})],
)
def test_the_older_forms(extension, key, shape):
    uses = [{"extensions": {extension: {key: index}}} for index in (0, 0, 1)]
    nodes = [body(type="static") | {"children": [2, 4]}, body(type="trigger") | {"children": [3]}, *uses]
    level = load([], nodes, extensions={extension: {f"{key}s": [shape, shape | {"isTrigger": True}]}})
    assert level.boxes.tolist() == [[[-1, -2, -3], [1, 2, 3]]]


def test_one_way_colliders():
    assert one("box", {}, {"one_way": "it"}).boxes_one_way.tolist() == [True]
    assert one("box", {}, {"one_way": "it"}, rotation=turn(30)).triangles_one_way.tolist() == [True] * 12


def test_a_body_stands_on_a_collider():
    one("box", {"size": [3000, 2, 3000]})
    assert run("a.gltf", frames=30, speed=0).frames[-1].position[1] == pytest.approx(1 + 1.7 / 2, abs=0.02)


@pytest.mark.parametrize(("width", "warns"), [(0.1, True), (3, False), (5000, False)])
def test_a_gltf_is_in_meters(width, warns):
    level = load([], [{"mesh": 0}], [(0, 0, 0), (width, 0, 0), (0, 0, width)])
    assert (level.unit, bool(level.warnings)) == (1, warns)


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ([], "shape index 0 is out of range"),
        ([{"type": "cube"}], "shape 0: unknown type 'cube'"),
        ([{"type": "convex"}], "no mesh"),
        ([{"type": "sphere", "sphere": {"radius": -1}}], "radius"),
    ],
)
def test_refusals(shapes, cause):
    with pytest.raises(InputError, match=f"a.gltf: node 'It': .*{cause}"):
        load(shapes, [body("It", collider={"shape": 0})])
