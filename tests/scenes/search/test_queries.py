"""`check --query`."""

import sys
from pathlib import Path

import pytest

from hitbench.collision import overlaps
from hitbench.scenes import Drawing, InputError, run
from hitbench.scenes.movers.program import Command, Function
from hitbench.scenes.palette import GOOD
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.search.queries.asking import check_query, write_pairs

TESTS = """
from hitbench.collision import Obb, overlaps

def aabbs(low_a, high_a, low_b, high_b):
    return all(low_a[i] < high_b[i] and low_b[i] < high_a[i] for i in range(3))

def aabbs_without_z(a, b):
    return all(a.min[i] <= b.max[i] and b.min[i] <= a.max[i] for i in range(2))

def spheres(a, r, b, s):
    return (a - b).length() < r + s

def spheres_squared_wrongly(a, r, b, s):
    return (a - b).dot(a - b) <= r * r + s * s

def obbs(center_a, half_a, axes_a, center_b, half_b, axes_b):
    return overlaps(Obb(center_a, half_a * (1 - 1e-6), axes_a), Obb(center_b, half_b, axes_b))

def obbs_by_bounds(a, b):
    return overlaps(a.bounds, b.bounds)

def triangle(start, end, a, b, c, two_sided=True):
    way, ab, ac, offset = end - start, b - a, c - a, start - a
    det = ab.dot(way.cross(ac))
    if (abs(det) if two_sided else det) < 1e-6:
        return False
    u, v, t = offset.dot(way.cross(ac)) / det, way.dot(offset.cross(ab)) / det, ac.dot(offset.cross(ab)) / det
    return u > 0 and v > 0 and u + v < 1 and 0 < t < 1

def front_only(segment, face):
    return triangle(*segment.points, *face.points, two_sided=False)
"""


def asked(name, query):
    Path("hits.py").write_text(TESTS)
    with Function(f"hits.py:{name}", query=query) as program:
        return check_query(program, query)


@pytest.mark.parametrize(
    ("name", "query"),
    [("aabbs", "box-box"), ("spheres", "sphere-sphere"), ("obbs", "obb-obb"), ("triangle", "segment-triangle")],
)
def test_saying_no_to_touching_shapes_is_no_fault(name, query):
    result = asked(name, query)
    assert result.wrong == [] and 100 < result.borderline < result.pairs / 3
    assert bool(result.leaks) == (name == "triangle")


@pytest.mark.parametrize(
    ("name", "query", "kind", "family"),
    [
        ("aabbs_without_z", "box-box", "false-hit", "apart on one axis only"),
        ("spheres_squared_wrongly", "sphere-sphere", "miss", "nearly touching"),
        ("obbs_by_bounds", "obb-obb", "false-hit", "edge to edge"),
        ("front_only", "segment-triangle", "miss", "from behind"),
    ],
)
def test_wrong_answers_open_in_the_matching_preset(name, query, kind, family):
    wrong = asked(name, query).wrong
    assert {each.kind for each in wrong} == {kind} and family in {each.family for each in wrong}
    for each, path in zip(wrong[::20], write_pairs(Path("out"), query, wrong[::20]), strict=True):
        moment, drawing = open_script(path).at(30), Drawing()
        moment.preset.draw(moment.state, moment.settings, drawing)
        assert moment.preset.name == query
        assert (drawing.verdict[1] == GOOD) == overlaps(each.a, each.b) == (kind == "miss")


def test_a_command_is_asked_in_json():
    Path("hits.py").write_text(
        "import json, math, sys\nfor asked in map(json.loads, sys.stdin):\n    a, b = asked['a'], asked['b']\n"
        "    print(json.dumps({'hit': math.dist(a['center'], b['center']) <= a['radius'] + b['radius'] + 0.05}))\n"
    )
    with Command(f"'{sys.executable}' hits.py", "sphere-sphere") as program:
        assert {each.kind for each in check_query(program, "sphere-sphere").wrong} == {"false-hit"}


@pytest.mark.parametrize("preset", ["obb-obb", "box-box", "sphere-sphere", "segment-triangle"])
def test_a_pair_that_is_no_pair_is_refused(preset):
    with pytest.raises(InputError, match="pair: it needs"):
        run(preset, pair="1 2 3")
