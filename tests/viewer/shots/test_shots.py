import html
import re
import shlex
import shutil
from pathlib import Path

import pytest
from PIL import Image

from hitbench.collision import Aabb, Vec3
from hitbench.scenes import InputError
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.model.drawing import Filled
from hitbench.scenes.palette import BODY
from hitbench.scenes.playback.opening import open_script
from hitbench.viewer.render import capture
from hitbench.viewer.render.camera import Camera
from hitbench.viewer.shots.baseline import read_baseline
from hitbench.viewer.shots.pixels import BAD_PIXELS_ALLOWED, bad_pixels, difference
from hitbench.viewer.shots.shot import read_shots
from support.cli import ROOT, answer, hitbench, refusal

SHOT = '[[shot]]\nname = "{}"\nscene = "{}"\nframe = 20\nsize = "320x180"\n'


def shots(verb, *more, status=0):
    return {shot["name"]: shot["status"] for shot in answer("shots", verb, "shots.toml", *more, status=status)["shots"]}


@pytest.fixture
def listing():
    shutil.copy(ROOT / "examples/scenes/thick-wall.toml", "my wall.toml")
    Path("shots.toml").write_text(SHOT.format("boxes", "box-box") + SHOT.format("gap", "my wall.toml"))
    return Path("shots.toml")


def test_the_whole_round(listing):
    assert shots("check", status=1) == {"boxes": "missing", "gap": "missing"}
    assert not Path("baselines").exists()
    assert shots("update") == {"boxes": "updated", "gap": "updated"}
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("baselines").iterdir()}

    listing.write_text(listing.read_text() + "speed = 36.000001\n")
    said = hitbench("shots", "check", listing, status=1).stdout
    assert "the picture is the same; the numbers part at frame 1: position" in said
    assert before == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("baselines").iterdir()}
    command = html.unescape(re.search("<pre>(.*?)</pre>", Path("hitbench-report/shots.html").read_text())[1])
    assert shlex.split(command) == [
        "hitbench",
        "view",
        str(Path("my wall.toml").resolve()),
        "--speed",
        "36.000001",
        "--frame",
        "20",
    ]

    assert shots("check", "box*") == {"boxes": "passed"}
    assert shots("update") == {"boxes": "passed", "gap": "updated"}
    assert Path("baselines/boxes.png").stat().st_mtime_ns == before[Path("baselines/boxes.png")][1]
    listing.write_text(SHOT.format("boxes", "box-box"))
    assert answer("shots", "update", listing)["unused"] == [str(Path("baselines/gap.png"))]


def test_names_stay_text_and_stay_in_their_folder():
    names = ["../../out", "/abs", "<script>alert(1)</script>", "CON", "壁 & 'x'"]
    Path("inner").mkdir()
    Path("inner/shots.toml").write_text("".join(SHOT.format(name, "box-box") for name in names), encoding="utf-8")
    hitbench("shots", "check", "inner/shots.toml", status=1)
    page = Path("hitbench-report/shots.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page and 'src="http' not in page
    hitbench("shots", "update", "inner/shots.toml")
    assert [path.parent for path in Path().rglob("*.png")] == [Path("inner/baselines")] * len(names)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (SHOT.format("GAP", "jump"), "duplicate name"),
        (SHOT.format("late", "jmup"), "shot 'late': unknown preset 'jmup'. Did you mean 'jump'?"),
        ("fram = 3", "Did you mean 'frame'?"),
    ],
)
def test_a_mistake_anywhere_writes_nothing(listing, more, said):
    listing.write_text(listing.read_text() + more)
    assert said in refusal("shots", "update", listing)
    assert not Path("baselines").exists()


def test_a_damaged_or_newer_baseline_is_never_overwritten(listing):
    shots("update")
    baseline = Path("baselines/gap.png")
    good, image = baseline.read_bytes(), Image.open(baseline).copy()
    Path("baselines/boxes.png").unlink()
    newer = capture.png_bytes(image, {"hitbench numbers": '{"format": 2}'})
    for data, said in (
        (good[:-900], "damaged"),
        (capture.png_bytes(image), "numbers are gone"),
        (newer, "format 2 is newer"),
    ):
        baseline.write_bytes(data)
        assert said in refusal("shots", "update", listing)
        assert baseline.read_bytes() == data and not Path("baselines/boxes.png").exists()


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_write_leaves_the_old_file(monkeypatch, failure):
    def fail_halfway(path, data):
        with path.open("wb") as file:
            file.write(data[:1])
        raise failure

    Path("kept").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fail_halfway)
    with pytest.raises((KeyboardInterrupt, InputError)):
        write_whole(Path("kept"), b"new")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def move_the_box(drawing, units_per_pixel):
    drawing.filled = [
        Filled(s.moved(Vec3(-3 * units_per_pixel, 0.0, 0.0)) if c == BODY else s, c) for s, c in drawing.filled
    ]


