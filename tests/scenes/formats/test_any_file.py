"""Every format, saved in every way and damaged in many: the same result, or a short refusal that names the file."""

import base64
import json
import struct
import tomllib
from pathlib import Path
from random import Random

import pytest

from hitbench.scenes import InputError, run
from hitbench.scenes.formats.files import decode
from hitbench.scenes.formats.trace import read_trace
from hitbench.scenes.levels import is_level, read_level
from hitbench.scenes.referee import Allow
from hitbench.scenes.referee.trace_judge import TraceJudge
from hitbench.viewer.shots.shot import read_shots
from support.cli import ROOT
from support.mangling import mangled

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*(cut short|empty space):UserWarning")

SCENE = """format = 1
gravity = [0, -10, 0]  # café
[body]
size = [1, 1, 1]
position = [0, 0.5, 0]
drive = [6, 0, 0]
[[box]]
center = [0, -0.5, 0]
size = [4, 1, 4]
rotation = [0, 0, 5]
[[sphere]]
center = [1.5, 1, 0]
radius = 1
[[triangle]]
points = [[0, 0, 0], [1, 0, 0], [0, 0, 1]]
"""
SHOTS = """[[shot]]
name = "café"
scene = "box-response"
method = ["stop", "exact"]
speed = 48.5
fps = [30, 60]
allow = ["gap"]
size = [320, 180]
frame = 2
[[shot]]
name = "b"
scene = "jump"
set = { speed = 2.5, broadphase = "grid" }
"""
EVENTS = [
    {"hitbench": "recording", "format": 1},
    {"event": "open", "source": {"name": "café", "scene": tomllib.loads(SCENE)}, "settings": {"method": "stop"}},
    {"event": "steer", "way": [1, 0, 0]},
    {"event": "drag", "handle": 0, "center": [0, 2, 0]},
    {"event": "compare", "rivals": [{"method": "exact"}]},
    {"event": "set", "frame": 1, "name": "speed", "value": 2.5},
    {"event": "rewind", "frame": 1},
    {"event": "open", "frame": 1, "source": {"preset": "box-box"}, "settings": {}},
    {"event": "drag", "frame": 1, "handle": 1, "center": [0, 2, 0]},
    {"event": "reached", "frame": 2, "end": True},
]
TRACE = """{"solids": [[20, -50, 10, 100]], "rect": [0, 0, 10, 10], "move": [15, 0], "to": [10, 0], "who": "café"}
{"rect": [0, 0, 10, 10], "move": [15.5, 0], "to": [0, 0]}
"""
BUFFER = base64.b64encode(struct.pack("<9f3H", 0, 0, 0, 1, 0, 0, 0, 2, 3, 0, 1, 2)).decode()
GLTF = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "café", "children": [1], "rotation": [0, 1, 0, 0]}, {"mesh": 0, "scale": [1.5, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
        {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 3, "byteOffset": 0},
    ],
    "bufferViews": [
        {"buffer": 0, "byteLength": 36, "byteStride": 12},
        {"buffer": 0, "byteOffset": 36, "byteLength": 6},
    ],
    "buffers": [{"uri": f"data:;base64,{BUFFER}"}],
}
CELL = {"tilewidth": 8, "tileheight": 8}
THINGS = [
    {"x": 1.5, "y": 2, "width": 8, "height": 4, "rotation": 30},
    {"gid": 2, "x": 8, "y": 8},
    {"ellipse": True, "width": 4, "height": 4},
    {"polygon": [{"x": x, "y": y} for x, y in [(0, 0), (9, 0), (3, 3), (4, 8), (0, 9)]]},
    {"name": "spawn", "point": True, "x": 4, "y": -4},
]
MAP = CELL | {
    "width": 3,
    "height": 2,
    "tilesets": [CELL | {"firstgid": 1, "tiles": [{"id": 1, "objectgroup": {"objects": THINGS[:1]}}]}],
    "layers": [
        {"type": "tilelayer", "name": "Solid café", "data": [0, 0, 1, 1, 2, 1]},
        {"type": "objectgroup", "properties": [{"name": "solid", "value": True}], "objects": THINGS},
    ],
}
INT_GRID = {"__identifier": "café", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1}
PLAYER = {"__identifier": "Player", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 8}
LAYERS = [
    INT_GRID | {"intGridCsv": [0, 2, 1, 1]},
    INT_GRID | {"__identifier": "Things", "__type": "Entities", "entityInstances": [PLAYER]},
    INT_GRID | {"__identifier": "Collision", "__type": "Tiles", "gridTiles": [{"px": [8, 8], "t": 3}]},
]
LDTK = {
    "worldLayout": "Free",
    "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
    "levels": [{"identifier": "A", "worldX": 8, "pxWid": 16, "pxHei": 16, "layerInstances": LAYERS}],
}
SHAPES = [{"type": "box", "box": {"size": [1, 2, 3]}}, {"type": "capsule", "radius": 1}, {"type": "convex", "mesh": 0}]
COLLIDERS = GLTF | {
    "extensions": {"OMI_physics_shape": {"shapes": SHAPES}},
    "scenes": [],
    "nodes": [{"scale": [1, 1, 1], "extensions": {"OMI_physics_body": {"collider": {"shape": n}}}} for n in range(3)],
}
SAMPLES = {
    "scene.toml": SCENE,
    "shots.toml": SHOTS,
    "recording.jsonl": "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in EVENTS),
    "trace.jsonl": TRACE,
    "judged.jsonl": TRACE,
    "a.csv": "Café level\n0,0,1\n0,2,1\n1,1,1\n",
    "a.txt": "#..#\n#@.#\n####\n",
    "list.txt": 'rows = [\n"#  #", # café\n"#P #",\n"####"]\n',
    "a.obj": "v 0 0 0\nv 4.5 0 0\nv 1 0 1\nv 2 0 3\nv 0 0 4\no café\nf 1/1 2 3 \\\n4 -1\ng spawn\np 3\n",
    "a.stl": "solid café\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2 0\n"
    "endloop\nendfacet\nendsolid\n",
    "a.gltf": json.dumps(GLTF, ensure_ascii=False),
    "colliders.gltf": json.dumps(COLLIDERS),
    "a.ldtk": json.dumps(LDTK, ensure_ascii=False),
    "a.py": 'W = 1  # café\nlevel = [[W, 0, 0], [W, -1, 2], [W] * 3]\nrows = """\n#.#\n###""".split()\n',
    "a.tmj": json.dumps(MAP, ensure_ascii=False),
    "a.tmx": (ROOT / "examples/levels/cave.tmx").read_text(),
    "ramp.toml": (ROOT / "examples/scenes/ramp.toml").read_text(),
    "example.jsonl": (ROOT / "examples/first-ten-seconds.jsonl").read_text(),
}
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "cp1252"]


