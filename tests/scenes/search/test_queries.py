"""`check --query`."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest

from hitbench.scenes import Drawing, InputError, run
from hitbench.scenes.movers.mover import UserCodeFault
from hitbench.scenes.movers.program import Command, Function
from hitbench.scenes.movers.spec import Calling
from hitbench.scenes.movers.worker.calling import Caller
from hitbench.scenes.palette import GOOD
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.search.queries import asking, pairs
from hitbench.scenes.search.queries.answers import Style, read_push
from hitbench.scenes.search.queries.case_files import write_cases
from hitbench.scenes.search.queries.cases import arguments_of
from hitbench.viewer.reports.queries import of_query
from support import detectors


@pytest.fixture(autouse=True)
def fewer_rounds(monkeypatch):
    monkeypatch.setattr(asking, "QUERIES", {name: (make, n // 12) for name, (make, n) in asking.QUERIES.items()})
    for name, tries in {"_MOST_TRIES": 12, "_FEWEST_TRIES": 2, "_TRIES_A_CASE": 0}.items():
        monkeypatch.setattr(asking, name, tries)


class InThisProcess(Function):
    """The worker's own caller, without the half second that a worker takes to start."""

    def __init__(self, function, query):
        self.lost, self._caller = 0.0, Caller("hit", lambda: function, list, "auto", "auto", query)

    def ask(self, question):
        try:
            return json.loads(json.dumps(self._caller.answer(question)))
        except ZeroDivisionError as error:
            raise UserCodeFault("crash", str(error)) from None


def asked(query, name, slip=""):
    function = getattr(detectors, name)
    return asking.check_query(InThisProcess(partial(function, slip=slip) if slip else function, query), query)


def reported(query, name, slip=""):
    Path("hits.py").write_text(Path(detectors.__file__).read_text().replace('slip=""', f"slip={slip!r}"))
    with Function(f"hits.py:{name}", query=query) as program:
        return of_query(asking.check_query(program, query), name, query, Path("out"))


@pytest.mark.parametrize(
    ("query", "name", "is_measured"),
    [
        ("box-box", "aabbs", False),
        ("sphere-sphere", "spheres", False),
        ("sphere-sphere", "spheres_by_point", False),
        ("sphere-sphere", "spheres_by_normal", False),
        ("obb-obb", "obbs", True),
        ("segment-triangle", "triangle_by_zero", True),
        ("segment-triangle", "triangle_by_side", False),
        ("ray-box", "ray_box_by_zero", True),
        ("segment-triangle", "triangle", True),
        ("ray-box", "ray_box", True),
        ("ray-box", "ray_box_by_minus_one", True),
        ("ray-box", "ray_box_by_infinity", True),
        ("ray-box", "ray_box_by_flag", True),
        ("ray-box", "ray_box_as_in_c", False),
        ("sphere-box", "sphere_box", True),
        ("polygon-polygon", "polygons", True),
        ("hull-hull", "hulls", True),
        ("point-pairs", "point_pairs", False),
        ("box-pairs", "box_pairs", False),
    ],
)
def test_sound_code_has_no_fault(query, name, is_measured):
    result = asked(query, name)
    assert result.wrong == [] and result.borderline < result.pairs / 2
    assert (result.measured > result.pairs / 10) == is_measured


@pytest.mark.parametrize(
    ("query", "name", "slip", "kind", "family", "preset"),
    [
        ("box-box", "aabbs", "no z", "false-hit", "apart on one axis only", "box-box"),
        ("sphere-sphere", "spheres", "squares", "miss", "nearly touching", "sphere-sphere"),
        ("obb-obb", "obbs", "bounds", "false-hit", "edge to edge", "obb-obb"),
        ("obb-obb", "obbs", "swapped", "wrong-contact", "ordinary", "gjk"),
        ("segment-triangle", "triangle", "front only", "miss", "from behind", "segment-triangle"),
        ("segment-triangle", "triangle", "open edges", "leak", "through a shared edge", "segment-triangle"),
        ("segment-triangle", "triangle", "distance", "wrong-contact", "from behind", "segment-triangle"),
        ("ray-box", "ray_box", "skips", "false-hit", "parallel to an axis", "ray-cast"),
        ("ray-box", "ray_box", "behind", "false-hit", "pointing away", "ray-cast"),
        ("ray-box", "ray_box", "divides", "crash", "parallel to a face", "ray-cast"),
        ("ray-box", "ray_box", "minus zero", "miss", "with a minus zero", "ray-cast"),
        ("ray-box", "ray_box", "outside only", "miss", "starting inside", "ray-cast"),
        ("ray-box", "ray_box", "negative", "wrong-contact", "starting inside", "ray-cast"),
        ("ray-box", "ray_box", "normalizes", "wrong-contact", "aimed at it", "ray-cast"),
        ("sphere-box", "sphere_box", "square", "false-hit", "near a corner", "gjk"),
        ("sphere-box", "sphere_box", "no inside", "wrong-contact", "center inside the box", "gjk"),
        ("polygon-polygon", "polygons", "one winding", "wrong-contact", "ordinary", "gjk"),
        ("polygon-polygon", "polygons", "one polygon", "false-hit", "nearly touching", "gjk"),
        ("hull-hull", "hulls", "faces only", "wrong-contact", "ordinary", "gjk"),
        ("point-pairs", "point_pairs", "int", "miss", "negative coordinates", "spatial-split"),
        ("point-pairs", "point_pairs", "full cell", "miss", "many equal points", "spatial-split"),
        ("point-pairs", "point_pairs", "candidates", "false-hit", "ordinary", "spatial-split"),
        ("box-pairs", "box_pairs", "small only", "miss", "one huge box among small ones", "sweep-and-prune"),
        ("box-pairs", "box_pairs", "itself", "false-hit", "ordinary", "sweep-and-prune"),
        ("box-pairs", "box_pairs", "no indices", "crash", "ordinary", "sweep-and-prune"),
    ],
)
def test_a_mistake_is_named_and_opens_in_its_preset(query, name, slip, kind, family, preset):
    wrong = [each for each in asked(query, name, slip).wrong if each.kind == kind]
    assert family in {each.family for each in wrong}
    for path in write_cases(Path("out"), query, wrong[::10]):
        moment, drawing = open_script(path).at(3), Drawing()
        moment.preset.draw(moment.state, moment.settings, drawing)
        assert moment.preset.name == preset
        text, color = drawing.verdict or ("", None)
        assert kind == "crash" or (color == GOOD or "left out" in text) == (kind != "false-hit")


