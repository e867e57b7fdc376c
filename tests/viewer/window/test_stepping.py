"""Stepping through a frame in the real window."""

from pathlib import Path

from support.cli import ROOT
from support.real_window import until

GAME = """\
def move(rect, movement, solids):
    rect.x += movement[0]
    for wall in solids:
        if rect.colliderect(wall):
            rect.right = wall.left - 8
    return rect
"""


def shown(bench):
    bench.settle()
    return bench.layout().get("step")


def test_a_fault_opens_at_its_line_and_a_save_stays_on_the_frame(window):
    Path("game.py").write_text(GAME)
    bench = window("view", ROOT / "examples/scenes/thick-wall.toml", "--method", "game.py:move", "--frame", 20)
    bench.click("gap 0.20, frame 8")
    assert shown(bench) == ["game.py:move, frame 8", "gap", 5]
    for key, line in (("Left", 4), ("Home", 2), ("space", 4), ("Down", 5), ("End", 6), ("g", 5)):
        bench.keys(key)
        assert shown(bench)[2] == line, key
    Path("game.py").write_text(GAME.replace(" - 8", ""))
    until(lambda: shown(bench) == ["game.py:move, frame 8", None, 5], "the new code's steps")
    bench.keys("Escape")
    assert shown(bench) is None
    bench.quit()


def test_a_tick_and_a_pin_lead_to_their_frames(window):
    bench = window("view", "seams", "--method", "push-shortest", "--frame", 100)
    bench.drag(bench.point("scrub", across=20 / 600))
    assert shown(bench)[:2] == ["push-shortest, frame 20", "snag"]
    bench.keys("Escape")
    bench.quit()
    Path("room.txt").write_text("########\n#......#\n#......#\n########\n")
    bench = window("view", "room.txt", "--method", "stop", "--frame", 1)
    bench.click("Probe")
    bench.place("first pin")
    bench.keys("n")

    def opens_a_pin():
        """A pin moves as the probe finds slower cases, so a click may miss it."""
        if shown(bench):
            bench.keys("Escape")
        bench.click("first pin")
        return (step := shown(bench)) and step[0].startswith("stop, pin ")

    assert any(opens_a_pin() for _ in range(8))
