"""OBJ, STL and glTF."""

import base64
import json
import math
import struct
from pathlib import Path

import numpy as np
import pytest
import trimesh

from hitbench.scenes import InputError
from hitbench.scenes.levels import LevelOptions, read_level

CORNER = "v 0 0 0\nv 1 0 0\nv 0 2 3\n"
TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 2, 3]]
FACET = "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\nendloop\nendfacet\n"
BINARY_STL = b"solid".ljust(80) + struct.pack("<I12fH", 1, 0, 0, 0, *np.ravel(TRIANGLE), 0)
SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]


def load(name, content, **options):
    content = json.dumps(content) if isinstance(content, dict) else content
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_level(Path(name), LevelOptions(**options))


def normals(level):
    a, b, c = level.triangles.transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


def gltf(vertices=TRIANGLE, indices=(0, 1, 2), nodes=({"mesh": 0},), mode=4, **more):
    points, corners = np.array(vertices, "<f4").tobytes(), np.array(indices, "<u2").tobytes()
    return {
        "asset": {"version": "2.0"},
        "nodes": list(nodes),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": mode}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(vertices)},
            {
                "bufferView": 0,
                "componentType": 5123,
                "type": "SCALAR",
                "count": len(indices),
                "byteOffset": len(points),
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(points + corners)}],
        "buffers": [{"uri": "data:application/octet-stream;base64," + base64.b64encode(points + corners).decode()}],
        **more,
    }


def test_negative_indices_count_back_from_their_own_line():
    level = load("a.obj", CORNER + "f -3 -2 -1\nv 5 0 0\nv 6 0 0\nv 5 1 0\nf -3/1/1 -2//1 \\\n 6/2 # done\n")
    assert level.triangles.tolist() == [TRIANGLE, [[5, 0, 0], [6, 0, 0], [5, 1, 0]]]


@pytest.mark.parametrize("first", range(8))
@pytest.mark.parametrize("way", [1, -1])
def test_a_concave_face_keeps_its_area_and_winding_from_any_corner(first, way):
    letter_u = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)][::way]
    text = "".join(f"v 7 {y} {z}\n" for y, z in letter_u[first:] + letter_u[:first]) + "f 1 2 3 4 5 6 7 8\n"
    along_x = normals(load("a.obj", text))[:, 0] * way
    assert along_x.sum() == pytest.approx(7)
    assert (along_x > 0).all()


@pytest.mark.parametrize("face", ["1 2 3 4", "2 3 4 1"])
def test_a_concave_quad(face):
    level = load("a.obj", f"v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nf {face}\n")
    assert normals(level).tolist() == [[0, 0, 2]] * 2


def test_what_has_no_surface_is_counted():
    level = load("a.obj", CORNER + "v 2 0 0\nf 1 2 3\nf 1 2 4\nf 1 1 2\nl 1 2\nsurf 0 1\nvn 0 1 0\nhello\n")
    assert (len(level.triangles), level.layers[0].items) == (1, 3)
    assert {each.what: each.count for each in level.skipped} == {
        "triangles": 2, "lines": 1, "curves and curved surfaces": 1, "lines of text": 1,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("up", "corner"),
    [("auto", [0, 4, 6]), ("Z", [0, 6, -4]), ("-y", [0, -4, -6]), ("x", [-4, 0, 6]), ("-z", [0, -6, 4])],
)
def test_up_and_scale(up, corner):
    level = load("a.obj", CORNER + "f 1 2 3\n", up=up, scale=2)
    assert level.triangles[0, 2].tolist() == corner
    assert level.from_level((0, 2, 3)) == tuple(corner)
    assert level.to_level(level.from_level((1, 2, 3))) == (1, 2, 3)
    x, y, z = (level.from_level(axis) for axis in np.eye(3))
    assert x.cross(y).dot(z) == 8


@pytest.mark.parametrize(
    ("parts", "option", "solid"),
    [
        (["rock", "spawn_room", "PlayerStart"], "", ["rock", "spawn_room"]),
        (["rock", "UCX_rock_01", "tree-colonly", "column"], "", ["UCX_rock_01", "tree-colonly"]),
        (["rock", "tree.001", "tree.002"], "-tree*", ["rock"]),
        (["rock", "UCX_rock"], "rock", ["rock"]),
        (["rock"], "-rock", []),
    ],
)
def test_which_parts_are_solid(parts, option, solid):
    level = load("a.obj", CORNER + "".join(f"o {name}\nf 1 2 3\n" for name in parts), solid=option)
    assert [layer.name for layer in level.layers if layer.solid] == solid
    assert len(level.triangles) == len(solid)


def test_one_way_parts_and_a_spawn_point():
    level = load("a.obj", CORNER + "g floor\nf 1 2 3\ng OneWay\nf 1 1 1\nf 3 2 1\ng floor\nf 2 3 1\no spawn\np 3\n")
    assert (level.triangles_one_way.tolist(), level.spawn) == ([False, False, True], (0, 2, 3))


@pytest.mark.parametrize(("scale", "unit"), [(10, 1), (2000, 128), (0.5, 1 / 32)])
def test_the_unit_suits_the_size(scale, unit):
    assert load("a.obj", CORNER + "f 1 2 3\n", scale=scale).unit == unit


