"""A process that is spoken to in lines of JSON, and that never outlives us."""

import contextlib
import os
import queue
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

_LONGEST_LINE = 2**24
UNSEEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
_Question = tuple[bytes, Callable[[bytes], bool]]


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
        self._has_key: Callable[[bytes], bool] = lambda line: mark in line
        self._questions, self._answers = queue.SimpleQueue[_Question | None](), queue.SimpleQueue[bytes]()
        # Threads, because neither reading nor writing a pipe can be given a time limit on every system.
        talk = (self._process, self._questions, self._answers, self._printed)
        threading.Thread(target=_talk, args=talk, daemon=True).start()
        self._listener = threading.Thread(target=self._printed.follow, args=[self._process.stderr], daemon=True)
        self._listener.start()
        self.close = weakref.finalize(self, _end, self._process, end_tree, self._questions)

    def ask(self, question: bytes, seconds: float, is_answer: Callable[[bytes], bool] | None = None) -> bytes | None:
        """The next answer: empty if the process has ended, and None if it says nothing in time."""
        self._questions.put((question, is_answer or self._has_key))
        try:
            return self._answers.get(timeout=seconds)
        except queue.Empty:
            return None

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
            while line := stream.readline(_LONGEST_LINE):
                self.add(line)


def _talk(
    process: subprocess.Popen[bytes],
    questions: queue.SimpleQueue[_Question | None],
    answers: queue.SimpleQueue[bytes],
    printed: _Printed,
) -> None:
    assert process.stdin and process.stdout
    with contextlib.suppress(OSError), process.stdin, process.stdout:
        for question, is_answer in iter(questions.get, None):
            process.stdin.write(question)
            process.stdin.flush()
            while line := process.stdout.readline(_LONGEST_LINE):
                line = line.removeprefix(b"\xef\xbb\xbf")
                if line.lstrip().startswith(b"{") and is_answer(line):
                    break
                printed.add(line)
            answers.put(line)
    answers.put(b"")


def _end(
    process: subprocess.Popen[bytes],
    end_tree: Callable[[], None],
    questions: queue.SimpleQueue[_Question | None],
) -> None:
    end_tree()
    process.kill()
    process.wait()
    questions.put(None)
