"""Picks the guilty line from those that ran in a faulty frame."""

from __future__ import annotations

import itertools
import linecache
import re
from typing import NamedTuple

from ..model.blame import Blame
from .game import blame_at
from .suspects import LOST_MOTION, Suspect


class Line(NamedTuple):
    file: str
    line: int
    probes: int
    """How many the frame had made when this line was done."""
    changed: dict[str, list[float]]
    """Before and after. The body's own position is <x> and <y>."""


def guilty_line(suspect: Suspect, lines: list[Line]) -> Blame | None:
    if suspect.flag:
        return _last(lines, suspect.flag, f"set {suspect.flag}")
    name = "xy"[suspect.axis]
    lines = [line for line in lines if not _scrolls(line, suspect)]
    if suspect.fault.kind not in LOST_MOTION:
        other = "yx"[suspect.axis]
        return (
            _last(lines, f"<{name}>", f"last set the body's {name}")
            or _last(lines, f"<{other}>", f"last set the body's {other}")
            or _test(suspect, "tests that solid")
        )
    later, wanted = [line for line in lines if line.probes > suspect.probe], suspect.wanted[suspect.axis]
    back = [
        line for line in later if (change := line.changed.get(f"<{name}>")) and (change[1] - change[0]) * wanted < 0
    ]
    return _last(back, f"<{name}>", f"set the body's {name} back") or _cut(later, wanted) or _test(suspect, "said yes")


def _scrolls(line: Line, suspect: Suspect) -> bool:
    """Whether it only took the body along with the level, which may follow a frame later."""
    step, axis = suspect.step, suspect.axis
    scrolls = [frame.scroll[axis] for frame in step.episode.frames[step.number - 1 : step.number + 2]]
    old, new = line.changed.get(f"<{'xy'[axis]}>", (0, 0))
    return new != old and any(after - before == new - old for before, after in itertools.pairwise(scrolls))


def _last(lines: list[Line], variable: str, did: str) -> Blame | None:
    return next((blame_at(line.file, line.line, did) for line in reversed(lines) if variable in line.changed), None)


def _cut(lines: list[Line], wanted: float) -> Blame | None:
    """The line that made a variable less than the wanted move that it held, if something is then moved by that."""
    for index, line in enumerate(lines):
        for variable, (old, new) in line.changed.items():
            name = variable.rpartition(".")[2]
            use = re.compile(rf"(\+|move).*\b{re.escape(name)}\b")
            is_used = any(use.search(linecache.getline(*later[:2])) for later in lines[index + 1 : index + 5000])
            if abs(old - wanted) < 1 and abs(new) < abs(old) and not isinstance(old, bool) and is_used:
                return blame_at(line.file, line.line, f"cut {name} from {old:g} to {new:g}")
    return None


def _test(suspect: Suspect, did: str) -> Blame | None:
    """Of a helper that only hands the answer back, the caller."""
    if not (site := suspect.site):
        return None
    is_a_helper = any(linecache.getline(site.file, site.line + n).lstrip().startswith("return ") for n in (0, 1))
    return blame_at(*(site[2:] if is_a_helper else site[:2]), did)
