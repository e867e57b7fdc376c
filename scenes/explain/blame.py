"""Finds the guilty line: follows the faulty number back through the listing, to the line that made it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from hitbench.collision import Shape

from ..movers.replay import Call, Traced
from ..referee import Fault
from ..referee.history.jitter import FLICKER
from ..tracing.steps import RETURNED, Listing, Step
from ..tracing.values import Record, Rect, within

Guilt = tuple[int, str]
"""A step's place in the listing, and what it was seen to do."""

_LOST_MOTION = ("gap", "snag", "stick", "hover", "drift")
_SAME = 1e-6  # of a number's size: a float32 copy of it is still the same number
_FLAG = re.compile("ground|floor|land|stand", re.IGNORECASE)
_SIDES = (r"x|left|right|centerx", r"y|top|bottom|centery", "z")


def guilty_step(traced: Traced, call: Call, fault: Fault) -> Guilt | None:
    listing, last = traced.listing, len(traced.listing.steps) - 1
    if not listing.steps:
        return None
    if fault.kind == "hang":
        return _endless_loop(listing)
    if listing.is_cut:
        return last, "ended the call, which was too long to follow"
    if fault.kind == "crash":
        return (last, "ended the call") if listing.raised is None else (listing.raised, "raised the error")
    assert traced.move
    if fault.detail == FLICKER:
        return _flag(listing)
    first, *others = (_Axis(traced, call, axis) for axis in _faulty_axes(traced, call, fault))
    if fault.kind == "windup" and len(traced.start) == 3:
        found = first.origin(last, traced.move.velocity[first.axis], "velocity")
        return last if found is None else found, f"last set the velocity's {first.name}"
    if fault.kind in _LOST_MOTION and (cut := first.cut()):
        return cut
    guilts = (each.last_set() for each in (first, *others))
    return next(filter(None, guilts), None) or first.last_assigned() or (last, "gave back the position")


def _faulty_axes(traced: Traced, call: Call, fault: Fault) -> list[int]:
    """The most faulty first. A body may also sink into a floor by walking, so the others follow."""
    assert traced.move
    body, _, dt = call
    moved = traced.move.position - body.position
    wrong = moved - (body.velocity + body.acceleration * dt) * dt if fault.kind in ("fling", "gap") else fault.vector
    return sorted(range(len(traced.start)), key=lambda axis: (-abs(wrong[axis]), -abs(moved[axis])))