def test_a_triangle_with_one_side_does_not_leak():
    assert {each.kind for each in asked("segment-triangle", "triangle", "front only").wrong} == {"miss"}


def test_a_crowd_is_shrunk_to_a_pair_that_still_fails(monkeypatch):
    monkeypatch.setattr(asking, "_MOST_TRIES", 40)
    for each in asked("point-pairs", "point_pairs", "int").wrong:
        points, radius = arguments_of(each.case)
        assert len(points) == 2 and points == [tuple(round(part, 3) for part in point) for point in points]
        assert list(detectors.point_pairs(points, radius, "int")) == [] != list(detectors.point_pairs(points, radius))


def test_rounding_at_an_edge_and_repeated_pairs_are_traits(monkeypatch):
    monkeypatch.setitem(asking.QUERIES, "segment-triangle", (pairs.segments, 60))
    report = of_query(asked("segment-triangle", "triangle"), "hit", "segment-triangle", Path("out")).data
    assert report["faults"] == {} and report["traits"]["leak"] > 0
    result = asked("point-pairs", "point_pairs", "both ways")
    assert result.wrong == [] and result.repeats > 0


@pytest.mark.parametrize(
    ("query", "name", "slip", "texts"),
    [
        ("polygon-polygon", "polygons", "reversed", ["right one, reversed.", "return _push(a, b,", "example: a = [("]),
        ("ray-box", "ray_box", "divides", ["ZeroDivisionError", "raised the error:\n      scale = "]),
    ],
)
def test_the_report_shows_the_line_and_an_example(query, name, slip, texts):
    printed = reported(query, name, slip).published(as_json=False)
    assert [text for text in texts if text not in printed] == []


def test_code_that_hangs_is_given_up_on(monkeypatch):
    monkeypatch.setattr(asking, "_SECONDS_OF_HANGS", 0.1)
    Path("hits.py").write_text(
        "def hit(points, radius):\n    while len(set(points)) < len(points) / 2: pass\n    return []"
    )
    with Function("hits.py:hit", Calling(timeout=0.2), "point-pairs") as program:
        hangs = [each for each in asking.check_query(program, "point-pairs").wrong if each.kind == "hang"]
    assert [each.family for each in hangs] == ["many equal points"]


@pytest.mark.parametrize(
    ("answer", "hit", "push"),
    [
        ([[0, 1], 2], True, (0, 2, 0)),
        ([2, [0, 1]], True, (0, 2, 0)),
        ([True, [0, 1], 2], True, (0, 2, 0)),
        ([1, 0.5], True, (1, 0.5, 0)),
        ([0, 0], False, (0, 0, 0)),
        ([False, [0, 1]], False, None),
        ([[0, 0], [1, 1]], True, None),
    ],
)
def test_the_ways_to_give_a_push(answer, hit, push):
    assert read_push(answer, 2, Style.of([]))[::2] == (hit, push)


@pytest.mark.parametrize(
    ("query", "hit", "kinds"),
    [
        ("sphere-sphere", "math.dist(a['center'], b['center']) <= a['radius'] + b['radius'] + 0.05", {"false-hit"}),
        ("point-pairs", "[[0, 1]] * (math.dist(*points[:2]) <= radius)", {"miss"}),
        ("ray-box", "'yes'", {"crash"}),
    ],
)
def test_a_command_is_asked_in_json(query, hit, kinds):
    Path("hits.py").write_text(
        "import json, math, sys\nfor asked in map(json.loads, sys.stdin):\n    globals().update(asked)\n"
        f"    print(json.dumps({{'hit': {hit}}}))\n"
    )
    with Command(f"'{sys.executable}' hits.py", query) as program:
        assert {each.kind for each in asking.check_query(program, query).wrong} == kinds


@pytest.mark.parametrize("preset", ["obb-obb", "box-box", "sphere-sphere", "segment-triangle"])
def test_a_pair_that_is_no_pair_is_refused(preset):
    with pytest.raises(InputError, match="pair: it needs"):
        run(preset, pair="1 2 3")


@pytest.mark.parametrize(("members", "answer"), [("1 2 3", ""), ("-1 0 0 0", ""), ("1 0 0 0", "0 1")])
def test_members_that_are_none_are_refused(members, answer):
    with pytest.raises(InputError, match=r"^(members|answer)"):
        run("spatial-split", members=members, answer=answer)
