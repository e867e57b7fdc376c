"""A traced run, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .statements import Statement
from .values import Record

RETURNED, YIELDED = "return", "yield"
"""The names under which a step holds what its function gave back."""


class Query(NamedTuple):
    """A call of a collision test, ours or pygame's. It is not entered."""

    name: str
    arguments: Mapping[str, Any]
    answer: Any = None
    has_answer: bool = True
    """Python does not show a tracer what a function written in C returns."""


class Step(NamedTuple):
    """One statement, once it has run. One that calls a helper has a step before the helper's too."""

    file: str
    statement: Statement
    function: str
    depth: int
    call: int
    """The number of the call that it is part of."""
    known: Mapping[str, Any]
    """The values of the names in it, before it ran."""
    values: Mapping[str, Any]
    """Those that it set."""
    queries: Sequence[Query] = ()
    printed: str = ""
    branch: bool | None = None
    """What the test of an `if` or a `while` said."""
    enters: bool = False
    """Whether this is the step before a helper's."""
    raises: bool = False

    @property
    def line(self) -> int:
        return self.statement.first

    def read(self, name: str) -> Iterator[tuple[str, Any]]:
        """What a dotted name stood for before the line ran, with the key of `known` that holds it."""
        for key, value in self.known.items():
            if f"{name}.".startswith(f"{key}."):
                for field in name.split(".")[key.count(".") + 1 :]:
                    value = getattr(value, field, value) if isinstance(value, Record) else value
                yield key, value
            elif key.startswith(f"{name}."):
                yield key, value


class Listing(NamedTuple):
    steps: Sequence[Step] = ()
    sources: Mapping[str, str] = {}
    """By file."""
    is_cut: bool = False
    """Whether it ran too long to keep. The last step is then the one that ended the run."""
    raised: int | None = None
    """The step at which the error began that ended the run."""

    def source(self, step: Step) -> str:
        return "".join(self.sources[step.file].split("\n")[step.line - 1 : step.line])

    def caller_of(self, index: int) -> int | None:
        """The step that entered the function which another is part of."""
        depth = self.steps[index].depth
        return next((before for before in range(index, -1, -1) if self.steps[before].depth < depth), None)

    def calls_at(self, index: int) -> set[int]:
        """Those that are running at a step."""
        calls, depth = set[int](), self.steps[index].depth + 1
        for step in self.steps[index::-1]:
            if step.depth < depth:
                calls, depth = calls | {step.call}, step.depth
        return calls

    def scope(self, index: int) -> dict[str, Any]:
        """The values seen so far in a step's function and its callers. Of two with one name, the later."""
        calls = self.calls_at(index)
        ran = (step for step in self.steps[: index + 1] if step.call in calls)
        return {name: value for step in ran for values in (step.known, step.values) for name, value in values.items()}
