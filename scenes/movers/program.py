"""Code that answers questions from another process: a Python function in our worker, or any command."""

import json
import os
import shlex
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self

from ..model.errors import InputError
from ..model.rects import is_place
from ..tracing.tracer import MOST_SECONDS
from .child import Child
from .mover import UserCodeFault
from .spec import AUTO, Calling, Spec

FORMAT = 1
TIMEOUT = AUTO.timeout
PATIENCE = 0.1
"""Seconds that a situation may lose to hangs and restarts. Then the rest of it is skipped, and the run goes on."""
STARTING = 4
"""Starting up may take this many times as long, and so may a first answer, which often loads or compiles things."""

# Code that has been seen to hang will hang again. From then on it gets a multiple of its usual time, or at least this.
_HASTY, _LEAST_WAIT, _LEAST_WORK = 30, 0.25, 0.01
_GRACE = 0.3  # for the worker to break off a call by itself, which saves starting it again

Message = dict[str, Any]


class Program(ABC):
    form = "move"
    """What it is asked: "move" in pygame's terms, our own "step", or a "query"."""
    rect = "float"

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
            self.close()
            self._has_stopped = True
            return {"fault": "hang" if hung else "crash", "detail": detail}
        try:
            return dict(json.loads(line))
        except (ValueError, RecursionError):
            return {"fault": "crash", "detail": f"Its answer is not JSON: {line.decode(errors='replace')[:200]}"}

    def close(self) -> None:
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
        """The user's own files that loading it ran."""

    def _loaded(self) -> tuple[Child, Message]:
        child = Child([sys.executable, "-P", "-m", f"{__package__}.worker", self._job], echo=self._echo)
        line = child.ask(b"", STARTING * self.timeout + 5)
        if line and "error" not in (facts := json.loads(line)):
            return child, facts
        if line is None:
            from .worker.loading import GAME_LOOP

            problem = f"importing it never ended. {GAME_LOOP}"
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
        return child.ask(_line(question | {"limits": [wait, work]}), wait + _GRACE)


class Command(Program):
    def __init__(self, command: str, query: str = "", timeout: float = TIMEOUT) -> None:
        super().__init__(command, timeout)
        self.form = "query" if query else "move"
        try:
            self._words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InputError(f"command {command!r}: {error}") from None
        if not self._words:
            raise InputError('command is empty. Name a program, as in --command "node move.js"')
        self._first: Message | None = None
        self._is_cold = True

    def _start(self) -> Child:
        self._is_cold = True
        return Child(self._words, "hit" if self.form == "query" else "to")

    def _exchange(self, child: Child, question: Message, wait: float, work: float) -> bytes | None:
        if self._is_cold:
            # The first question is an easy one. Asked again, it tells a slow start from a hang.
            self._is_cold, self._first = False, self._first or question
            line = child.ask(_line(self._first), STARTING * self.timeout)
            if not line and not self._answers:
                raise InputError(f"command {self.name!r} did not answer its first question. {_silence(child, line)}")
            if not line:
                return line
        return child.ask(_line(question), wait)


def _silence(child: Child, line: bytes | None) -> str:
    advice = 'It must answer each line of its input with one line such as {"to": [1, 2]} or {"hit": true}, and flush.'
    return f"{advice}\n{child.printed if line is None else child.last_words()}".strip()


def _line(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def position_in(answer: Message) -> tuple[float, float]:
    match answer.get("to"):
        case [int() | float() as x, int() | float() as y] if is_place(x, y):
            return x, y
    raise UserCodeFault(
        "crash", f'It gave no finite position: "to" is not two such numbers in {json.dumps(answer):.200}'
    )
