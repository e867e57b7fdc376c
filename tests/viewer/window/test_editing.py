"""The editor on the bench, its files, and the camera, without a window."""

import shutil
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import METHODS
from hitbench.collision.vec import AXES
from hitbench.scenes import InputError, View, run
from hitbench.scenes.editing import grips
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets import built_in
from hitbench.viewer.render.camera import Camera, Orbit, Rect
from hitbench.viewer.shots.adding import add_shot
from hitbench.viewer.shots.shot import read_shots
from hitbench.viewer.window import keys
from hitbench.viewer.window.bench import Bench
from hitbench.viewer.window.editor import Editor
from hitbench.viewer.window.files import Files
from hitbench.viewer.window.mouse import Mouse
from support.cli import ROOT

STAGE = Rect(0, 0, 900, 500)
WALL = (ROOT / "examples/scenes/thick-wall.toml").read_text()
PLAIN_WALL = "\n".join(line.partition("#")[0] for line in WALL.splitlines())


def opened(scene, **options):
    bench = Bench(Options.of(**options).open(scene), Path(), None if scene in built_in() else Path(scene))
    editor = Editor(bench)
    return bench, editor, Files(editor)


def wait(bench, frames):
    for _ in range(frames):
        bench.advance(bench.now.settings.dt * 1.0001)
    look(bench)


def look(bench):
    bench.drawings = bench.now.drawings()
    view = bench.view._replace(bounds=bench.view.around(bench.drawings[0].followed))
    bench.cameras = [Camera(view, bench.orbit, STAGE, STAGE)]
    return bench.cameras[0]


def mouse_of(editor):
    return Mouse(editor, opens_fault=lambda *_: False)


def edit(editor):
    editor.add("box")
    editor.update()


def test_looking_at_a_solid_changes_nothing():
    bench, editor, files = opened("box-response")
    wait(bench, 30)
    before, mouse = bench.now, mouse_of(editor)
    mouse.press(*look(bench).project(Vec3(7.1, 3, 1)), grabs=True)
    mouse.release()
    assert editor.is_on and editor.draft.shape == Aabb((7, 0, -1), (7.25, 4.5, 1))
    editor.leave()
    assert bench.now is before and not bench.paused and not files.is_unsaved


def test_r_goes_back_to_where_the_body_was_dragged():
    bench, editor, _ = opened("box-response")
    home, mouse, camera = bench.now.frame.position, mouse_of(editor), look(bench)
    mouse.press(*camera.project(home), grabs=True)
    mouse.drag(*camera.project(Vec3(3, 4, 0)), 0, 0, pans=False)
    mouse.release()
    keys.press(bench, "RIGHT")
    wait(bench, 5)
    keys.press(bench, "R")
    assert bench.now.frame.position == pytest.approx((3, 4, 0))
    editor.enter()
    keys.press(bench, "M")
    editor.update()
    assert editor.draft.scene.position == pytest.approx((3, 4, 0))
    keys.press(bench, "Shift+R")
    assert bench.now.frame.position == home


def test_settings_go_into_the_draft_and_can_be_undone():
    bench, editor, files = opened("box-response")
    edit(editor)
    for key in "=M":
        keys.press(bench, key)
        editor.update()
    editor.draft.save(Path("mine.toml"))
    assert (editor.draft.file.method, editor.draft.scene.drive) == ("drop-axis", (24, 0, 0))
    editor.draft.undo()
    editor.update()
    assert (bench.now.settings.method, bench.now.settings.speed, files.is_unsaved) == ("stop", 24, True)


@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
def test_switching_with_unsaved_changes_asks_first(answer):
    bench, editor, files = opened("box-response")
    edit(editor)
    keys.press(bench, "]")
    assert bench.now.preset.name == "my-box-response.toml"
    bench.prompt.answers.get(answer, lambda: None)()
    if answer == "Save":
        with pytest.raises(InputError, match="cannot write"):
            bench.prompt.then(Path("/dev/null/mine.toml"))
        assert files.is_unsaved
        bench.prompt.then(Path("mine.toml"))
    assert Path("mine.toml").exists() == (answer == "Save")
    assert (bench.now.preset.name == "seams") != files.is_unsaved == (answer == "Cancel")


def test_a_file_that_cannot_be_opened_loses_nothing():
    bench, editor, files = opened("seams")
    edit(editor)
    Path("bad.toml").write_text("[body")
    Path("code.py").write_text("open('ran', 'w')\n" + (ROOT / "examples/pinball.py").read_text())
    for name, said in (("bad.toml", "not valid TOML"), ("code.py", "command line"), ("absent.toml", "cannot read")):
        with pytest.raises(InputError, match=said):
            files.open(Path(name))
    assert files.is_unsaved and bench.prompt is None and not Path("ran").exists()


