"""Traces in format 2."""

import json
import math
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Capsule, Obb, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.response import Move, Solid, World
from hitbench.scenes import InputError, Scene, run
from hitbench.scenes.formats.frame_trace import frames_in, trace_text
from hitbench.scenes.playback.options import Options
from hitbench.scenes.referee import Allow
from hitbench.viewer.reports.traces import of_trace
from support.cli import answer

DT, GRAVITY = 1 / 60, [0, -30, 0]
FLOOR = {"center": [0, -0.5, 0], "size": [40, 1, 8]}
BODY = {"shape": "box", "size": [1, 1, 1], "position": [0, 0.5, 0], "max_slope": 45}
START = {"world": {"box": [FLOOR]}, "body": BODY}


def write(*lines, allow=""):
    text = "".join(f"{json.dumps(line)}\n" for line in ({"format": 2, "name": "a game", "allow": allow}, *lines))
    Path("trace.jsonl").write_text(text)


def judged(*lines, allow=""):
    write(*lines, allow=allow)
    return of_trace(Path("trace.jsonl"), Allow(), Path(), print).data


def kinds(*lines, allow=""):
    return set(judged(*lines, allow=allow)["episodes"])


def frame(position, velocity=(0, 0, 0), **more):
    return {"dt": DT, "velocity": velocity, "gravity": GRAVITY, "position": position, **more}


def test_the_header_allows_and_the_command_names_the_line():
    wall = {"world": {"box": [{"center": [2, 0, 0], "size": [1, 8, 8]}]}, "body": BODY}
    frames = [{"dt": 0.1, "velocity": [20, 0, 0], "position": [x, 0.5, 0]} for x in (0.98, 1.4)]
    assert kinds(wall, *frames) == {"gap", "sink"}
    write(wall, *frames, allow="skin=0.02")
    assert answer("judge", "trace.jsonl", status=1)["faults"] == [
        {"line": 4, "kind": "sink", "size": pytest.approx(0.4)}
    ]
    assert run("trace.jsonl").faults == {"sink": 1}


def test_the_rules_of_many_frames():
    stands = [frame([0, 0.5, 0], grounded=True)] * 40
    assert kinds(START, *stands) == set()
    assert kinds(START, *(frame([0, 0.5, 0], grounded=n % 2 == 0) for n in range(40))) == {"jitter"}
    assert kinds(START, *(frame([0, 0.5, 0], [0, -30 * DT * n, 0]) for n in range(40))) == {"windup"}
    assert "hover" in kinds(START | {"world": {}}, *stands)


def test_a_change_of_input_is_no_fault_of_many_frames():
    to_and_fro = [frame([0.1 * (n % 2), 0.5, 0], [6 if n % 2 else -6, 0, 0]) for n in range(1, 40)]
    glides = [frame([0, 0.5 - 0.01 * n, 0], [0, -0.1, 0]) for n in range(1, 40)]
    presses_up = [frame([0, -1.5, 0], [0, 5, 0])] * 40
    assert kinds(START, *to_and_fro) == kinds(START | {"world": {}}, *glides) == set()
    assert kinds(START | {"body": BODY | {"position": [0, -1.5, 0]}}, *presses_up) == set()


def test_one_way_solids_and_new_worlds_and_bodies():
    below, jump = {"body": BODY | {"position": [0, -1.6, 0]}}, frame([0, -0.6, 0], [0, 60.5, 0])
    assert kinds(START, below, jump) == {"sink"}
    assert kinds(START, below, {"world": {"box": [FLOOR | {"one_way": True}]}}, jump) == set()


def test_a_pause_and_a_crouch_are_no_faults():
    paused, crouch = frame([5, 0.5, 0], dt=0), {"body": {"shape": "box", "size": [0.5, 1, 0.5]}}
    assert judged(START, paused, crouch, frame([5, 0.5, 0], grounded=1))["faults"] == []


def test_a_solid_keeps_its_velocity_until_it_is_moved():
    lift = START | {"world": {"box": [FLOOR | {"velocity": [0, 6, 0]}]}}
    rides, stays = [frame([0, 0.5 + 0.1 * n, 0]) for n in (1, 2, 3)], frame([0, 0.8, 0])
    stop = {"moved": [{"kind": "box", "index": 0, "center": [0, -0.2, 0]}]}
    assert kinds(lift, *rides, stays) == {"sink"}
    assert kinds(lift, *rides, stays | stop, stays) == set()


