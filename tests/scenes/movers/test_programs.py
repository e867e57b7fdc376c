"""Programs in protocol 2, as methods of the bench."""

import itertools
import json
import shlex
import sys
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Vec3
from hitbench.scenes import InputError, Scene
from hitbench.scenes.movers import registry
from hitbench.scenes.movers.program import Command
from hitbench.scenes.playback.events import Steer
from hitbench.scenes.playback.options import Options
from hitbench.scenes.playback.running import frames_of
from hitbench.scenes.playback.session import Session
from hitbench.scenes.referee import Allow
from hitbench.scenes.search.check.examination import Examination
from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.simulation.motion import Motion
from hitbench.viewer.shots.shot import read_shots
from support.cli import ROOT, answer, refusal

EXAMPLES = ROOT / "examples"


@pytest.fixture(autouse=True)
def open_space():
    Path("open.toml").write_text("[body]\nsize = [1, 1, 1]\ndrive = [6, 0, 0]\n")
    yield
    while registry.admitted():
        registry.admitted().popitem()[1].close()


def flier(trick="", **hello):
    return shlex.join([sys.executable, "-S", str(ROOT / "tests/support/program.py"), json.dumps(hello), trick])


def played(command, scene="open.toml", frames=8, **options):
    return list(frames_of(Options.of(command=command, **options).open(scene), frames))


def told(key):
    return [line[key] for line in map(json.loads, Path("told.jsonl").read_text().splitlines()) if key in line]


def test_a_level_is_sent_once_as_a_mesh():
    played(flier(), EXAMPLES / "levels/courtyard.obj")
    [world], [body] = told("world"), told("body")
    [mesh] = world["mesh"]
    assert len(told("dt")) == 8 and len(mesh["vertices"]) < len(mesh["faces"]) * 2
    assert (body["shape"], body["radius"], body["height"]) == ("capsule", 0.3, 1.7)


def test_a_solid_that_it_does_not_take_is_a_mesh_or_is_refused():
    ramp = EXAMPLES / "scenes/ramp.toml"
    played(flier(), ramp)
    assert {kind: len(solids) for kind, solids in told("world")[0].items()} == {"box": 1, "mesh": 1}
    with pytest.raises(InputError, match="solids of the kind turned-box"):
        played(flier(solids=["box"]), ramp)
    with pytest.raises(InputError, match="cannot run this scene: too dark"):
        played(flier("refuses"))
    with pytest.raises(InputError, match="is flat"):
        played(flier(flat=True), EXAMPLES / "levels/courtyard.obj")


def test_moving_solids_are_told_each_frame_and_pixels_are_scaled():
    frames = played(flier(pixels=True), EXAMPLES / "scenes/moving-wall.toml", 3)
    assert [moved["center"][0] for [moved] in told("moved")] == pytest.approx([160, 156, 152])
    assert told("body")[0]["size"] == [40, 40, 40] and frames[-1].position.x == pytest.approx(0.15)


def test_a_rewind_goes_on_from_the_state_of_that_frame():
    session = Session(Options.of(command=[flier(), flier(name="other")], fps=[60, 30]).open("open.toml"))
    for _ in range(10):
        session.step()
    session.seek(4)
    session.do(Steer((-1, 0, 0)))
    session.step()
    session.step()
    moves = [lane.state.motion.move for lane in session.now.lanes]
    assert [round(move.position.z * 1e6) for move in moves] == [6, 3, 6, 3]
    assert [move.position.x for move in moves] == pytest.approx([0.2] * 4)
    assert moves[0].contacts[0].normal == (0, 1, 0)
    assert len(told("dt")) < 70  # runs side by side have a process each, and do not replay on every frame


def test_a_program_that_does_not_repeat_itself_starts_afresh_after_a_rewind():
    moments = list(itertools.islice(Options.of(command=flier("never repeats")).open("open.toml").moments(), 6))
    moments[3].stepped()
    assert told("body")[-1]["position"] == list(moments[3].frame.position)