def recolor_the_box(drawing, _):
    drawing.filled = [Filled(s, (c[0] + 0.1, *c[1:]) if c == BODY else c) for s, c in drawing.filled]


def drop_a_line(drawing, _):
    drawing.lines.remove(next(line for line in drawing.lines if line.width == 3))


@pytest.mark.parametrize("change", [None, move_the_box, recolor_the_box, drop_a_line])
def test_the_projects_own_baselines_notice_a_small_change(change, monkeypatch):
    cameras, make = [], Camera.__init__
    monkeypatch.setattr(Camera, "__init__", lambda self, *arguments: cameras.append(self) or make(self, *arguments))
    baseline, moment = (
        read_baseline(ROOT / "tests/viewer/render/baselines/seams.png").image,
        open_script("seams").at(45),
    )
    capture.picture(moment, baseline.size)
    [drawing] = moment.drawings()
    if change:
        change(drawing, cameras[0].units_per_point)
    changed = capture.picture(moment, baseline.size, drawings=[drawing])
    assert (bad_pixels(baseline, changed).sum() > BAD_PIXELS_ALLOWED) == bool(change)


@pytest.mark.parametrize("row", [0, 254, 255, 256, 510, 511])
def test_a_tall_picture_is_compared_alike_in_every_row(row):
    def dot(y):
        image = Image.new("RGB", (3, 513))
        image.putpixel((1, y), (255, 255, 255))
        return image

    blank = Image.new("RGB", (3, 513))
    assert not bad_pixels(dot(row), dot(row + 1)).any()
    assert [place.tolist() for place in bad_pixels(dot(row), blank).nonzero()] == [[row], [1]]
    assert difference(blank, dot(row)).getbbox() == (1, row, 2, row + 1)


def test_a_path_written_on_windows_leads_to_the_same_scene(listing):
    listing.write_text(SHOT.format("gap", ".\\\\my wall.toml"))
    assert read_shots(listing)[0].open()[0].opening.source["name"] == "my wall.toml"


def test_a_scene_far_from_the_origin_is_drawn_as_sharply():
    pictures = []
    for far in (0, 1e8):
        wall = Aabb((far + 2, -2, -1), (far + 3, 2, 1))
        text = f"[body]\nsize = [1, 1, 1]\nposition = [{far}, 0, 0]\n"
        text += f"[[box]]\nmin = {list(wall.min)}\nmax = {list(wall.max)}"
        Path("scene.toml").write_text(text)
        pictures.append(capture.picture(open_script("scene.toml").at(0), (320, 180)))
    assert not bad_pixels(*pictures).any()


def test_the_plugin_in_a_users_own_suite(pytester):
    test = "def test_wall(hitbench_shot):\n    hitbench_shot('box-response', 30, speed={}, size='320x180')"
    pytester.makepyfile(test_game=test.format(24))
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*there is no baseline*", "*1 failed*"])
    pytester.runpytest_subprocess("--hitbench-update").assert_outcomes(passed=1)
    assert (pytester.path / "baselines/test_game.test_wall.png").exists()
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
    pytester.makepyfile(test_game=test.format(48.0))
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*the picture differs*the numbers part*", "*1 failed*"])


def test_the_fixtures_baselines_are_not_called_unused(listing):
    shots("update")
    Path("test_game.py").touch()
    for name in "test_game.test_wall.png", "test_gone.test_wall.png":
        shutil.copy("baselines/gap.png", Path("baselines", name))
    assert answer("shots", "check", listing)["unused"] == [str(Path("baselines/test_gone.test_wall.png"))]


@pytest.mark.parametrize("speed", [150, 180, 200, 240, 300])
def test_a_clip_never_skips_the_frame_on_which_a_fault_begins(speed, monkeypatch):
    script = open_script(ROOT / "examples/scenes/thin-wall.toml").with_settings({"speed": speed, "method": "stop"})
    onset = next(moment.number for moment in script.moments() if moment.lanes[0].tally)
    drawn = []
    monkeypatch.setattr(capture, "picture", lambda moment, size: drawn.append(moment.number) or Image.new("RGB", size))
    capture.write_clip(Path("clip.png"), script, 0, 30, (8, 8), iter)
    assert onset in drawn and (drawn[0], drawn[-1], len(set(drawn))) == (0, 30, 13)