def test_a_frame_with_no_velocity_is_judged_in_part_and_one_with_no_position_is_a_crash():
    data = judged(START, frame([3, 0.5, 0], None), frame([3, 0.2, 0], None), frame([math.nan, 0, 0], [math.nan, 0, 0]))
    assert [fault["kind"] for fault in data["faults"]] == ["sink", "crash"] and data["partly_judged"] == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"dt": DT, "position": [0, 0, 0]}, "missing key 'velocity'"),
        (frame([0, 0]), "position"),
        (frame([0, 0, 0]) | {"dt": -1}, "dt"),
        ({"world": {"boxes": []}}, "world: unknown key 'boxes'. Did you mean 'box'"),
        ({"world": {"box": [{"center": [0, 0, 0]}]}}, "world: box #1: a box needs size"),
        ({"world": {"mesh": [{"vertices": [[0, 0, 0]], "faces": [[0, 1, 2]]}]}}, "mesh #1: a face has vertex 2"),
        ({"body": {"shape": "blob"}}, "unknown shape"),
        (frame([0, 0, 0], moved=[{"kind": "box", "index": 1, "center": [0, 0, 0]}]), "no box with the index 1"),
        ({"format": 3}, "format 3 is newer"),
    ],
)
def test_a_bad_line_is_named_by_its_number(line, words):
    with pytest.raises(InputError, match=f"line 3: .*{words}"):
        judged(START, line)


def test_what_is_written_reads_back():
    solids = [
        Solid(Aabb((0, 0, 0), (1, 2, 3)), one_way=True),
        Solid(Obb((4, 0, 0), (1, 2, 3), turned_axes((0, 0, 30))), Vec3(1, 0, 0)),
        Solid(Sphere((0, 5, 0), 1)),
        Solid(Capsule((0, 0, 7), (1, 1, 7), 0.5), Vec3(0, 2, 0), Vec3(0, -9, 0)),
        Solid(Triangle((0, 0, 0), (1, 0, 0), (0, 0, 1)), Vec3(0, 0, 3)),
        Solid(Triangle((0, 9, 0), (1, 9, 0), (0, 9, 1))),
    ]
    scene, world = Scene(Capsule.upright((0, 0, 0), 0.3, 1.7), (0, 0, 0), solids, gravity=GRAVITY), World(solids)
    starts = [Vec3(0.1, 9.7, 0), Vec3(1.1, 9.7, 0), Vec3(50, 0, 0)]  # the last is a respawn
    frames = [
        (scene.body(start, Vec3(60, 0, 0)), Move(start + Vec3(1, 0, 0), start), world.during(n * DT, DT), DT)
        for n, start in enumerate(starts)
    ]
    text = trace_text("a game", Allow(), frames)
    assert (text.count('"world"'), text.count('"body"')) == (1, 2)
    for (body, move, world, _), read in zip(frames, frames_in(enumerate(text.splitlines()), print), strict=True):
        assert (read.start, read.end, read.body.velocity) == (body.position, move.position, body.velocity)
        for ours, theirs in zip([body, *world.ended().solids], [read.body, *read.world.ended().solids], strict=True):
            assert ours.shape.bounds.max == pytest.approx(theirs.shape.bounds.max)
        assert read.world.solids[0].one_way


def test_a_large_mesh_is_drawn_as_scenery():
    vertices = [[x, 0, z] for x in range(300) for z in (-1, 1)]
    mesh = {"vertices": vertices, "faces": [[n, n + 1, n + 2] for n in range(598)]}
    write({"world": {"mesh": [mesh], "box": [FLOOR]}, "body": BODY}, frame([0, 0.2, 0], [0, -60, 0]))
    [drawing] = Options({}).open("trace.jsonl").at(1).drawings()
    assert len(drawing.scenery.triangles) == 598
    assert len(drawing.filled) == 2 and "sink 0.30" in [label.text for label in drawing.labels]
