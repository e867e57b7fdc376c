"""The guilty line of a fault."""

from pathlib import Path
from typing import Any, NamedTuple


class Blame(NamedTuple):
    file: str
    line: int
    source: str = ""
    did: str = ""
    """What the line was seen to do, as in "last set the body's x"."""

    @property
    def place(self) -> str:
        return f"{Path(self.file).name}:{self.line}"

    @property
    def told(self) -> str:
        return f"{self.place} {self.did}".strip()


def blame_as_json(blame: Blame | None) -> dict[str, Any] | None:
    return {"file": blame.file, "line": blame.line} if blame else None