def test_what_a_program_declares_in_pixels_is_scaled_with_the_body():
    with Command(flier(pixels=True, allow="skin=1")) as program:
        body = Examination(program, Fit((1, 1), 0.3, is_3d=True), Allow(), False, None)
    assert body.allow.skin == 1 / 40 and body.fit.margin < 0.05


def test_a_program_that_keeps_its_world_is_told_only_the_body():
    name = Options.of(command=flier(keeps_world=True)).open("open.toml").at(0).settings.method
    scene = Scene(Aabb.around((0, 0, 0), (1, 1, 1)), (0, 0, 0), [Aabb((5, 0, 0), (6, 1, 1))])
    motion = Motion.begin(scene, name).advanced(None, 0.1, Allow())
    assert motion.placed(Vec3(0, 7, 0)).advanced(None, 0.1, Allow()).move.position.y == 7
    assert (len(told("world")), len(told("body"))) == (1, 2)


@pytest.mark.parametrize(
    ("trick", "kind", "words"),
    [
        ("is late", "hang", "flier: It timed out"),
        ("dies", "crash", "flier: Its process ended with status 3"),
        ("babbles", "crash", "flier: Its answer is not JSON"),
        ("answers NaN", "crash", "flier gave no move: its position is not finite"),
    ],
)
def test_one_failure_is_named_and_costs_one_frame(trick, kind, words):
    frames = played(flier(trick), timeout=0.7)
    [fault] = [fault for frame in frames for fault in frame.faults]
    assert fault.kind == kind and words in fault.detail and "my last words" in fault.detail
    assert frames[-1].position.x == pytest.approx(0.7)


@pytest.mark.parametrize("trick", ["repeats itself", "logs the question", "starts slowly"])
def test_stale_answers_and_a_slow_start_are_no_faults(trick):
    Path("done").touch()
    frames = played(flier(trick), timeout=0.24 if trick == "starts slowly" else 2, frames=1)
    assert not frames[0].faults and frames[0].position.x == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("hello", "words"),
    [
        ({"solids": ["turned_box"]}, "Did you mean 'turned-box'"),
        ({"bodies": []}, "bodies"),
        ({"allow": "skim=1"}, "unknown allowance"),
        ({"protocol": 3}, "protocol 3"),
    ],
)
def test_a_wrong_hello_is_refused(hello, words):
    with pytest.raises(InputError, match=words):
        played(flier(**hello))


def test_a_program_that_never_repeats_the_id_is_refused():
    assert "must repeat the id" in refusal("check", "--command", flier("forgets the id"), "--timeout", 0.1)


def test_the_commands_take_both_protocols_and_tell_names_apart():
    Path("old.py").write_text(
        "import json, sys\nfor line in sys.stdin:\n    asked = json.loads(line)\n"
        "    print(json.dumps({'to': [a + b for a, b in zip(asked['rect'], asked['move'])]}))\n"
    )
    old = shlex.join([sys.executable, "old.py"])
    commands = [word for command in (old, flier(name="exact")) for word in ("--command", command)]
    methods = answer("compare", "open.toml", "--method", "exact", *commands, "--frames", 10)["methods"]
    assert {name: round(run["position"][0], 6) for name, run in methods.items()} == {"exact": 1, old: 1, "exact 2": 1}


def test_a_shots_file_runs_its_command_in_its_own_folder():
    Path("shots").mkdir()
    Path("shots/flier.py").write_bytes((ROOT / "tests/support/program.py").read_bytes())
    command = json.dumps(shlex.join([sys.executable, "flier.py", "{}", ""]))
    Path("shots/shots.toml").write_text(f'[[shot]]\nname = "a"\nscene = "../open.toml"\ncommand = {command}\n')
    [shot] = read_shots(Path("shots/shots.toml"))
    assert shot.open()[0].at(5).frame.position.x == pytest.approx(0.5)
    assert str(Path("shots/flier.py").resolve()) in shot.command(5)
