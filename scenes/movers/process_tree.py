"""Starts a command so that it, and all that it starts, ends with us. That holds even if we are killed."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

# Leads the process group, and ends the group when our end of its pipe closes.
_KEEPER = ["/bin/sh", "-c", "read line; kill -s KILL 0"]


def start(words: Sequence[str], cwd: Path | None, **options: Any) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
    """The process, and a function that ends the whole tree. The options are Popen's."""
    if sys.platform == "win32":
        from .windows import start_in_a_job

        return start_in_a_job(words, cwd, **options)
    nowhere = subprocess.DEVNULL
    keeper = subprocess.Popen(_KEEPER, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0)

    def end() -> None:
        with contextlib.suppress(OSError):
            os.killpg(keeper.pid, signal.SIGKILL)
        keeper.communicate()

    try:
        return subprocess.Popen(words, cwd=cwd, process_group=keeper.pid, **options), end
    except (OSError, ValueError):
        end()
        raise
