import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support.cli import ROOT, answer, hitbench, refusal

EXPLAIN = "explain", ROOT / "examples/scenes/thick-wall.toml", "--method", "game.py:move"
GAME = """\
calls = 0

def move(rect, movement, solids):
    global calls
    calls += 1
    rect.x += movement[0]
    for wall in solids:
        if rect.colliderect(wall):
            print("</script><b>bump", calls)
            rect.right = wall.left - 8
    return rect
"""


def test_a_users_frame_is_made_again_with_its_state_and_told_in_pixels():
    Path("game.py").write_text(GAME)
    told = answer(*EXPLAIN, "-o", "steps.gif", "--size", "640x360")
    assert (told["fault"]["kind"], told["blame"]) == ("gap", {"file": str(Path("game.py").resolve()), "line": 10})
    assert told["steps"][1]["values"] == {"rect": "Rect(172, -20, 40, 40)"}
    assert "".join(step["printed"] for step in told["steps"]) == f"</script><b>bump {told['frame']}\n"
    assert Image.open("steps.gif").n_frames > 5


@pytest.mark.parametrize(
    ("line", "first_words", "blamed"),
    [
        ("rect.right = wall.lefft", "AttributeError: 'Rect' object has no attribute 'lefft'", "10 raised the error"),
        ("while rect.colliderect(wall): rect.x -= 0", "Timed out after 2 s at game.py:10", "10 was still looping"),
    ],
)
def test_a_crash_and_a_hang_lead_with_what_happened_once(line, first_words, blamed):
    Path("game.py").write_text(GAME.replace("rect.right = wall.left - 8", line))
    text = hitbench(*EXPLAIN).stdout
    assert first_words in text.splitlines()[0] and text.count(first_words) == 1 and f"game.py:{blamed}" in text


def test_bad_input_is_refused():
    assert ".gif or an .html" in refusal("explain", "seams", "-o", "steps.png")
    assert "has not moved yet" in refusal("explain", "seams", "--frame", 0)
    assert "no frame to step through" in refusal("explain", "kd-tree", "--frame", 1)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_pages_slider_moves_through_the_steps_in_a_browser():
    Path("game.py").write_text(GAME)
    hitbench(*EXPLAIN, "-o", "steps.html")
    driver = """<script>
        const seen = () => [document.querySelector("[data-now=yes], [data-now=guilty]").innerText.trim(),
            printed.hidden ? "" : printed.innerText, document.querySelector(".still:not([hidden])").textContent];
        const before = seen();
        slider.value = 3;
        slider.dispatchEvent(new Event("input"));
        document.title = [...before, ...seen()].join("|").replaceAll(/\\s+/g, " ");
    </script>"""
    Path("driven.html").write_text(Path("steps.html").read_text("utf-8") + driver, "utf-8")
    command = ["chromium", "--headless", "--no-sandbox", "--user-data-dir=profile", "--dump-dom", "driven.html"]
    page = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    line, printed, picture, earlier_line, earlier_printed, earlier_picture = re.search("<title>(.*?)<", page)[1].split(
        "|"
    )
    assert line.startswith("rect.right = wall.left - 8") and "&lt;b&gt;bump" in printed and "gap 8 px" in picture
    assert earlier_line.startswith("if rect.colliderect(wall):") and not earlier_printed
    assert "12 px deep" in earlier_picture


def test_a_built_in_method_is_not_followed_into_the_world():
    steps = answer("explain", "seams", "--method", "push-shortest")["steps"]
    assert {Path(step["file"]).name for step in steps} == {"pushing.py"}
