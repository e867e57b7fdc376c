import os
import shutil
import subprocess

import pytest

from support.real_window import Window


@pytest.fixture
def window():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xprop"))):
        assert not os.environ.get("CI"), "Xvfb, xdotool or xprop is missing"
        pytest.skip("needs Xvfb, xdotool and xprop")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display, opened = f":{server.stdout.readline().strip()}", []

        def open_window(*arguments, env=None):
            opened.append(Window(display, arguments, env or {}))
            return opened[-1].show()

        yield open_window
        for each in opened:
            each.process.kill()
            each.process.wait()
        server.terminate()
