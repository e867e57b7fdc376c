import html
import json
import os
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from hitbench.scenes import InputError, run
from hitbench.scenes.playback.events import Set
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.playback.options import Options
from hitbench.scenes.playback.session import Session
from hitbench.scenes.search.probing.cracks import find_cracks
from hitbench.scenes.search.probing.level_probe import LevelProbe
from hitbench.scenes.search.probing.site import Site
from hitbench.viewer.render import capture
from hitbench.viewer.render.program import Instanced
from support.cli import ROOT, answer, hitbench, refusal

CAVE, COURTYARD = ROOT / "examples/levels/cave.tmx", ROOT / "examples/levels/courtyard.obj"
ROOM = "1111111111\n1000000001\n1000000001\n1000000001\n1111111111\n"


def test_the_body_walks_from_the_spawn_up_the_slope_in_the_maps_own_pixels():
    result = run(CAVE, frames=120, body_size="12x16")
    assert result.frames[0].position == pytest.approx((48 + 1.6, 216, 0), abs=0.2)
    assert result.frames[-1].position == pytest.approx((240, 184, 0)) and not result.faults


@pytest.mark.parametrize("method", ["character", "exact", "swept-box", "push-axes", "segment", "sphere-overlap"])
@pytest.mark.parametrize("scale", [1, 32])
def test_any_method_walks_a_grid_to_its_wall(method, scale):
    Path("room.txt").write_text(ROOM)
    half = 0 if method == "segment" else 0.25
    end = run("room.txt", method, 120, start="2,2", body_size=scale / 2, scale=scale).frames[-1].position
    assert end == pytest.approx((9 - half, 4 - half, 0), abs=1e-4)


def test_without_a_spawn_the_body_starts_free_and_inside():
    Path("room.csv").write_text("\n".join(",".join(row) for row in ROOM.split()))
    x, y, _ = run("room.csv", frames=30, speed=0).frames[-1].position
    assert 1 < x < 9 and y == pytest.approx(4 - 0.95 / 2)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"start": "1"}, "x, y"),
        ({"start": "a,b"}, "start"),
        ({"body_size": "0x3"}, "body size"),
        ({"solid": "-*"}, "nothing in it is solid"),
    ],
)
def test_bad_options_are_named(settings, said):
    with pytest.raises(InputError, match=said):
        run(CAVE, **settings)


def test_a_switch_in_the_panel_takes_a_layer_out_and_a_recording_keeps_that():
    session = Session(open_script(CAVE))
    [switch] = [s for s in session.now.preset.switches(session.now.settings) if s.label.startswith("Slopes")]
    session.do(Set(switch.name, switch.value))
    last = [session.step() for _ in range(120)][-1].moment.frame
    assert last.position.y > 210  # with the slope, it would have climbed to 184
    Path("walk.jsonl").write_text(session.text_up_to_now())
    assert run("walk.jsonl").frames[-1].position == last.position


def test_a_switch_leaves_the_other_layers_as_they_were():
    things = [{"name": name, "x": 20 * x, "width": 9, "height": 9} for x, name in enumerate(["wall", "zombie", ""])]
    layers = [{"type": "objectgroup", "name": name, "objects": things} for name in ("Obstacles", "Planks")]
    Path("map.tmj").write_text(json.dumps({"tilewidth": 16, "tileheight": 16, "layers": layers}))
    session = Session(open_script("map.tmj", settings={"one-way": "Planks"}))
    preset, settings = session.now.preset, session.now.settings
    assert len(preset.solids(settings)) == 5
    assert [len(preset.solids(settings | {"solid": s.value})) for s in preset.switches(settings)] == [3, 2]


def test_probing_finds_the_one_tile_hole_and_clears_a_sound_method():
    found = answer("probe", CAVE)
    assert found["faults"] == {}
    assert [(leak["kind"], leak["position"][0]) for leak in found["leaks"]] == [("hole", 344)]


def test_probing_pins_snags_and_shrinks_each_to_a_few_solids():
    Path("room.txt").write_text(ROOM)
    found = answer("probe", "room.txt", "--method", "push-shortest", "--trials", 200, "--max-speed", 9)
    assert found["leaks"] == [] and set(found["faults"]) == {"snag"}
    for place in found["faults"]["snag"]["places"]:
        assert Path(place["case"]).read_text().count("[[box]]") <= 3
        assert run(place["case"]).faults["snag"]
    command = shlex.split(html.unescape(re.search("<pre>(.*?)</pre>", Path(found["report"]).read_text())[1]))
    assert command[:2] == ["hitbench", "view"] and Path(command[2]).exists()


def test_probing_finds_the_crack_and_a_point_falls_through_its_case():
    [leak] = answer("probe", COURTYARD, "--method", "exact", "--set", "body=sphere", "--trials", 20)["leaks"]
    assert leak["kind"] == "crack" and abs(leak["position"][0] - leak["position"][2]) < 0.02
    assert run(leak["case"], frames=60).frames[-1].position.y < -1


