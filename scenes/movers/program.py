"""Code that answers questions from another process: a Python function in our worker, or any command."""

from __future__ import annotations

import itertools
import json
import os
import re
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import msgspec

from ..formats.files import naming
from ..model.errors import InputError
from ..model.rects import is_place
from ..tracing.tracer import MOST_SECONDS
from .child import Child
from .hello import Hello
from .mover import UserCodeFault
from .spec import AUTO, Calling, Spec, command_words

FORMAT = 1
TIMEOUT = AUTO.timeout
PATIENCE = 0.1
"""Seconds that a situation may lose to hangs and restarts. Then the rest of it is skipped, and the run goes on."""
STARTING = 4
"""Starting up may take this many times as long, and so may a first answer, which often loads or compiles things."""
STARTUP = 20.0
"""Seconds that a process may take to start, at least. It may be a whole engine, read from a cold disk."""

# Code that has been seen to hang will hang again. From then on it gets a multiple of its usual time, or at least this.
_HASTY, _LEAST_WAIT, _LEAST_WORK = 30, 0.25, 0.01
_GRACE = 0.3  # for the worker to break off a call by itself, which saves starting it again
_FIRST_GRACE = 3.0  # its first traceback imports modules, which may be slow

_BYTES_A_SECOND = 250_000  # the slowest that a program may be at taking in a world
_MOST_SILENCES = 2

Message = dict[str, Any]

_HELLO = {
    "format": FORMAT, "rect": [1, 1, 12, 14], "move": [2, 0], "solids": [[32, 0, 16, 16]], "id": 0, "hello": 2,
}  # fmt: skip
_DECODER, _ENCODER = msgspec.json.Decoder(Message), msgspec.json.Encoder(enc_hook=float)  # as for numpy's
_IDS = re.compile(rb'"id"\s*:\s*"?(\d+)')
_ADVICE = 'It must answer each line of its input with one line such as {"to": [1, 2]} or {"hit": true}, and flush.'


class Program(ABC):
    form = "move"
    """What it is asked: "move" in pygame's terms, our own "step", or a "query"."""
    rect = "float"
    files: Sequence[Path] = ()
    """The user's own, a change to which is a reason to start it again."""
    hello: Hello | None = None
    """What a program in protocol 2 has said of itself."""

    def __init__(self, name: str, timeout: float) -> None:
        if not 0 < timeout <= 3600:
            raise InputError(f"timeout must be more than 0 and at most 3,600 seconds, not {timeout:g}")
        self.name, self.timeout = name, timeout
        self._child: Child | None = None
        self._answers, self._seconds, self._has_hung, self._has_stopped = 0, 0.0, False, False
        self._is_hasty = False
        self.lost = 0.0
        """Seconds spent so far on hangs, and on starting again."""

    @abstractmethod
    def _start(self) -> Child: ...

    @abstractmethod
    def _exchange(self, child: Child, question: Message, wait: float, work: float) -> bytes | None:
        """`wait` limits the time on the clock, and `work` the processor's."""

    def ask(self, question: Message) -> Message:
        began, is_new = time.perf_counter(), self._child is None
        child = self._child = self._child or self._start()
        line = self._exchange(child, {"format": FORMAT, **question}, *self._limits())
        answer, seconds = self._understood(child, line), time.perf_counter() - began
        fault = answer.get("fault")
        if fault == "hang" or (is_new and self._has_stopped):
            self.lost += seconds
        elif not is_new:
            self._seconds += seconds
        self._answers += bool(line) and fault != "hang"
        if fault in ("hang", "crash"):
            self._has_hung |= fault == "hang"
            self._is_hasty |= fault == "hang"
            raise UserCodeFault(fault, str(answer.get("detail", "")))
        return answer

    def be_patient(self) -> None:
        """Give it the whole timeout again, until it next hangs."""
        self._is_hasty = False

    def _limits(self) -> tuple[float, float]:
        if self._is_hasty:
            hasty = _HASTY * self._seconds / max(1, self._answers)
            return min(self.timeout, max(hasty, _LEAST_WAIT)), max(hasty, _LEAST_WORK)
        return self.timeout * (1 if self._answers or self._has_hung else STARTING), 0.0

    def _understood(self, child: Child, line: bytes | None) -> Message:
        if not line:
            hung = line is None
            detail = f"{child.printed}\nIt timed out, and was stopped.".strip() if hung else child.last_words()
            self._stop()
            self._has_stopped = True
            return {"fault": "hang" if hung else "crash", "detail": detail}
        try:
            return _DECODER.decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            pass  # the slow way knows the NaN that Python writes
        try:
            return dict(json.loads(line))
        except (ValueError, RecursionError):
            return {
                "fault": "crash",
                "detail": f"Its answer is not JSON: {line.decode(errors='replace').strip()[:200]}",
            }

    def close(self) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Function(Program):
    def __init__(self, spec: str, calling: Calling = AUTO, query: str = "", echo: bool = False) -> None:
        folder, form, rect, timeout, _ = calling.checked()
        super().__init__(spec, timeout)
        Spec.parse(spec)
        job = {"spec": spec, "folder": str(folder), "form": form, "rect": rect, "query": query}
        self._job, self._echo = json.dumps(job | {"seconds": STARTING * timeout}), echo
        self._child, facts = self._loaded()
        self.form, self.rect = facts["form"], facts["rect"]
        self.files = [Path(file) for file in facts["files"]]

    def _loaded(self) -> tuple[Child, Message]:
        child = Child([sys.executable, "-P", "-m", f"{__package__}.worker", self._job], echo=self._echo)
        line = child.ask(b"", wait := STARTUP + STARTING * self.timeout)
        if line and "error" not in (facts := json.loads(line)):
            return child, facts
        if line is None:
            from .worker.loading import SLOW_START

            problem = f"it had not loaded after {wait:g} s. {SLOW_START}"
        else:
            problem = facts["error"] if line else f"importing it failed.\n{child.last_words()}"
        child.close()
        raise InputError(f"{self.name}: {problem}")

    def _start(self) -> Child:
        try:
            return self._loaded()[0]
        except InputError as error:  # the file has been edited since
            raise UserCodeFault("crash", str(error)) from None

    def _exchange(self, child: Child, question: Message, wait: float, work: float) -> bytes | None:
        if "trace" in question:
            wait, work = self.timeout + 2 * MOST_SECONDS, 0.0
        return child.ask(
            _line(question | {"limits": [wait, work]}), wait + (_GRACE if self._has_hung else _FIRST_GRACE)
        )