@pytest.mark.parametrize(
    "content",
    [
        BINARY_STL,
        BINARY_STL + b"\n",
        f"solid a\n{FACET}endsolid a\n",
        f" solid\n{FACET}endsolid".upper().replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["binary that says solid", "binary with a line end", "text", "text from Windows"],
)
def test_stl_has_z_up(content):
    assert load("a.STL", content).triangles.tolist() == [[[0, 0, 0], [1, 0, 0], [0, 3, -2]]]


def test_gltf_transforms_scale_then_turn_then_move_from_child_to_parent():
    quarter_about_y = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
    child = {"mesh": 0, "scale": [2, 1, 1], "rotation": quarter_about_y, "translation": [0, 10, 0]}
    parent = {"children": [0, 2], "matrix": [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 100, 0, 0, 1]}
    level = load("a.gltf", gltf(nodes=[child, parent, {"name": "Spawn", "translation": [1, 1, 1]}]))
    assert level.triangles[0] == pytest.approx(np.array([[100, 10, 0], [100, 10, -2], [109, 12, 0]]))
    assert level.spawn == (103, 1, 1)


@pytest.mark.parametrize(("mode", "indices"), [(5, (0, 1, 3, 2)), (6.0, (0, 1, 2, 3))])
def test_gltf_strips_and_fans(mode, indices):
    assert normals(load("a.gltf", gltf(SQUARE, indices, mode=mode))).tolist() == [[0, 0, 0.5]] * 2


def test_gltf_sparse_accessor():
    file = gltf([*TRIANGLE, [7, 7, 7]])
    second_index, fourth_vertex = {"bufferView": 0, "byteOffset": 50}, {"bufferView": 0, "byteOffset": 36}
    sparse = {"count": 1, "indices": {**second_index, "componentType": 5123}, "values": fourth_vertex}
    file["accessors"][0]["sparse"] = sparse
    assert load("a.gltf", file).triangles.tolist() == [[[0, 0, 0], [7, 7, 7], [0, 2, 3]]]


def test_gltf_instances():
    node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}
    assert load("a.gltf", gltf(nodes=[node])).triangles[:, 0].tolist() == TRIANGLE


def test_gltf_takes_only_the_default_scene_and_a_buffer_beside_it():
    file = gltf(nodes=[{"mesh": 1}, {"mesh": 0, "name": "kept"}], scene=1, scenes=[{"nodes": [0]}, {"nodes": [1]}])
    Path("my data.bin").write_bytes(base64.b64decode(file["buffers"][0]["uri"].partition(",")[2]))
    level = load("a.gltf", file | {"meshes": file["meshes"] * 2, "buffers": [{"uri": "my%20data.bin"}]})
    assert ([layer.name for layer in level.layers], level.triangles.tolist()) == (["kept"], [TRIANGLE])
    assert [(each.what, each.count) for each in level.skipped] == [("meshes", 1)]


@pytest.mark.parametrize("kind", ["glb", "obj", "stl", "stl_ascii"])
def test_files_that_trimesh_wrote(kind):
    mesh = trimesh.creation.icosphere(1)
    transform = trimesh.transformations.compose_matrix(scale=[1, 2, 3], angles=[0.3, 0.5, 0.7], translate=[4, 5, 6])
    scene = trimesh.Scene()
    scene.add_geometry(mesh, transform=transform)
    expected = mesh.copy().apply_transform(transform)
    level = load(f"a.{kind[:3]}", (scene if kind == "glb" else expected).export(file_type=kind), up="y")
    assert level.triangles == pytest.approx(expected.triangles, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.obj", "A shopping list.\n", "no vertices"),
        ("a.obj", CORNER, "no faces"),
        ("a.obj", CORNER + "f 1 2 4\n", "line 4: vertex index 4 is out of range"),
        ("a.obj", CORNER + "f 0 1 2\n", "index 0 is out of range"),
        ("a.obj", CORNER + "f -4 1 2\nv 1 1 1\n", "index -4 is out of range"),
        ("a.obj", CORNER + "f 1 2 3\nf 1 2", "line 5 is malformed or cut short"),
        ("a.obj", "v 1,5 0 0\n", "line 1 is malformed"),
        ("a.obj", CORNER + "v nan 0 0\nf 1 2 4 3\n", "not a finite number"),
        ("a.obj", CORNER + "v 1e10 0 0\nf 1 2 4\n", "limit of 1e9"),
        ("a.obj", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.stl", BINARY_STL[:-9], "cut short"),
        ("a.stl", BINARY_STL + BINARY_STL[84:], "goes on after the 1 triangles"),
        ("a.stl", f"solid a\n{FACET}endsolid\nsolid b\n{FACET[:40]}", "cut short at line 11"),
        ("a.glb", struct.pack("<4s2I", b"glTF", 2, 500), "cut short"),
        ("a.gltf", gltf(indices=(0, 1, 3)), "vertex index 3 is out of range"),
        ("a.gltf", gltf(nodes=[{"mesh": 2}]), "mesh index 2 is out of range"),
        ("a.gltf", gltf(nodes=[{"children": [0]}], scenes=[{"nodes": [0]}]), "its own ancestor"),
        ("a.gltf", gltf(buffers=[{"uri": "gone.bin"}]), "buffer gone.bin: there is no such file"),
        ("a.gltf", gltf(buffers=[{"uri": "https://models.invalid/a.bin"}]), "only local files"),
        ("a.gltf", gltf(buffers=[{"uri": "data:;base64,AAAA"}]), "past the end of its buffer"),
        ("a.gltf", gltf(extensionsRequired=["KHR_draco_mesh_compression"]), "draco"),
        ("a.gltf", gltf(indices=(0, 1, 2) * 3000, mode=4, nodes=[{"mesh": 0}] * 700), "limit of 2,000,000"),
        ("a.gltf", gltf(mode=1), "no faces, only sets of points or lines"),
        ("a.gltf", gltf(asset={"version": "1.0"}), "glTF 1.0"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_refusals(name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        load(name, content)
