"""The `info` command, the example levels, and what all readers promise."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
import trimesh

from hitbench.scenes import InputError
from hitbench.scenes.levels import read_level
from support.cli import ROOT, answer, hitbench, refusal

CAVE, COURTYARD = ROOT / "examples/levels/cave.tmx", ROOT / "examples/levels/courtyard.obj"


def test_a_map_is_told_in_its_own_pixels_at_any_scale():
    info = answer("info", CAVE, "--set", "scale=0.0625")
    assert (info["bounds"], info["spawn"], info["unit"]) == ([[0, 0], [480, 256]], [48, 216], 16)
    assert [(layer["name"], layer["solid"]) for layer in info["layers"]] == [
        ("Walls", True), ("Planks", True), ("Slopes", True), ("Markers", False),
    ]  # fmt: skip
    assert (info["one_way"], info["skipped"]) == (4, [])


def test_a_mesh_is_told_in_its_own_axes():
    info = answer("info", COURTYARD, "--solid", "terrace", "--up", "z", "--scale", "3")
    assert (info["area"], info["bounds"]) == (2 * 36 + 4 * 6, [[4, 0, -10], [10, 1, -4]])
    assert (info["triangles"], info["solids"]["triangles"]) == (114, 12)


def test_a_level_with_nothing_solid_says_what_to_do():
    text = hitbench("info", CAVE, "--solid", "-*").stdout
    assert re.search(r"Walls +180 +no +excluded by the solid option", text)
    assert "Nothing in this level is solid" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.tmx"], "gone.tmx: cannot read it"),
        (["castle.fbx"], "It reads .tmx"),
        ([CAVE, "--scale", "big"], "scale must be a number"),
        ([CAVE, "--set", "sclae=2"], "Did you mean 'scale'"),
        ([COURTYARD, "--up", "w"], "unknown up axis"),
    ],
)
def test_bad_arguments(arguments, cause):
    assert cause in refusal("info", *arguments)


def test_libraries_load_only_when_needed():
    code = f"""
import sys, pathlib
from hitbench.scenes.levels import is_level
assert is_level(pathlib.Path("A.TMX")) and not is_level(pathlib.Path("a.toml")) and "numpy" not in sys.modules
from hitbench.viewer.cli.info import info
info(pathlib.Path({str(CAVE)!r}))
assert not {{"OpenGL", "pyglet", "numba"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_cave_has_one_hole_in_its_border():
    tiles = {(low[0] / 16, -high[1] / 16) for low, high in read_level(CAVE).boxes.tolist()}
    border = {(x, y) for x in range(30) for y in range(16) if x in (0, 29) or y in (0, 15)}
    assert border - tiles == {(21, 15)}


def test_the_courtyard_floor_has_a_crack():
    west, east = read_level(COURTYARD).triangles[:2]
    assert east[0] - west[0] == pytest.approx([0.01, 0, 0])
    assert east[1] - west[2] == pytest.approx([0.01, 0, 0])


def samples():
    """The binary formats. Those in text are mangled in test_any_file.py."""
    box = trimesh.creation.box()
    return {
        "a.glb": box.export(file_type="glb"),
        "a.stl": box.export(file_type="stl"),
    }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "sound"), samples().items(), ids=samples())
def test_a_damaged_file_loads_or_is_refused_by_name(name, sound):
    chance, refused = random.Random(7), 0
    for _ in range(150):
        start = chance.randrange(len(sound))
        end = chance.choice([start, start + 1, start + 9, len(sound)])
        Path(name).write_bytes(sound[:start] + chance.choice([b"", b"-", b"0", b"99999", b"\xff", b'"']) + sound[end:])
        try:
            read_level(Path(name))
        except InputError as error:
            assert str(error).startswith(f"{name}: ")
            refused += 1
    assert refused


def test_a_level_that_is_nearly_all_solid_gets_a_warning():
    Path("floor.csv").write_text("1,1,1,1\n1,2,2,1\n1,2,2,1\n1,1,1,1\n")
    assert "floor.csv: 100% of its cells are solid" in hitbench("info", "floor.csv").stderr
    info = answer("info", "floor.csv", "--solid", "1")
    assert (info["warnings"], answer("info", "floor.csv", "--one-way", "2")["one_way"]) == ([], 4)
