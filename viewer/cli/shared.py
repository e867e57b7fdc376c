"""Options that several commands take, and the ways in which commands answer."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

_T = TypeVar("_T")
OUT = Path("hitbench-report")

Scene = Annotated[
    str, Argument(metavar="SCENE", help="A preset, a scene file, a level, a recording or a trace.", show_default=False)
]
Allow = Annotated[
    list[str] | None,
    Option(
        "--allow", metavar="WHAT", help="A fault, or skin, step, snap, nudge, rounding, short, corner or precision=N."
    ),
]
Frames = Annotated[
    int | None, Option("--frames", metavar="N", help="Steps to take.  [default: 120, or a whole recording]")
]
Trials = Annotated[int | None, Option("--trials", metavar="N", min=1, help="In a level.  [default: 1500]")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Out = Annotated[Path, Option("--out", metavar="FOLDER", help="Where files go.")]


@contextlib.contextmanager
def answering() -> Iterator[Callable[[Any], None]]:
    """Gives the way to answer, in text or JSON. Whatever else is printed meanwhile goes to standard error."""
    stdout = sys.stdout

    def answer(value: Any) -> None:
        print(value if isinstance(value, str) else as_json(value), file=stdout, flush=True)

    with contextlib.redirect_stdout(sys.stderr):
        yield answer


def as_json(value: Any) -> str:
    return json.dumps(value, default=str)


def warn(message: str) -> None:
    if message:
        print(f"hitbench: warning: {message}", file=sys.stderr)


def progress(description: str) -> Callable[[Sequence[_T]], Iterable[_T]]:
    """A bar on a terminal; in a log, a line at each quarter."""

    def track(items: Sequence[_T]) -> Iterator[_T]:
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import track

            yield from track(items, description, console=Console(stderr=True), transient=True)
            return
        for done, item in enumerate(items, 1):
            yield item
            if done * 4 // len(items) > (done - 1) * 4 // len(items):
                print(f"{description}: {done} of {len(items)}", file=sys.stderr, flush=True)

    return track


def table(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join((indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)