class Command(Program):
    """It is started at once, since only its first answer tells which protocol it speaks."""

    def __init__(
        self, command: str, query: str = "", timeout: float = TIMEOUT, folder: Path | None = None, echo: bool = False
    ) -> None:
        super().__init__(command, timeout)
        self.words, self._query, self._folder, self._echo = command_words(command), query, folder, echo
        self._command, self._ids, self._frames = command, itertools.count(1), 0
        self.files = [path for word in self.words if os.path.isfile(path := (folder or Path()) / word)]  # noqa: PTH113
        self.stops = 0
        """How often its process has ended. All that it was told is then lost."""
        self.twins: list[Command] = []
        """More processes of the same command, which end with this one."""
        self._first: Message | None = None
        self._is_cold = True
        if query:
            self.form = "query"
            return
        self._child = self._start()
        with naming(f"command {command!r}"):
            try:
                answer = self._understood(self._child, self._greeted(self._child, _HELLO))
                if "protocol" in answer and "to" not in answer:
                    self.hello = Hello.of(answer)
                    self.form, self.name = "step", self.hello.name or command
                    self.hello.name = self.name
            except InputError:
                self.close()
                raise

    def twin(self) -> Command:
        self.twins.append(Command(self._command, self._query, self.timeout, self._folder, self._echo))
        return self.twins[-1]

    @property
    def printed(self) -> str:
        return self._child.printed if self._child else ""

    def close(self) -> None:
        for command in (self, *self.twins):
            command._stop()

    def _stop(self) -> None:
        self.stops += bool(self._child)
        super()._stop()

    def _start(self) -> Child:
        self._is_cold = True
        return Child(self.words, "hit" if self._query else "to", self._echo, folder=self._folder)

    def _greeted(self, child: Child, first: Message) -> bytes | None:
        """The first question is an easy one. Asked again after a restart, it tells a slow start from a hang."""
        is_new, self._first, self._is_cold = not self._first, self._first or first, False
        wait = max(STARTING * self.timeout, STARTUP)
        line = child.ask(_line(self._first), wait, None if self._query else _is_a_greeting)
        if is_new and not line:
            late = (
                f"It timed out after {wait:g} s. If it is only slow to start, set --timeout above {wait / STARTING:g}."
            )
            ending = child.last_words() if line == b"" else f"{child.printed}\n{late}".strip()
            raise InputError(f"it did not answer its first question. {_ADVICE}\n{ending}")
        return line

    def _exchange(self, child: Child, question: Message, wait: float, work: float) -> bytes | None:
        is_cold = self._is_cold
        if is_cold:
            with naming(f"command {self._command!r}"):
                if not (line := self._greeted(child, question)):
                    return line
        if not self.hello:
            return child.ask(_line(question), wait)
        number = b"%d" % next(self._ids)
        del question["format"]
        text = msgspec.json.format(_ENCODER.encode({"id": int(number), **question}), indent=0) + b"\n"
        if is_cold or "body" in question:
            wait = STARTING * wait + len(text) / _BYTES_A_SECOND
        line = child.ask(text, wait, partial(_answers, number))
        self._frames += bool(line) and "dt" in question
        if line is None and not self._frames and self.stops >= _MOST_SILENCES:
            raise InputError(
                f"{self.name} has answered no frame. Each answer must repeat the id.\n{child.printed}".strip()
            )
        return line

    def _understood(self, child: Child, line: bytes | None) -> Message:
        answer = super()._understood(child, line)
        if self.hello and answer.get("fault") in ("hang", "crash"):
            printed, _, problem = str(answer.get("detail")).rpartition("\n")
            return answer | {"detail": f"{printed or self.printed}\n{self.name}: {problem}".strip()}
        return answer


def _answers(number: bytes, line: bytes) -> bool:
    """A program that logs the frame that it was asked repeats the id too."""
    return number in _IDS.findall(line) and (b'"position"' in line or b'"dt"' not in line)


def _is_a_greeting(line: bytes) -> bool:
    return b'"to"' in line or b'"protocol"' in line


def _line(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def position_in(answer: Message) -> tuple[float, float]:
    match answer.get("to"):
        case [int() | float() as x, int() | float() as y] if is_place(x, y):
            return x, y
    raise UserCodeFault(
        "crash", f'It gave no finite position: "to" is not two such numbers in {json.dumps(answer):.200}'
    )