def _endless_loop(listing: Listing) -> Guilt:
    """Of the loops that ran in the later half, the outermost: those inside it do end."""
    later = list(enumerate(listing.steps))[len(listing.steps) // 2 :]
    runs = Counter((step.call, step.line) for _, step in later)
    loops = [(index, step) for index, step in later if step.statement.is_loop and runs[step.call, step.line] > 1]
    if not loops:
        return later[-1][0], "was still running"
    return min(loops, key=lambda each: (each[1].depth, each[1].line, -each[0]))[0], "was still looping"


def _flag(listing: Listing) -> Guilt:
    """The last line to set a bool that is returned, or that has such a name. Failing that, to work one out."""
    final, backward = listing.steps[-1], list(enumerate(listing.steps))[::-1]
    for index, step in backward:
        flags = (name for name, value in step.values.items() if isinstance(value, bool))
        # One that a helper set shows again at the line that called the helper.
        assigned = (name for name in flags if name in step.statement.targets)
        if any(name in final.statement.names or _FLAG.search(name) for name in assigned):
            return index, "set the grounded flag"
    naming = (i for i, step in backward if RETURNED in step.values and any(map(_FLAG.search, step.statement.names)))
    return next(naming, len(listing.steps) - 1), "gave back the grounded flag"


def _helpers(listing: Listing, index: int) -> Iterator[int]:
    """The steps of the helpers that a line called, the last first."""
    for inner in range(index - 1, -1, -1):
        if listing.steps[inner].depth <= listing.steps[index].depth:
            return
        yield inner


def _is_same(a: float | None, b: float) -> bool:
    return a is not None and math.isclose(a, b, rel_tol=_SAME, abs_tol=_SAME**2)


class _Axis:
    """The run along one axis, in the code's own units."""

    def __init__(self, traced: Traced, call: Call, axis: int) -> None:
        self.axis, self.name, self._listing, self._steps = axis, "xyz"[axis], traced.listing, traced.listing.steps
        self._start, self._wanted, self._end = traced.start[axis], traced.wanted[axis], traced.end[axis]
        self._moved, self._dt, self._size = self._end - self._start, call.dt, len(traced.start)
        self._solids = {Rect(*solid) for solid in traced.solids}
        self._set = self._last_set()

    def part(self, value: Any, field: str = "position") -> float | None:
        """The number that a value has on this axis."""
        if isinstance(value, Record):
            return self.part(getattr(value, field, getattr(value, self.name, None)))
        if isinstance(value, Shape):
            return value.center[self.axis]
        if isinstance(value, Rect):
            return None if value in self._solids or self.axis > 1 else float(value[self.axis])
        if isinstance(value, tuple) and value and isinstance(value[0], tuple):  # (rect, flag), or a path
            return self.part(value[0] if isinstance(value[0], Rect) else value[-1])
        if isinstance(value, tuple):
            return self.part(value[self.axis]) if len(value) >= self._size else None
        return value if isinstance(value, int | float) and not isinstance(value, bool) else None

    def origin(self, index: int, number: float, field: str = "position") -> int | None:
        """Back from a step, through all that only pass a number on. None for a position that never changed."""

        def holds(value: Any) -> bool:
            return _is_same(self.part(value, field), number)

        restored, reader, is_start = None, index, field == "position" and _is_same(self._start, number)
        while True:
            step = self._steps[index]
            name = _passed_on(step, holds)
            if name not in step.values and (helper := self._helper_with(index, holds)) is not None:
                index = helper
                continue
            if name is None and not step.enters:
                if not (copied := self._copied_to_a_side(step, number)):
                    return index
                name, number = copied
            if restored is None and any(_comes_to_hold(step, each, holds) for each in step.values):
                restored = index  # should the number prove to be the start's, this line put the body back there
            writes = (i for i in range(index - 1, -1, -1) if self._steps[i].call == step.call)
            earlier = next((i for i in writes if name in self._steps[i].values), self._listing.caller_of(index))
            reader = reader if step.enters else index
            if name is None or earlier is None:  # it came in as an argument
                return restored if is_start else reader
            index = earlier

    def _copied_to_a_side(self, step: Step, corner: float) -> tuple[str, float] | None:
        """As in `rect.center = pos`: the name that the line read, and the number that it had."""
        for rect in (value for value in step.values.values() if isinstance(value, Rect) and self.axis < 2):
            sides = corner + rect[2 + self.axis] / 2, corner + rect[2 + self.axis]
            for name, value in (found for each in sorted(step.statement.copied) for found in step.read(each)):
                number = None if isinstance(value, Rect) else self.part(value)
                if number is not None and any(abs(number - side) < 1 for side in sides):  # a rect may round it
                    return name, number
        return None

    def _helper_with(self, index: int, holds: Callable[[Any], bool]) -> int | None:
        """The last step that had the number in a helper whose result the line took as it was."""
        called = {name.rpartition(".")[2] for name in self._steps[index].statement.copied}
        helpers = (i for i in _helpers(self._listing, index) if self._steps[i].depth == self._steps[index].depth + 1)
        taken = (i for i in helpers if self._steps[i].function.removesuffix(".__init__").rpartition(".")[2] in called)
        return next((i for i in taken if any(map(holds, _results(self._steps[i])))), None)

    def _last_set(self) -> int | None:
        for index in range(len(self._steps) - 1, -1, -1):
            if any(_is_same(self.part(value), self._end) for value in _results(self._steps[index])):
                return self.origin(index, self._end)
        return None

    def last_set(self) -> Guilt | None:
        if self._set is None:
            return None
        step = self._steps[self._set]
        only_returns = (
            RETURNED in step.values and not step.statement.calls and step.statement.copied >= {*step.statement.names}
        )
        return self._set, "gave back the position" if only_returns else f"last set the body's {self.name}"

    def last_assigned(self) -> Guilt | None:
        """Such as `rect.x += 0.4`, which leaves a rect of whole pixels as it was."""
        for index, step in reversed(list(enumerate(self._steps))):
            if any(re.fullmatch(rf"(.*\.)?({_SIDES[self.axis]})", target) for target in step.statement.targets):
                return index, f"last set the body's {self.name}"
        return None

    def cut(self) -> Guilt | None:
        """Where motion was lost before the body moved. None if the body went farther, and was put back."""
        if self._was_put_back() or not 0 <= self._moved * self._wanted < self._wanted**2:
            return None
        cut = self._cut_from(self._wanted, self._moved)
        cut = self._cut_from(self._wanted / self._dt, self._moved / self._dt) if cut is None else cut
        if cut is None and (test := self._test_that_stopped_it()) is not None:
            return test, "is the test that said yes"
        cut = self._shorter_move() if cut is None else cut
        return None if cut is None else (cut, f"cut the move along {self.name}")

    def _was_put_back(self) -> bool:
        if self._set is None:
            return False
        step = self._steps[self._set]
        set_now = (name for name, value in step.values.items() if _is_same(self.part(value), self._end))
        before = (self.part(step.known.get(name)) for name in set_now)
        return any(old is not None and (old - self._end) * self._wanted > 0 for old in before)

    def _cut_from(self, whole: float, rest: float) -> int | None:
        """The step at which a variable that has held the whole move came to hold what was left of it."""
        held = set[tuple[int, str]]()
        for index, step in enumerate(() if _is_same(whole, rest) else self._steps[: self._set]):
            held |= {(step.call, name) for name, value in step.known.items() if _is_same(self.part(value), whole)}
            for name, value in () if step.statement.is_loop else step.values.items():
                if (step.call, name) in held and _is_same(self.part(value), rest) and self._is_used(index, name, whole):
                    found = self.origin(index, rest) if rest else index
                    return index if found is None else found
        return None

    def _is_used(self, index: int, name: str, whole: float) -> bool:
        """A velocity that is cut only to be returned has not moved the body."""
        cut = self._steps[index]
        later = (step for step in self._steps[index:] if step.call == cut.call and step.line != cut.line)
        return whole == self._wanted or any(name in step.known and RETURNED not in step.values for step in later)

    def _test_that_stopped_it(self) -> int | None:
        """Of a body that never moved, or that went step by step until a test in the same loop said yes."""
        if self._set is None or _is_same(self._start, self._end):
            return next((index for index, step in enumerate(self._steps) if _said_yes(step)), None)
        call = self._steps[self._set].call
        tests = {step.line for step in self._steps[: self._set] if step.call == call and step.branch is False}
        later = ((i, step) for i, step in enumerate(self._steps) if i > self._set and step.call == call)
        index, step = next(((i, step) for i, step in later if _said_yes(step) or step.queries), (None, None))
        is_looping = step and step.line in tests and step.line < self._steps[self._set].line and _said_yes(step)
        return index if is_looping else None

    def _shorter_move(self) -> int | None:
        """Where the distance was worked out that the body was then moved by."""
        if self._set is None or abs(self._moved) in (0, 1):  # too many other things are 0 or 1
            return None
        step = self._steps[self._set]
        for name in (name for name, value in step.known.items() if _is_same(self.part(value), self._moved)):
            writes = (i for i in range(self._set - 1, -1, -1) if self._steps[i].call == step.call)
            if (write := next((i for i in writes if name in self._steps[i].values), None)) is not None:
                return None if self._steps[write].statement.is_loop else self.origin(write, self._moved)
        return None


def _results(step: Step) -> Iterator[Any]:
    """The values that a step set which can be a whole position."""
    return (value for name, value in step.values.items() if name == RETURNED or isinstance(value, tuple | Record))


def _comes_to_hold(step: Step, name: str, holds: Callable[[Any], bool]) -> bool:
    return isinstance(step.known.get(name), tuple) and not holds(step.known[name]) and holds(step.values[name])


def _passed_on(step: Step, holds: Callable[[Any], bool]) -> str | None:
    """The name of a value that already had the number when the line began."""
    handed = step.known if step.enters else step.values  # an object goes to a helper with all its fields
    kept = (name for name in handed if isinstance(step.known.get(name), tuple) and holds(step.known[name]))
    found = [(name, value) for each in step.statement.summed for name, value in step.read(each) if holds(value)]
    vectors = (name for name, value in found if not isinstance(value, int | float))
    numbers = (name for each in step.statement.copied for name, value in step.read(each) if holds(value))
    return next(kept, None) or min(vectors, default=None) or min(numbers, default=None)


def _said_yes(step: Step) -> bool:
    if any(query.has_answer and query.answer not in (None, False, -1, ()) for query in step.queries):
        return True
    if step.branch is None:  # a test written in C shows its answer only by what the line does with it
        return any(not query.has_answer for query in step.queries) and any(map(bool, step.values.values()))
    read = (part for name in step.statement.names for _, value in step.read(name) for part in within(value))
    return step.branch and (step.statement.calls or any(isinstance(part, Rect | Shape) for part in read))