def test_a_scene_reloads_when_saved_and_a_bad_save_leaves_the_old_one():
    Path("wall.toml").write_text(WALL)
    bench, _, files = opened("wall.toml", speed=48)
    Path("wall.toml").write_text(WALL + "\n[[sphere]\n")
    files.reload_if_saved()
    assert "not valid TOML" in bench.problem and bench.now.state.motion.world.count == 1
    keys.press(bench, "]")
    assert not files.problem
    keys.press(bench, "[")
    bench.set("speed", 48)
    assert files.problem
    Path("wall.toml").write_text(WALL + "\n[[sphere]]\nradius = 1\ncenter = [0, 9, 0]\n")
    files.reload_if_saved()
    assert (bench.problem, bench.now.state.motion.world.count, bench.now.settings.speed) == ("", 2, 48)


def test_a_level_reloads_with_the_body_where_it_was():
    Path("level.csv").write_text("0,0,0,0,0,0\n0,0,0,0,0,0\n1,1,1,1,1,1\n")
    bench, _, files = opened("level.csv")
    keys.press(bench, "RIGHT")
    wait(bench, 5)
    place, count = bench.now.frame.position, bench.now.state.motion.world.count
    Path("level.csv").write_text("1,0,0,0,0,0\n0,0,0,0,0,0\n1,1,1,1,1,1\n\n")
    files.reload_if_saved()
    assert bench.now.state.motion.world.count == count + 1 and bench.now.frame.position == place


@pytest.mark.parametrize(
    ("text", "elsewhere", "said"), [(WALL + "\n# mine", "", "comments"), (PLAIN_WALL, "\n\n", "another")]
)
def test_neither_the_draft_nor_the_file_is_overwritten_unasked(text, elsewhere, said):
    Path("wall.toml").write_text(text)
    bench, editor, files = opened("wall.toml")
    edit(editor)
    if elsewhere:
        Path("wall.toml").write_text(text + elsewhere)
    files.reload_if_saved()
    assert (bench.prompt is not None) == bool(elsewhere)
    bench.prompt = None  # Cancel
    files.reload_if_saved()
    assert bench.prompt is None
    files.save()
    assert said in bench.prompt.title and files.is_unsaved and Path("wall.toml").read_text() == text + elsewhere


def test_a_file_saved_elsewhere_replaces_a_draft_on_request():
    Path("wall.toml").write_text(WALL)
    bench, editor, files = opened("wall.toml")
    edit(editor)
    Path("wall.toml").write_text("fps = 30\n" + PLAIN_WALL.replace("fps = 60", ""))
    files.reload_if_saved()
    bench.prompt.answers["Reload"]()
    assert (bench.now.settings.fps, bench.now.state.motion.world.count, files.is_unsaved) == (30, 1, False)


def test_an_open_file_is_saved_in_place_and_a_recording_keeps_the_edits():
    Path("wall.toml").write_text(PLAIN_WALL)
    bench, editor, files = opened("wall.toml")
    bench.session.start_recording(Path("run.jsonl"))
    grips.aim_grip(editor.enter()).drag(Vec3(0, 1, 0), 0.1)
    files.save()
    files.reload_if_saved()
    editor.play()
    wait(bench, 9)
    bench.session.stop_recording()
    assert bench.prompt is None and bench.now.frame.position.y > 0
    assert run("wall.toml", frames=9).frames[-1].position == run("run.jsonl").frames[-1].position
    assert run("run.jsonl").frames[-1].position == bench.now.frame.position


def test_the_users_own_function_goes_along_until_another_method_is_chosen():
    shutil.copy(ROOT / "examples/own_code/per_axis.py", "mine.py")
    bench, editor, _ = opened("box-response", method="mine.py:move")
    for name in ("seams", "box-box", "slopes"):
        bench.open(built_in()[name])
        assert bench.now.settings.get("method", "mine.py:move") == "mine.py:move"
    edit(editor)
    assert bench.now.settings.method == editor.picture()[0].settings.method == "mine.py:move"
    assert editor.draft.file.method == "push-axes"
    editor.drop()
    keys.press(bench, "M")
    bench.open(built_in()["seams"])
    assert bench.now.settings.method == "push-shortest"


def test_the_previous_method():
    bench, *_ = opened("box-response")
    keys.press(bench, "Shift+M")
    assert bench.now.settings.method == "none"


