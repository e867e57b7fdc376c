"""Runs the real command, as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-P", "-m", "hitbench.viewer"]


def hitbench(*arguments, status=0, env=None, timeout=120):
    environment = {**os.environ, "DISPLAY": "", **(env or {})}
    words = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", env=environment, timeout=timeout)
    assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
    return done


def answer(*arguments, **options):
    return json.loads(hitbench(*arguments, "--json", **options).stdout)


def refusal(*arguments, **options):
    """The message that bad input gets."""
    done = hitbench(*arguments, status=2, **options)
    assert "Traceback" not in done.stderr
    return done.stderr
