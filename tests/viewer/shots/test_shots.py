import html
import json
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
from hitbench.scenes.playback.recording import PNG_KEY
from hitbench.scenes.playback.session import Session
from hitbench.viewer.render import capture, clips
from hitbench.viewer.render.camera import Camera, Orbit
from hitbench.viewer.shots.baseline import LOOK, read_baseline, write_baseline
from hitbench.viewer.shots.checking import check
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
    assert not Path("hitbench-report/shots.html").exists()
    assert shots("update") == {"boxes": "passed", "gap": "updated"}
    assert Path("baselines/boxes.png").stat().st_mtime_ns == before[Path("baselines/boxes.png")][1]
    listing.write_text(SHOT.format("boxes", "box-box"))
    assert answer("shots", "update", listing)["unused"] == [str(Path("baselines/gap.png"))]


def test_a_passing_check_removes_no_page_but_its_own(listing):
    Path("shots.html").write_text("mine")
    shots("update", "--out", ".")
    assert Path("shots.html").read_text() == "mine"


@pytest.mark.parametrize("look", [LOOK - 1, LOOK + 1])
def test_in_another_look_the_numbers_alone_decide(listing, look):
    shots("update")
    path, text = Path("baselines/gap.png"), listing.read_text()
    drawn = read_baseline(path)
    write_baseline(path, drawn._replace(image=Image.new("RGB", (9, 9)), look=look))
    assert "`update` will renew it" in hitbench("shots", "check", listing).stdout
    assert [shot["outdated"] for shot in answer("shots", "check", listing)["shots"]] == [False, True]
    listing.write_text(text + "speed = 37\n")
    assert shots("check", status=1) == {"boxes": "passed", "gap": "failed"}
    listing.write_text(text)
    assert shots("update") == {"boxes": "passed", "gap": "updated"}
    assert read_baseline(path) == drawn


@pytest.fixture
def broken(listing):
    shutil.copy(ROOT / "tests/viewer/render/broken_game.py", ".")
    listing.write_text(listing.read_text().replace("frame = 20", "frame = 9"))
    return listing.read_text()


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ('method = "broken_game.py:crashes"', "ZeroDivisionError"),
        ('method = "broken_game.py:hangs"\nallow = "crash"', "is a hang"),
        ('method = ["exact", "broken_game.py:crashes"]', "is a crash with broken_game.py:crashes"),
    ],
)
def test_a_crash_or_a_hang_is_never_a_baseline(listing, broken, more, said):
    listing.write_text(broken + more)
    for verb in ("update", "check"):
        printed = hitbench("shots", verb, listing, status=1).stdout
        assert said in printed and "shots update" not in printed
        assert said in Path("hitbench-report/shots.html").read_text(encoding="utf-8")
    assert [path.name for path in Path("baselines").iterdir()] == ["boxes.png"]


def test_a_crash_between_the_frames_of_a_faster_lane_counts(listing):
    code = "errors = ['once']\ndef move(rect, movement, solids):\n"
    code += "    if errors and rect.centerx > 1.5 * movement[0]:  # on the third step\n"
    code += "        raise ValueError(errors.pop())\n    return rect.move(movement)\n"
    Path("game.py").write_text(code)
    listing.write_text(listing.read_text() + 'method = "game.py:move"\nfps = [60, 120]')
    [_, gap] = answer("shots", "update", listing, status=1)["shots"]
    assert "frame 2 is a crash with game.py:move at 120 fps" in gap["summary"] and "once" in gap["error"]


def test_a_stored_crash_passes_only_while_it_is_allowed(listing, broken):
    crashing = broken + 'method = "broken_game.py:crashes"\n'
    listing.write_text(crashing + 'allow = "crash"')
    assert shots("update")["gap"] == "updated" and shots("check")["gap"] == "passed"

    path = Path("baselines/gap.png")
    image, numbers, _ = read_baseline(path)
    path.write_bytes(first := capture.png_bytes(image, {"hitbench numbers": json.dumps({"frames": numbers})}))
    assert shots("check")["gap"] == "passed"
    listing.write_text(crashing)
    assert shots("check", status=1)["gap"] == shots("update", status=1)["gap"] == "failed"
    assert path.read_bytes() == first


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
    newer = capture.png_bytes(image, {"hitbench numbers": '{"format": 3}'})
    for data, said in (
        (good[:-900], "damaged"),
        (capture.png_bytes(image), "numbers are gone"),
        (newer, "format 3 is newer"),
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
    capture.picture(moment, baseline.size, labeled=False)
    [drawing] = moment.drawings()
    if change:
        change(drawing, cameras[0].units_per_point)
    changed = capture.picture(moment, baseline.size, drawings=[drawing], labeled=False)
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


def test_the_fixtures_baselines_are_not_called_unused(listing):
    shots("update")
    Path("test_game.py").touch()
    for name in "test_game.test_wall.png", "test_gone.test_wall.png":
        shutil.copy("baselines/gap.png", Path("baselines", name))
    assert answer("shots", "check", listing)["unused"] == [str(Path("baselines/test_gone.test_wall.png"))]


@pytest.mark.parametrize("speed", [150, 180, 200, 240, 300])
def test_a_clip_never_skips_the_frame_on_which_a_fault_begins(speed):
    script = open_script(ROOT / "examples/scenes/thin-wall.toml").with_settings({"speed": speed, "method": "stop"})
    onset = next(moment.number for moment in script.moments() if moment.lanes[0].tally)
    drawn = [moment.number for moment in clips.cut(script, 0, 30, (8, 8), slow=1).moments]
    assert onset in drawn and (drawn[0], drawn[-1], len(set(drawn))) == (0, 30, 13)


@pytest.mark.parametrize(("slow", "pictures", "seconds"), [(None, 13, 2.17), (8, 13, 1.73), (1, 6, 0.24)])
def test_a_short_clip_shows_every_frame_slowly(slow, pictures, seconds):
    clip = clips.cut(open_script("seams"), 0, 12, (8, 8), slow)
    assert (len(clip.moments), pictures * clip.seconds_each) == (pictures, pytest.approx(seconds, abs=0.01))


def test_a_shot_takes_the_camera_of_an_f12_picture_and_a_baseline_that_of_its_entry(listing):
    orbit, session = Orbit(40, 20, 2, Vec3(1, 0, 0)), Session(open_script("slopes"))
    texts = {PNG_KEY: session.text_up_to_now(), **orbit.as_png_text()}
    Path("f12.png").write_bytes(capture.png_bytes(Image.new("RGB", (9, 9)), texts))
    hitbench("shot", "f12.png", "--size", "320x180", "--hide", "hints,Labels", "-o", "a.png")
    drawings = session.now.drawings(frozenset(["hints", "labels"]))
    assert not bad_pixels(Image.open("a.png"), capture.picture(session.now, (320, 180), drawings, orbit=orbit)).any()

    listing.write_text(SHOT.format("turned", "slopes") + "camera = [40, 20, 2, 1, 0, 0]\n")
    [outcome] = check(read_shots(listing))
    assert outcome.new.image == capture.picture(outcome.moment, (320, 180), labeled=False, orbit=orbit)
    assert outcome.new.image != capture.picture(outcome.moment, (320, 180), labeled=False)
