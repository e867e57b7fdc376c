"""Past a limit, each command refuses by name and within little memory. On a full disk, no half file is left."""

import base64
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image

from hitbench.scenes import run
from hitbench.viewer.render.capture import png_bytes
from support.cli import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets limits on a process as Linux has them")

# One process for all the commands, since starting it is most of their time.
DRIVER = """
import contextlib, io, json, os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread reserves memory
from hitbench.viewer.cli import main
name, most, commands = json.load(sys.stdin)
resource.setrlimit(getattr(resource, name), (most, most))
for command in commands:
    sys.argv[1:] = command.split()
    with contextlib.redirect_stderr(io.StringIO()) as said, contextlib.redirect_stdout(sys.stderr):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    print(json.dumps([status, said.getvalue()]))
"""
TOO_MANY = 2_000_001
RECORDING = '{"hitbench": "recording"}\n{"event": "open", "source": {"preset": "box-box"}, "settings": {}}\n'
SHOT = '[[shot]]\nname = "a"\nscene = "box-box"\n'
MOVE = '{"solids": [], "rect": [0, 0, 9, 9], "move": [1, 0], "to": [1, 0]}\n'


def refusals(resource, most, commands):
    job = json.dumps([resource, most, list(commands)])
    done = subprocess.run([sys.executable, "-P", "-c", DRIVER], input=job, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    endings = dict(zip(commands, map(json.loads, done.stdout.splitlines()), strict=True))
    assert {command: ending for command, ending in endings.items() if ending[0] != 2} == {}
    return {command: said for command, (_, said) in endings.items()}


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def too_large(name):
    with Path(name).open("wb") as file:
        file.truncate(256 * 2**20 + 1)
    return name


def tmx(width, inside):
    head = f'<map width="{width}" height="1" tilewidth="8" tileheight="8"><tileset tilewidth="8" tileheight="8"/>'
    return f"{head}{inside}</map>"


def layer(cells):
    packed = base64.b64encode(zlib.compress(cells, 1)).decode()
    return f'<layer name="Solid"><data encoding="base64" compression="zlib">{packed}</data></layer>'


def gltf(count):
    accessor = {"componentType": 5120, "type": "VEC3", "count": count}
    mesh = {"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}
    return json.dumps({"asset": {}, "nodes": [{"mesh": 0}], "meshes": [mesh], "accessors": [accessor]})


def past_the_limits():
    """For each limit as a message words it, the commands that pass it."""
    csv = f'<layer><data encoding="csv">{"1," * 20_000_000}1</data></layer>'
    return {
        "256 MB": [
            *(f"run {too_large(f'large.{suffix}')}" for suffix in ("toml", "jsonl", "png", "py", "json")),
            *(f"info {too_large(f'large.{suffix}')}" for suffix in ("tmx", "obj", "stl", "glb", "csv")),
            "shots check large.toml",
            "info " + saved("linked.tmx", tmx(1, '<tileset source="large.tmx"/>')),
            "info " + saved("packed.tmx", tmx(2**26 + 1, layer(b""))),
        ],
        "2,000,000": [
            "info " + saved("faces.obj", "f 1 2 3\n" * TOO_MANY),
            "info " + saved("text.stl", "solid\n" + "endfacet\n" * TOO_MANY),
            "info " + saved("strip.gltf", gltf(TOO_MANY + 2)),
            "info " + saved("nodes.gltf", f'{{"nodes": [{"{}," * TOO_MANY}{{}}]}}'),
            "info " + saved("tiles.tmx", tmx(TOO_MANY, layer(struct.pack("<I", 1) * TOO_MANY))),
            "info " + saved("csv.tmx", tmx(20_000_001, csv)),
            "info " + saved("objects.tmx", tmx(1, f"<objectgroup>{'<object/>' * TOO_MANY}</objectgroup>")),
            "info " + saved("cells.csv", "1," * TOO_MANY),
            "info " + saved("spaced.txt", "1 0 " * TOO_MANY),
            "run " + saved("solids.toml", "[body]\n" + "[[box]]\n" * TOO_MANY),
            "judge " + saved("solids.jsonl", MOVE.replace("[]", f"[{'[],' * TOO_MANY}[]]")),
        ],
        "10,000,000": ["run kd-tree --set count=10000001", "info " + saved("points.gltf", gltf(10_000_001))],
        "1,000,000": [
            "run jump --frames 1000001",
            "compare jump --frames 1000001",
            "shot jump --frame 1000001",
            "shot jump --clip 0:1000001",
            "shots check " + saved("frame.toml", SHOT + "frame = 1000001"),
            "run " + saved("frames.jsonl", RECORDING + '{"event": "reached", "frame": 1000001}'),
            "run " + saved("moves.jsonl", '{"move": 0}\n' * 1_000_001),
        ],
        "8,192 pixels": [
            "shot jump --size 8193x1",
            "view jump --size 1x8193",
            "shots check " + saved("size.toml", SHOT + "size = [8193, 1]"),
            "run " + saved("wide.png", png_bytes(Image.new("1", (8193, 1)))),
        ],
        "1e9": [
            "run " + saved("far.toml", "[body]\nposition = [1000000001, 0, 0]"),
            "run " + saved("far.jsonl", RECORDING + '{"event": "drag", "handle": 0, "center": [0, -2e9, 0]}'),
            "judge " + saved("trace.jsonl", MOVE.replace("[0,", "[2e9,")),
            "info " + saved("far.obj", "v 0 0 0\nv 1 0 0\nv 0 0 2e9\nf 1 2 3"),
            "info " + saved("far.tmx", tmx(1, '<objectgroup><object x="2e9"/></objectgroup>')),
            f"info {saved('far.csv', '0,1,1')} --scale 4e8",
            "run far.csv --scale 1000 --start 1e7,0",
            "run jump --allow skin=2e9",
        ],
        "2,000,000,000": [f"run {name} --set count=10000000" for name in ("spatial-split", "sweep-and-prune")],
    }


def test_past_a_limit_the_refusal_names_it_and_needs_little_memory(tmp_path):
    limits = {command: limit for limit, commands in past_the_limits().items() for command in commands}
    said = refusals("RLIMIT_DATA", 400 * 2**20, limits)
    for path in tmp_path.iterdir():
        path.unlink()
    assert {command: text for command, text in said.items() if "limit" not in text or limits[command] not in text} == {}


def test_a_file_that_is_too_much_for_the_memory_is_refused():
    command = "info " + saved("empty.tmx", tmx(2**26, layer(bytes(2**28))))
    assert "empty.tmx: there is not enough memory" in refusals("RLIMIT_DATA", 250 * 2**20, [command])[command]


def test_on_a_full_disk_the_old_report_stays():
    Path("hitbench-report").mkdir()
    report = Path(saved("hitbench-report/judge.html", "old"))
    command = "judge " + saved("trace.jsonl", (ROOT / "examples/own_code/trace.jsonl").read_text())
    assert "cannot write" in refusals("RLIMIT_FSIZE", 100, [command])[command]
    assert [(path, path.read_text()) for path in report.parent.iterdir()] == [(report, "old")]


def test_output_to_a_full_disk_is_an_error_without_a_traceback():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-P", "-m", "hitbench.viewer", "run", "jump"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "hitbench: cannot write the output: No space left on device\n")


def test_a_recording_outlives_a_disk_that_was_full_for_a_while():
    code = """
import pathlib, resource
from hitbench.scenes import InputError
from hitbench.scenes.playback.events import Open, Press
from hitbench.scenes.playback.recording import Recorder
recorder = Recorder(pathlib.Path("run.jsonl"), [Open({"preset": "jump"}, {})])
before = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (recorder.path.stat().st_size + 9, before[1]))
try:
    recorder.add(Press(frame=1))
except InputError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, before)
recorder.close(3)
"""
    done = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert "cannot write run.jsonl" in done.stdout, done.stderr
    assert len(run("run.jsonl").frames) == 3
