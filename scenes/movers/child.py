"""A process that is spoken to in lines of JSON, and that never outlives us."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO

from ..model.errors import InputError
from . import process_tree
from .pipes import LONGEST_LINE, Pipes, Wanted

UNSEEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
_BOM = b"\xef\xbb\xbf"


class Child:
    def __init__(
        self, words: Sequence[str], key: str = "", echo: bool = False, env: Mapping[str, str] = UNSEEN,
        folder: Path | None = None,
    ) -> None:  # fmt: skip
        """An answer is a JSON object that has `key`. With `echo`, what else it prints goes to our standard error."""
        pipe, env = subprocess.PIPE, {**os.environ, **env, "PYTHONUNBUFFERED": "1"}
        try:
            self._process, end_tree = process_tree.start(words, folder, stdin=pipe, stdout=pipe, stderr=pipe, env=env)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot run {words[0]!r}: {getattr(error, 'strerror', error)}") from None

        self._printed, mark = _Printed(echo), f'"{key}"'.encode() if key else b""
        self._has_key: Wanted = lambda line: mark in line
        self._pipes = Pipes(self._process)
        self._listener = threading.Thread(target=self._printed.follow, args=[self._process.stderr], daemon=True)
        self._listener.start()
        self.close = weakref.finalize(self, _end, self._process, end_tree, self._pipes.close)

    def ask(self, question: bytes, seconds: float, is_answer: Wanted | None = None) -> bytes | None:
        """The next answer: empty if the process has ended, and None if it says nothing in time."""
        printed, is_answer = self._printed, is_answer or self._has_key

        def wanted(line: bytes) -> bool:
            if (line := line.removeprefix(_BOM)).lstrip().startswith(b"{") and is_answer(line):
                return True
            printed.add(line)
            return False

        line = self._pipes.exchange(question, seconds, wanted)
        return line and line.removeprefix(_BOM)

    def last_words(self) -> str:
        """Ends the process if it has not ended, and tells how it went."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)
        status = self._process.poll()
        self.close()
        self._listener.join(0.5)
        if status is None:
            ending = "It closed its output."
        elif status < 0:
            ending = f"Its process was ended by a signal: {signal.strsignal(-status)}."
        else:
            ending = f"Its process ended with status {status}."
        return f"{self.printed}\n{ending}".strip()

    @property
    def printed(self) -> str:
        return "".join(self._printed.lines.copy()).strip()


class _Printed:
    """The last lines that were no answers."""

    def __init__(self, echo: bool) -> None:
        self._echo, self.lines = echo, deque[str](maxlen=20)

    def add(self, line: bytes) -> None:
        text = line.decode(errors="replace")
        self.lines.append(text[:500])
        if self._echo:
            with contextlib.suppress(OSError, ValueError):
                sys.stderr.write(text)

    def follow(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(LONGEST_LINE):
                self.add(line)


def _end(process: subprocess.Popen[bytes], end_tree: Callable[[], None], close_pipes: Callable[[], None]) -> None:
    end_tree()
    process.kill()
    process.wait()
    close_pipes()
