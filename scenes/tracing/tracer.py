"""The tracer. Python calls it only inside `Tracer.run`, so at all other times it costs nothing."""

import contextlib
import cProfile
import inspect
import io
import re
import sys
import time
from collections import ChainMap
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from ..formats.files import decode
from ..model.errors import InputError
from .statements import Statement, statements_of
from .steps import RETURNED, YIELDED, Listing, Query, Step
from .values import attributes_of, frozen

MOST_STEPS, MOST_SECONDS = 5000, 2.0
_MOST_PRINTED, _MOST_KEYS = 2000, 32
_QUERIES = re.compile(r"overlaps|overlapping|contact|cast|cast_all|sweep|time_of_impact|raycast|\w*collide\w*|contains")

_Result = TypeVar("_Result")


class TooLong(BaseException):
    """Ends a run that is known to hang. Not an Exception, so that the code's own `except` lets it pass."""


@dataclass
class _Call:
    """A function of the traced files that is running, and its present statement."""

    frame: FrameType
    number: int
    statement: Statement | None = None
    known: dict[str, Any] = field(default_factory=dict)
    queries: list[Query] = field(default_factory=list)
    instruction: int = -1
    has_entered: bool = False
    is_asking: bool = False
    is_raising: bool = False


class Tracer:
    def __init__(self, files: Collection[str], hangs: bool = False) -> None:
        """Only code in `files` is entered. If it `hangs`, it is stopped where the steps are cut short."""
        self._files, self._hangs = frozenset(files), hangs
        self._steps, self._calls, self._sources = list[Step](), list[_Call](), dict[str, str]()
        self._printed, self._count, self._deadline, self._is_cut = io.StringIO(), 0, 0.0, False
        self._error: tuple[BaseException | None, int] = None, 0
        self._raised: int | None = None
        self._latest: dict[str, Any] = {}

    @property
    def listing(self) -> Listing:
        return Listing(self._steps, self._sources, self._is_cut, self._raised)

    def run(self, function: Callable[..., _Result], *arguments: Any) -> _Result:
        """What it raises is raised here. The listing is there all the same."""
        self._deadline, tracer, profiler = time.thread_time() + MOST_SECONDS, sys.gettrace(), sys.getprofile()
        with contextlib.redirect_stdout(self._printed), contextlib.redirect_stderr(self._printed):
            sys.setprofile(self._on_c_call)
            sys.settrace(self._on_call)
            try:
                return function(*arguments)
            except BaseException as error:
                self._raised = self._error[1] if error is self._error[0] else None
                raise
            finally:
                sys.settrace(tracer)
                # cProfile leaves itself there, and is no function.
                profiler.enable() if isinstance(profiler, cProfile.Profile) else sys.setprofile(profiler)

    def _on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        caller = self._calls[-1] if self._calls else None
        if self._is_cut:
            return None
        if frame.f_code.co_filename in self._files and not _is_getter(frame):
            if caller and not caller.has_entered:
                self._add(caller, {}, enters=True)
                caller.has_entered = True
            self._count += 1
            self._calls.append(_Call(frame, self._count))
            return self._on_event
        if caller and not caller.is_asking and _QUERIES.fullmatch(frame.f_code.co_name):
            return self._follow_query(caller, frame)
        return None

    def _follow_query(self, caller: _Call, frame: FrameType) -> Any:
        names = inspect.getargs(frame.f_code)
        arguments = {name: frozen(frame.f_locals.get(name)) for name in (*names.args, *filter(None, [names.varargs]))}
        caller.is_asking, frame.f_trace_lines = True, False

        def on_event(frame: FrameType, event: str, answer: Any) -> Any:
            if event == "return":
                query, caller.is_asking = Query(frame.f_code.co_name, arguments, frozen(answer)), False
                has_yielded = caller.queries and caller.queries[-1][:2] == query[:2]
                caller.queries += [] if has_yielded and answer is None else [query]  # a generator's end is no answer
            return on_event

        return on_event

    def _on_c_call(self, frame: FrameType, event: str, function: Any) -> None:
        """pygame's tests are written in C. Their rect can be seen, even one that was made for the occasion."""
        is_ours = event == "c_call" and self._calls and self._calls[-1].frame is frame
        if is_ours and _QUERIES.fullmatch(function.__name__):
            self._calls[-1].queries.append(Query(function.__name__, {"self": frozen(function.__self__)}, None, False))

    def _on_event(self, frame: FrameType, event: str, result: Any) -> Any:
        if not self._calls or (call := self._calls[-1]).frame is not frame:  # a generator, resumed after the cut
            return None
        if event == "line" and not self._is_cut:
            self._on_line(call)
        elif event == "exception":
            call.is_raising = not issubclass(result[0], StopIteration | GeneratorExit)
            if call.is_raising and result[1] is not self._error[0]:  # it passes through callers and `finally` too
                self._error = result[1], len(self._steps)
        elif event == "return":
            if self._is_cut and len(self._calls) == 1:
                self._begin(call)
            if not self._is_cut or len(self._calls) == 1:
                self._end(call, None, result)
            self._calls.pop()
        return self._on_event

    def _on_line(self, call: _Call) -> None:
        frame, statement = call.frame, call.statement
        # A statement of several lines is one step, unless a loop in it has come round.
        goes_on = statement and statement.first <= frame.f_lineno <= statement.last and frame.f_lasti > call.instruction
        call.instruction = frame.f_lasti
        if not goes_on:
            self._end(call, frame.f_lineno)
            self._begin(call)
        if len(self._steps) >= MOST_STEPS or time.thread_time() > self._deadline:
            self._is_cut = True
            sys.setprofile(None)
            for each in self._calls:
                each.frame.f_trace_lines = False
            if self._hangs:
                raise TooLong

    def _begin(self, call: _Call) -> None:
        file, line = call.frame.f_code.co_filename, call.frame.f_lineno
        if file not in self._sources:
            self._sources[file] = _source_of(file)
        call.statement = statements_of(self._sources[file]).get(line, Statement(line, line))
        call.known, call.has_entered, call.is_raising = self._values(call), False, False

    def _end(self, call: _Call, next_line: int | None, result: Any = None) -> None:
        if (statement := call.statement) is None:
            return
        assigned = {name for name in call.known for target in statement.targets if f"{target}.".startswith(f"{name}.")}
        is_over = call.is_raising or (statement.is_loop and next_line not in statement.body)
        values = {
            name: value
            for name, value in self._values(call).items()
            if name not in call.known or value != call.known[name] or (name in assigned and not is_over)
        }
        if result is not None:
            values[YIELDED if call.frame.f_code.co_flags & inspect.CO_GENERATOR else RETURNED] = frozen(result)
        is_decided = statement.is_test and statement.body and not call.is_raising
        self._add(call, values, next_line in statement.body if is_decided else None)

    def _add(self, call: _Call, values: dict[str, Any], branch: bool | None = None, enters: bool = False) -> None:
        if call.statement:
            code, printed = call.frame.f_code, self._printed.getvalue()[:_MOST_PRINTED]
            place = code.co_filename, call.statement, code.co_qualname, len(self._calls) - 1, call.number
            self._steps.append(Step(*place, call.known, values, call.queries, printed, branch, enters, call.is_raising))
            call.queries = []
            self._printed.seek(0)
            self._printed.truncate()

    def _values(self, call: _Call) -> dict[str, Any]:
        """Of the names in its statement. A dict, or an object of the code's own, is given field by field."""
        assert call.statement
        scope, values = ChainMap(call.frame.f_locals, call.frame.f_globals), dict[str, Any]()
        for name in dict.fromkeys(name.partition(".")[0] for name in call.statement.names):
            if name not in scope:
                continue
            value = scope[name]
            kind: Any = type(value)
            is_own = _has_methods_in(kind, self._files) and not hasattr(kind, "__len__")
            if is_own or (kind is dict and len(value) <= _MOST_KEYS and all(type(key) is str for key in value)):
                fields = (attributes_of(value) if is_own else value).items()
                values |= {f"{name}.{part}": frozen(each, 1) for part, each in fields if not callable(each)}
            elif not (callable(value) or inspect.ismodule(value)):
                values[name] = frozen(value)
        for name, value in values.items():  # equal copies are shared, which keeps a long listing small
            if name not in self._latest or value != self._latest[name] or type(value) is not type(self._latest[name]):
                self._latest[name] = value
        return {name: self._latest[name] for name in values}


def _source_of(file: str) -> str:
    try:
        return re.sub("\r\n?", "\n", decode(Path(file).read_bytes()))
    except (OSError, InputError):  # it has been moved since it was loaded
        return ""


def _is_getter(frame: FrameType) -> bool:
    """A property is read as a field is, and so is not entered."""
    code = frame.f_code
    owner = type(frame.f_locals.get(code.co_varnames[0])) if code.co_argcount == 1 else object
    return isinstance(getattr(owner, code.co_name, None), property)


@lru_cache(maxsize=256)
def _has_methods_in(kind: type, files: frozenset[str]) -> bool:
    members = (member for base in kind.__mro__ for member in vars(base).values())
    return any(inspect.isfunction(member) and member.__code__.co_filename in files for member in members)
