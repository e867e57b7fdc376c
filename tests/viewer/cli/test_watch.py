"""The watch command, from a finding to its mending."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from hitbench.scenes.palette import FAULT
from support.cli import COMMAND, answer, hitbench, refusal
from support.watching import MENDED, game


def line_at(blame):
    return Path(blame["file"]).read_text().splitlines()[blame["line"] - 1].strip()


def test_a_finding_has_its_line_picture_trace_and_replay():
    report = answer("watch", path := game("corner"), "--frames", 600, status=1)
    assert (report["body"], report["keys"], report["frames"]) == ("player.rect", ["left", "right", "space"], 600)
    sink = report["faults"]["sink"]
    assert line_at(sink["blame"]) == "self.rect.move_ip(dx, dy)"

    # The screen is 448 wide, and is shown at twice that. The body is white, and its end is outlined in red.
    picture = Image.open(sink["picture"]).convert("RGB")
    white = picture.getchannel("B").point(lambda blue: 255 * (blue == 255)).getbbox()
    x, y, w, h = json.loads(Path(sink["replay"]).read_text())["at"]
    assert abs(white[0] - 2 * x) <= 2 * w and abs(white[1] - 2 * y) <= 2 * h
    assert picture.getpixel((white[0] - 2, white[1] + h)) == tuple(round(255 * part) for part in FAULT[:3])
    assert "sink" in {fault["kind"] for fault in answer("judge", sink["trace"], status=1)["faults"]}

    assert "sink: 1 time" in hitbench("watch", path, "--replay", sink["replay"], status=1).stdout
    game("corner", MENDED, ("import pygame", "import pygame\n\n\n"))
    assert "The sink is gone" in hitbench("watch", path, "--replay", sink["replay"]).stdout


def test_a_crash_is_a_finding_with_the_games_own_traceback():
    path = game("corner", MENDED, ("self.fall = -JUMP", "self.fall = -JUMP // (self.rect.x < 0)"))
    done = hitbench("watch", path, "--frames", 100, status=1)
    assert "Found: crash at game.py:32" in done.stderr
    assert "ZeroDivisionError" in done.stdout and "in main" in done.stdout and "inside" not in done.stdout


def test_a_game_that_quits_says_so():
    path = game(
        "corner",
        MENDED,
        (
            "        clock.tick(60)",
            "        if clock.tick(60) and pygame.time.get_ticks() > 4000:\n            raise SystemExit('Time is up')",
        ),
    )
    assert (
        "quit by itself in 1 of 2 runs, at game.py:59, with: Time is up"
        in hitbench("watch", path, "--frames", 300).stdout
    )


def test_masks_are_named_and_never_called_clean():
    mask = "pygame.Mask(self.rect.size, True).overlap(pygame.Mask(wall.size, True), (wall.x - self.rect.x - dx, 99))"
    edits = [(f"self.rect.move({move}).colliderect(wall)", mask) for move in ("dx, 0", "0, dy")]
    told = hitbench("watch", game("corner", *edits), "--frames", 100, status=2).stdout
    assert "by mask at game.py:36" in told and "Nothing was judged" in told


def test_bad_input():
    Path("tool.py").write_text("print('hello')")
    assert "no pygame game" in refusal("watch", "tool.py")
    assert "Did you mean 'space'" in refusal("watch", game("corner"), "--keys", "a,d,spcae")
    Path("later.json").write_text('{"format": 2}')
    assert "later.json: format 2 is newer" in refusal("watch", "tool.py", "--replay", "later.json")


def test_check_offers_watch():
    assert "hitbench watch" in refusal("check", f"{game('corner')}:Player.update")


@pytest.mark.skipif(not all(map(shutil.which, ("xvfb-run", "xdotool"))), reason="needs Xvfb and xdotool")
def test_a_person_plays():
    """They hold left until the wall has stopped them short, and the game then ends."""
    cut = ("dx = wall.left - self.rect.right if dx > 0 else wall.right - self.rect.left", "dx = 0")
    ends = (
        "        screen.fill(",
        "        if player.rect.x == 35 and (stuck := stuck + 1) > 9:\n            return\n        screen.fill(",
    )
    path = game("corner", MENDED, cut, ends, ("    clock, player =", "    stuck = 0\n    clock, player ="))
    Path("hand.sh").write_text("""
        (timeout 100 xdotool search --sync --onlyvisible --class start.py windowfocus --sync keydown Left) &
        "$@"
    """)
    words = ["xvfb-run", "-a", "sh", "hand.sh", *COMMAND, "watch", str(path), "--play", "--frames", "3000", "--json"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=200)
    assert line_at(json.loads(done.stdout)["faults"]["gap"]["blame"]) == "dx = 0"