def test_each_preset_has_its_own_timeline_and_names_the_fault_that_it_draws():
    bench, *_ = opened("seams")
    wait(bench, 40)
    keys.press(bench, "[")
    bench.set("speed", 96)
    wait(bench, 20)
    assert (bench.now.age, len(bench.session.entries), bench.now.number) == (20, 21, 60)
    assert (bench.session.entries[-1].fault.kind, bench.fault_drawn.kind) == ("gap", "tunnel")


@pytest.mark.parametrize("name", ["bounce", "max_bounces", "max_slope"])
def test_a_control_is_grayed_just_where_the_method_ignores_it(name):
    values = {"bounce": (0, 0.9), "max_bounces": (0, 64), "max_slope": (5, 60)}[name]
    ramp = "[[box]]\nsize = [40, 1, 9]\nrotation = [0, 0, 20]\n[[box]]\ncenter = [0, -3, 0]\nsize = [60, 1, 9]\n"
    for method in METHODS.values():
        body = {"box": "size = [1, 1, 1]", "point": 'shape = "point"'}.get(method.body, "radius = 0.5")
        start = "position = [-3, 1, 0]\nvelocity = [2, -20, 0]"
        Path("ramp.toml").write_text(
            f'method = "{method.name}"\ngravity = [0, -30, 0]\n[body]\n{body}\n{start}\n{ramp}'
        )
        one, other = (run("ramp.toml", frames=15, **{name: value}).frames[-1].position for value in values)
        now = opened("ramp.toml")[0].now
        assert (one == other) == (name in now.preset.ignored(now.settings)), method.name


@pytest.mark.parametrize("scene", ["box-response", "block-grid", "obb-obb"])
@pytest.mark.parametrize("side", [AXES[0], -AXES[0], AXES[2], -AXES[2], AXES[1]])
def test_the_arrows_steer_the_way_that_they_point_on_the_screen(scene, side):
    for key, way in (("RIGHT", "right"), ("UP", "up")):
        bench, *_ = opened(scene)
        bench.look_from(side)
        camera = look(bench)
        assert camera.back == pytest.approx(side)
        keys.press(bench, key)
        wait(bench, 1)
        walks_in = scene == "block-grid" and key == "UP" and side != AXES[1]
        assert bench.now.frame.velocity.dot(-camera.back if walks_in else getattr(camera, way)) > 0.4


def test_the_wheel_zooms_toward_the_pointer_and_f_frames_the_fault():
    bench, editor, _ = opened("block-grid")
    camera = look(bench)
    point = camera.eye + camera.ray(200, 90) * camera.distance
    for clicks in (3, 4, -1):
        mouse_of(editor).scroll(200, 90, clicks)
    assert look(bench).project(point) == pytest.approx((200, 90)) and bench.orbit.zoom > 2
    keys.press(bench, "F")
    seen = look(bench).on_screen(bench.fault_drawn.bounds)
    assert seen.middle == pytest.approx(STAGE.middle, abs=10) and 100 < seen.height < 400


def test_a_camera_reads_back_from_its_text():
    held = View(Aabb((-1, 0, -2), (3, 4.5, 2)), 0, 9, flat=True)
    for orbit in (Orbit(), Orbit(-30.5, 12, 2.25, Vec3(1, -2, 3e8)), Orbit(held=held)):
        assert Orbit.parse(str(orbit)) == orbit


@pytest.mark.parametrize(
    ("scene", "steers", "method"),
    [("box-response", False, "exact"), ("wall.toml", False, "stop"), ("wall.toml", True, "mine.py:move")],
)
def test_an_added_shot_is_the_frame_on_the_bench(scene, steers, method):
    Path("wall.toml").write_text(WALL)
    shutil.copy(ROOT / "examples/own_code/per_axis.py", "mine.py")
    listing, theirs = Path("tests/shots.toml"), 'format = 1  # mine\n[[shot]]\nname = "old"\nscene = "jump"\n'
    listing.parent.mkdir()
    listing.write_bytes(theirs.replace("\n", "\r\n").encode("utf-16"))
    bench, *_ = opened(scene, method=method, speed=7)
    for key in ["UP"] * steers:
        keys.press(bench, key)
    wait(bench, 12)
    names = [add_shot(listing, bench.session, bench.own_path, Orbit(20, 5), frozenset(["grid"])) for _ in range(2)]
    old, *shots = read_shots(listing)
    assert [shot.name for shot in shots] == names and old.name == "old" and "# mine" in listing.read_text()
    script, frame = shots[1].open()
    assert script.at(frame).frame == bench.now.frame
    assert (Orbit.parse(shots[1].camera), shots[1].hidden) == (Orbit(20, 5), {"grid"})
    assert shots[1].scene.endswith(".jsonl" if steers else scene)
