"""Writes to a process and reads its lines, within a time limit."""

import contextlib
import io
import os
import queue
import select
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

LONGEST_LINE = 2**24
_LONGEST_POLL = 3600.0  # seconds. It counts milliseconds in 32 bits
Wanted = Callable[[bytes], bool]


class PolledPipes:
    """All in the caller's thread, since waking another one costs more than most answers do."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._unsent, self._unread, self._lines = memoryview(b""), bytearray(), deque[bytes]()
        os.set_blocking(self._input.fileno(), False)

    def exchange(self, question: bytes, seconds: float, wanted: Wanted) -> bytes | None:
        """The first line that is wanted: empty if the process has ended, and None if none comes in time."""
        deadline, self._unsent = time.monotonic() + seconds, memoryview(bytes(self._unsent) + question)
        try:
            while (left := deadline - time.monotonic()) > 0:
                if self._unsent:
                    self._write()
                if not self._lines and self._can_read(left):
                    self._read()
                if self._lines and wanted(line := self._lines.popleft()):
                    return line
        except (OSError, ValueError, EOFError):  # it has closed a pipe, or we have
            return b""
        return None

    def _write(self) -> None:
        """A large world does not fit in the pipe, so the rest waits for room."""
        with contextlib.suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]

    def _can_read(self, seconds: float) -> bool:
        """Waits for that, or for room to write more."""
        poll = select.poll()
        poll.register(self._output, select.POLLIN)
        if self._unsent:
            poll.register(self._input, select.POLLOUT)
        return self._output.fileno() in dict(poll.poll(1000 * min(seconds, _LONGEST_POLL)))

    def _read(self) -> None:
        chunk = os.read(self._output.fileno(), 2**16)
        if not chunk and not self._unread:
            raise EOFError
        self._unread += chunk
        if not chunk or b"\n" in chunk or len(self._unread) >= LONGEST_LINE:
            end = self._unread.rfind(b"\n") + 1 or len(self._unread)
            self._lines += io.BytesIO(self._unread[:end])
            del self._unread[:end]

    def close(self) -> None:
        self._input.close()
        self._output.close()


class ThreadedPipes:
    """For Windows, where waiting on a pipe cannot be given a time limit."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._questions, self._answers = queue.SimpleQueue[tuple[bytes, Wanted] | None](), queue.SimpleQueue[bytes]()
        threading.Thread(target=self._talk, args=[process], daemon=True).start()

    def exchange(self, question: bytes, seconds: float, wanted: Wanted) -> bytes | None:
        self._questions.put((question, wanted))
        try:
            return self._answers.get(timeout=seconds)
        except queue.Empty:
            return None

    def _talk(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError), process.stdin, process.stdout:
            for question, wanted in iter(self._questions.get, None):
                process.stdin.write(question)
                process.stdin.flush()
                while (line := process.stdout.readline(LONGEST_LINE)) and not wanted(line):
                    pass
                self._answers.put(line)
        self._answers.put(b"")

    def close(self) -> None:
        self._questions.put(None)


Pipes = ThreadedPipes if sys.platform == "win32" else PolledPipes
