"""Drives the real window under Xvfb, with real keys and a real mouse."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from support.cli import ROOT

PATIENCE = 180  # seconds. Only so that a broken test does not wait forever


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


class Window:
    def __init__(self, display, arguments, env):
        self.display, self.env = display, {**os.environ, "DISPLAY": display, **env}
        Path("live.jsonl").write_text("")
        Path("layout.json").write_text('{"pictures": 0, "places": {}}')
        self.process = subprocess.Popen(
            [sys.executable, "-P", ROOT / "tests/support/logged_window.py", *map(str, arguments)], env=self.env
        )

    def show(self):
        self.id = until(lambda: self.x("search", "--name", "hitbench - "), "the window")
        self.x("windowfocus", "--sync", self.id)
        return self

    def x(self, *words):
        assert self.process.poll() is None, "the window has closed"
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True
        ).stdout.strip()

    def keys(self, *keys):
        self.x("key", "--delay", 40, *keys)

    def titled(self, text):
        until(lambda: text in self.x("getwindowname", self.id), f"{text!r} in the title")

    def frames(self):
        return [json.loads(line) for line in Path("live.jsonl").read_text().split("\n")[:-1]]

    def wait(self, frames):
        goal = len(self.frames()) + frames
        until(lambda: len(self.frames()) >= goal, "more frames")

    def layout(self):
        return json.loads(Path("layout.json").read_text())

    def settle(self):
        """Until the window has taken in all input so far, and drawn what came of it."""
        goal = self.layout()["pictures"] + 4
        until(lambda: self.layout()["pictures"] >= goal, "more pictures")

    def place(self, name):
        """The left, top, right and bottom of the stage, a part of the panel, or a widget."""
        self.settle()
        return until(lambda: self.layout()["places"].get(name), f"{name!r} to be drawn")

    def point(self, name, across=0.5, down=0.5):
        left, top, right, bottom = self.place(name)
        return round(left + across * (right - left)), round(top + down * (bottom - top))

    def click(self, name):
        self.drag(self.point(name))

    def screen(self, place):
        return np.asarray(ImageGrab.grab(tuple(place), xdisplay=self.display).convert("RGB")).astype(int)

    def body_on_screen(self):
        """The middle of what is as blue as the body."""
        stage = self.place("stage")
        red, _, blue = self.screen(stage).transpose(2, 0, 1)
        ys, xs = np.nonzero((abs(blue - 200) < 12) & (abs(red - 51) < 6))
        return (stage[0] + int(np.median(xs)), stage[1] + int(np.median(ys))) if len(xs) > 200 else None

    def drag(self, *places, button=1):
        for words in (
            ("mousemove", *places[0]),
            ("mousedown", button),
            *(("mousemove", *p) for p in places[1:]),
            ("mouseup", button),
        ):
            self.x(*words)
            self.settle()

    def drop(self, file):
        command = [sys.executable, "-P", ROOT / "tests/support/dropping.py", self.id, file]
        subprocess.run(command, env=self.env, check=True, timeout=PATIENCE)

    def quit(self):
        self.keys("Escape")
        assert self.process.wait(PATIENCE) == 0
