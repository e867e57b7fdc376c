"""An allowance covers what it names and no more. The moves are in pygame's terms, of a 10 × 20 body at the origin."""

import json
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Move, World
from hitbench.scenes import run
from hitbench.scenes.model.rects import RectMove
from hitbench.scenes.referee import Allow, judge
from hitbench.scenes.referee.rect_moves import verdict
from support.cli import answer, hitbench

FLOOR, LEDGE, ROOF = (-60, 20, 160, 10), (-60, 20, 61, 30), (-30, -12, 33, 11)


@pytest.mark.parametrize(
    ("allow", "solids", "move", "to", "fault"),
    [
        ("step=3,snap=5", [FLOOR, (11, 17, 30, 3)], (3, 0.5), (3, -3), None),
        ("step=3,snap=5", [FLOOR, (11, 13, 30, 7)], (3, 0.5), (3, -7), "fling"),
        ("snap=5", [LEDGE, (1, 24, 60, 9)], (2, 0.5), (2, 4), None),
        ("step=5", [LEDGE, (1, 24, 60, 9)], (2, 0.5), (2, 4), "fling"),
        ("snap=5", [LEDGE], (2, 0.5), (2, 5), "fling"),
        ("snap=5", [FLOOR], (0, -3), (0, 0), "stick"),
        ("nudge=3", [ROOF], (0, -4), (3, -4), None),
        ("nudge=2", [ROOF], (0, -4), (3, -4), "fling"),
        ("", [ROOF], (0, -4), (3, -4), "fling"),
        ("nudge=3", [FLOOR], (0, -4), (3, -4), "fling"),
        ("skin=0.2", [(-30, -12, 30.15, 11)], (0, -4), (0, -4), None),
        ("skin=0.2", [(-30, -12, 30.5, 11)], (0, -4), (0, -4), "sink"),
        ("", [(10, -30, 10, 90)], (9, 0), (-6, 0), "gap"),
    ],
)
def test_one_move(allow, solids, move, to, fault):
    found = verdict(RectMove((0, 0, 10, 20), move, solids), to, Allow.parse([allow]))
    assert (found and found.kind) == fault


def test_an_allowance_reads_back():
    allow = Allow(skin=0.1, nudge=4, kinds=frozenset({"gap", "hop"}))
    assert Allow.parse([str(allow)]) == allow and str(allow | Allow(skin=0.2)) == "skin=0.2,nudge=4,gap,hop"


def write_trace(ends, solids=()):
    starts = [0, *ends]
    lines = (
        {"solids": solids, "rect": [x, 0, 10, 20], "move": [1.4, 0], "to": [to, 0]}
        for x, to in zip(starts, ends, strict=False)
    )
    Path("trace.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_trace_that_drops_its_remainder_drifts_though_rounding_is_allowed():
    write_trace([int(1.4 * frame) for frame in range(1, 40)])
    assert answer("judge", "trace.jsonl", "--allow", "rounding=1.5")["faults"] == []
    write_trace(list(range(1, 40)))
    assert answer("judge", "trace.jsonl", "--allow", "rounding=1.5", status=1)["episodes"] == {"drift": 1}
    assert run("trace.jsonl", allow="rounding=1.5").episodes == {"drift": 1}


def test_one_gap_at_one_wall_is_one_episode():
    write_trace([0] * 200, [(11, -9, 9, 90)])
    printed = hitbench("judge", "trace.jsonl", status=1).stdout
    assert "gap: from 1.4 px a frame, once (200 frames)" in printed and "Lines: 1 to 200." in printed


def test_what_engines_declare_covers_what_it_names_and_no_more():
    def kind(allow, move, end, at=0.0):
        start, wall = Vec3(at, 0, 0), Aabb((at + 5.5, -9, -9), (at + 7, 9, 9))
        body = Body(Aabb.around(start, (1, 1, 1)), start, Vec3(move, 0, 0))
        fault = judge(body, Move(Vec3(at + end, 0, 0), body.velocity), World([wall], 1.0), 1.0, Allow.parse([allow]))
        return fault and fault.kind

    assert [kind("short=0.008", move, 4.93) for move in (10, 6)] == [None, "gap"]
    assert [kind("corner=0.05", 6, end) for end in (4.96, 4.88)] == [None, "gap"]
    assert [kind("precision=2.4e-7", 1, 1.01, at) for at in (30_000, 300)] == [None, "drift"]