def opened(name, data):
    path = Path("my 壁 [1]") / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    if name.lower() == "shots.toml":
        return [(shot.name, shot.baseline, shot.size, shot.open()[0].at(0).settings) for shot in read_shots(path)]
    if name.lower() == "judged.jsonl":
        return [TraceJudge(Allow())(*logged[1:]) for logged in read_trace(path, print)]
    if is_level(path):
        level = read_level(path)
        return level.boxes.tolist(), level.triangles.tolist(), level.others, level.spawn, level.layers, level.skipped
    return [(frame.position, frame.faults) for frame in run(path, frames=2).frames]


@pytest.mark.parametrize("name", SAMPLES)
def test_any_way_of_saving_gives_the_same_result(name):
    text = SAMPLES[name]
    saved = [text.replace("\n", end).encode(encoding) for encoding in ENCODINGS for end in ("\r\n", "\r")]
    typed = ["\ufeff\ufeff" + text, f"\n{text}\n\n", text.replace("\n", " \t\n"), text.rstrip(), text + "\x1a"]
    expected = opened(name, text.encode())
    for data in [*saved, *map(str.encode, typed)]:
        assert opened(name.upper(), data) == expected, data


@pytest.mark.parametrize("encoding", ["utf-8", *ENCODINGS, "utf-32-be"])
def test_text_that_is_tiny_or_unlike_prose_is_read_as_it_was_written(encoding):
    texts = ["", "1", "#\n", "#,.,#\n#,.,.\n#,#,#\n", "#\t·\t#\n" * 40, "Café\n1;1", '# “x” – €\npreset = "jump"\n']
    if encoding != "cp1252":
        texts += ["v −4.5 0 0\n", "o 壁\n", "o Стена 😀\n"]
    if not encoding.endswith(("le", "be")) and encoding != "cp1252":
        texts += ["█", "·█\n██\n"]
    assert [decode(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-8", *ENCODINGS[:-1]])
@pytest.mark.parametrize("name", ["trace.jsonl", "judged.jsonl"])
def test_a_trace_may_be_cut_in_the_middle_of_a_character(name, encoding):
    whole, expected = (TRACE + '{"who": "é壁😀').encode(encoding), opened(name, TRACE.encode())
    for lost in range(1, 10):
        assert opened(name, whole[:-lost]) == expected


def test_a_comment_in_another_code_page_does_no_harm():
    commented = "# 当たり判定、壁\n".encode("shift_jis") + SCENE.encode()
    for data in (commented, b"\xef\xbb\xbf" + commented):
        assert opened("scene.toml", data) == opened("scene.toml", SCENE.encode())


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("a.obj", "4.5", "4,5", "line 2 .*'v 4,5 0 0'. Numbers need a decimal point"),
        ("a.obj", "4.5", "−4.5", "line 2 .*A minus must be typed as -"),
        ("a.stl", "1.5", "1,5", "line 2 .*Numbers need a decimal point"),
        ("shots.toml", "48.5", "48,5", "line 5.*'speed = 48,5'. Numbers need a decimal point"),
        ("shots.toml", '"jump"', "“jump”", "line 12.*Quotes must be straight"),
        ("shots.toml", "frame = 2", "frame = 2.5", r"Expected `int.*got `float`.*shot\[0\].frame"),
        ("shots.toml", "frame = 2", "format = 1", "shot #1: unknown key 'format'"),
        ("scene.toml", "format = 1", "format =\xa01", "line 1.*no-break space"),
        ("scene.toml", "[body]", "[body]\nfps = 30", "body: unknown key 'fps'. Choose from: .*drive"),
        ("scene.toml", "radius = 1", "radius = 1\nbounce = 1", "sphere #1: unknown key 'bounce'"),
        ("scene.toml", "gravity", "Gravity", "Did you mean 'gravity'"),
        ("trace.jsonl", '"rect"', '"Rect"', "line 1: missing key 'rect'.*lower case"),
        ("recording.jsonl", '"speed"', '"sped"', "at frame 1: .*Did you mean 'speed'"),
    ],
)
def test_a_slip_of_the_hand_or_the_locale_is_named(name, old, new, said):
    with pytest.raises(InputError, match=f"{name}: .*{said}"):
        opened(name, SAMPLES[name].replace(old, new).encode())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_opens_or_is_refused_in_a_few_words(name):
    random, refusals = Random(1), []
    for _ in range(150):
        try:
            opened(name, mangled(SAMPLES[name].encode(), random))
        except InputError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 150 and max(map(len, refusals)) < 800