@pytest.mark.parametrize(
    ("gap", "wall", "widths"),
    [(0, False, []), (1e-5, False, [1e-5]), (0.03, False, [0.03]), (0.03, True, []), (2, False, [])],
)
@pytest.mark.parametrize("few_edges", [0, 100], ids=["compiled", "plain"])
def test_a_crack_is_a_narrow_gap_with_nothing_in_it(gap, wall, widths, few_edges, monkeypatch):
    monkeypatch.setattr("hitbench.scenes.search.probing.cracks._FEW_EDGES", few_edges)
    triangles = [[(0, 0, -3), (-3, 0, 0), (0, 0, 3)], [(gap, 0, -2), (gap, 0, 2), (3, 0, 0)]]
    triangles += [[(x, -1, -9), (x, -1, 9), (x, 9, 0)] for x in (0, gap) if wall]
    cracks, _ = find_cracks(np.array(triangles, float), 1.0)
    assert [crack.width for crack in cracks if abs(crack.normal.y) == 1][:1] == pytest.approx(widths, rel=0.01)


def test_a_users_function_is_checked_on_a_level():
    Path("room.txt").write_text(ROOM)
    Path("game.py").write_text(
        "def move(rect, step, solids):\n    if rect.move(step).collidelist(solids) < 0:\n        rect.move_ip(step)\n"
    )
    found = answer("check", "game.py:move", "--level", "room.txt", "--max-speed", 0.5, "--trials", 40, status=1)
    assert {"gap", "stick"} <= set(found["faults"]) and "tunnel" not in found["faults"]


def test_a_large_level_is_uploaded_once_and_only_where_it_is_seen(monkeypatch):
    Path("wide.txt").write_text("\n".join(("1" if row % 4 == 3 else "0") * 400 for row in range(160)))
    sizes, upload = [], Instanced.upload
    monkeypatch.setattr(Instanced, "upload", lambda self, rows: sizes.append(len(rows)) or upload(self, rows))
    moment = open_script("wide.txt").at(3)
    capture.picture(moment, (320, 180))
    first = list(sizes)
    capture.picture(moment.stepped(), (320, 180))
    assert sizes == first and 0 < sum(size for size in first if size <= 1024) < 16_000 / 2


@pytest.mark.parametrize("level", [CAVE, COURTYARD], ids=lambda path: path.stem)
def test_picture(level, hitbench_shot):
    hitbench_shot(level, 90, name=level.stem, size="800x450")


def test_a_sound_function_in_whole_pixels_passes_on_a_grid():
    Path("room.txt").write_text(ROOM)
    function = f"{ROOT}/examples/own_code/sprite_adapter.py:move"
    options = shlex.split("--level room.txt --tile-size 32 --body-size 24x30 --max-speed 12 --trials 150")
    assert answer("check", function, *options, "--whole-pixels")["faults"] == {}
    assert answer("check", function, *options, status=1)["faults"]


def test_a_check_on_a_level_keeps_to_the_timeout():
    Path("room.txt").write_text(ROOM)
    Path("game.py").write_text("import time\ntime.sleep(1)\ndef move(rect, step, solids): ...\n")
    assert "within 0.2 s" in refusal("check", "game.py:move", "--level", "room.txt", "--timeout", 0.05)


def test_a_check_on_a_grid_tells_the_move_in_pixels_and_warns_of_mixed_units():
    Path("room.txt").write_text(ROOM)
    Path("game.py").write_text("def move(rect, step, solids):\n    rect.move_ip(step)\n")
    options = shlex.split("check game.py:move --level room.txt --body-size 12x14 --max-speed 9 --trials 20")
    done = hitbench(*options, "--tile-size", 16, status=1)
    told = re.search(r"center at \((.*?)\), it was to move by \((.*?)\), and moved by \((.*?)\)", done.stdout)
    start, wanted, moved = (np.array(part.split(","), float) for part in told.groups())
    assert moved == pytest.approx(wanted, abs=1e-3) and "tile" not in done.stderr
    assert (start >= (22, 23)).all() and (start <= (138, 57)).all()
    assert ((start + moved < (22, 23)) | (start + moved > (138, 57))).any()
    assert "give --tile-size" in hitbench(*options, status=1).stderr


def test_a_probe_finds_the_same_with_helpers_as_alone(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    Path("room.txt").write_text(ROOM)
    moment = Options.of("push-both").open("room.txt").at(0)
    site, level = Site.of(moment.preset, moment.settings), moment.preset.solids(moment.settings).level
    alone, helped = (LevelProbe(site, level, trials=150) for _ in range(2))
    list(alone.steps())
    with helped.crew(moment.preset, moment.settings) as crew:
        assert crew.has_helpers
        list(helped.steps(crew))
    found = [[(each.example.fault, each.count, each.from_speed) for each in probe.found] for probe in (alone, helped)]
    assert found[0] == found[1] != [] and alone.coverage == helped.coverage
