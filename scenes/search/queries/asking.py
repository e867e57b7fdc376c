"""Tests a detection function against ours: `check --query`."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from hitbench.collision.vec import AXES

from ...model.blame import Blame
from ...movers.mover import UserCodeFault
from ...movers.program import PATIENCE, Function, Program
from ...movers.query_forms import QUERY_FORMS, WHOLE_SHAPES
from ...movers.remote_step import packed, unpacked
from . import convex, crowds, pairs
from .answers import Style, is_vector, read_time
from .cases import Case, arguments_of, fields_of
from .chance import Cases
from .judging import MARGIN, Verdict, judge, text_of
from .pairs import ROUNDED_EDGE, SHARED_EDGE
from .shrinking import shrink

QUERIES: dict[str, tuple[Callable[[Random], Cases], int]] = {
    "obb-obb": (pairs.obbs, 150),
    "box-box": (pairs.boxes, 150),
    "sphere-sphere": (pairs.spheres, 150),
    "segment-triangle": (pairs.segments, 150),
    "ray-box": (pairs.rays, 100),
    "sphere-box": (pairs.spheres_and_boxes, 100),
    "polygon-polygon": (convex.polygons, 60),
    "hull-hull": (convex.hulls, 40),
    "point-pairs": (crowds.points, 12),
    "box-pairs": (crowds.boxes, 12),
}
"""What makes one case of each family, and how many times it is asked to."""

_MOST_TRIES, _FEWEST_TRIES, _TRIES_A_CASE = 200, 12, 4
_SECONDS_OF_HANGS = 3.0  # after which nothing more is shrunk


class Wrong(NamedTuple):
    family: str
    case: Case
    verdict: Verdict

    @property
    def kind(self) -> str:
        return self.verdict.kind


@dataclass(frozen=True)
class Asked:
    pairs: int
    borderline: int
    """Of those, the ones so near to touching that either answer passes."""
    measured: int
    """And the ones whose time or push was judged too."""
    skipped: int
    wrong: list[Wrong]
    """Shrunk."""
    blames: dict[str, Blame]
    """For the first wrong answer of each kind."""
    leaks: int
    """How often it missed both of two triangles at a slanted edge that they share, where rounding can explain it."""
    repeats: int
    """How often it listed a pair twice."""


class _Reply(NamedTuple):
    family: str
    case: Case
    answer: Any
    """Or a `UserCodeFault`."""


def check_query(program: Program, query: str) -> Asked:
    (make, rounds), random, families = QUERIES[query], Random(1), dict[str, list[Case]]()
    for _ in range(rounds):
        for family, *parts in make(random):
            families.setdefault(family, []).append(tuple(parts))
    replies = [reply for family, cases in families.items() for reply in _replies(program, query, family, cases)]
    style = Style.of([reply.answer for reply in replies if not isinstance(reply.answer, UserCodeFault)])
    if _gives_normals_or_points(program, query, replies):
        style = style._replace(gives_pushes=False)
    verdicts = [_verdict(reply.case, reply.answer, style) for reply in replies]

    lost = program.lost

    def attempt(case: Case) -> Verdict:
        is_out_of_time = program.lost - lost > _SECONDS_OF_HANGS
        return Verdict() if is_out_of_time else _verdict(case, _ask(program, query, case), style)

    wrong = [Wrong(*reply[:2], verdict) for reply, verdict in zip(replies, verdicts, strict=True) if verdict.kind]
    leaks, rounded = (list(_leaks(replies, family, style, attempt)) for family in (SHARED_EDGE, ROUNDED_EDGE))
    wrong = [*_shrunk(wrong, attempt, _TRIES_A_CASE * len(replies)), *leaks]
    firsts = {each.kind: each for each in reversed(wrong)}
    return Asked(
        pairs=len(replies),
        borderline=sum(verdict.is_borderline for verdict in verdicts),
        measured=sum(verdict.is_measured for verdict in verdicts),
        skipped=sum(map(len, families.values())) - len(replies),
        wrong=wrong,
        blames={kind: blame for kind, first in firsts.items() if (blame := _blame(program, query, first))},
        leaks=len(rounded),
        repeats=sum(verdict.repeats for verdict in verdicts),
    )


def question_of(query: str, case: Case) -> dict[str, Any]:
    """As a command gets it."""
    if query in WHOLE_SHAPES:
        return {"query": query, "a": fields_of(case[0]), "b": fields_of(case[1])}
    return {"query": query, **dict(zip(QUERY_FORMS[query].split(", "), arguments_of(case), strict=True))}


def _replies(program: Program, query: str, family: str, cases: list[Case]) -> Iterator[_Reply]:
    lost = program.lost
    for case in cases:
        yield _Reply(family, case, answer := _ask(program, query, case))
        if isinstance(answer, UserCodeFault) and program.lost - lost > PATIENCE:
            return


def _ask(program: Program, query: str, case: Case, **more: Any) -> Any:
    try:
        if isinstance(program, Function):
            shapes = packed(*case) if query in WHOLE_SHAPES else ""
            return program.ask({"shapes": shapes, "arguments": packed(*arguments_of(case)), **more})["hit"]
        answer = program.ask(question_of(query, case))
    except UserCodeFault as fault:
        return fault
    if "hit" not in answer or isinstance(answer["hit"], str | dict):
        return UserCodeFault("crash", f'"hit" must be true, false, null, a number or a list, in {answer!r:.200}')
    return answer["hit"]


def _gives_normals_or_points(program: Program, query: str, replies: list[_Reply]) -> bool:
    """Either has always been a yes to these queries. Move both shapes, and a point goes with them, unlike a push."""
    vectors = [reply for reply in replies if is_vector(reply.answer) and any(reply.answer)]
    if query not in WHOLE_SHAPES or not vectors:
        return False
    _, case, answer = vectors[0]
    again = _ask(program, query, tuple(part.moved(AXES[0] * 8) for part in case))
    is_a_point = is_vector(again) and abs(again[0] - answer[0] - 8) < MARGIN
    return is_a_point or all(abs(math.hypot(*reply.answer) - 1) < MARGIN for reply in vectors)


def _verdict(case: Case, answer: Any, style: Style) -> Verdict:
    if not isinstance(answer, UserCodeFault):
        try:
            return judge(case, answer, style)
        except UserCodeFault as unreadable:
            answer = unreadable
    return Verdict(answer.kind, answer.detail)


def _shrunk(wrong: list[Wrong], attempt: Callable[[Case], Verdict], tries: int) -> Iterator[Wrong]:
    """The first of each family is the one that people open. The others share `tries`."""
    share, seen = min(max(tries // (len(wrong) or 1), _FEWEST_TRIES), _MOST_TRIES), set[tuple[str, str]]()
    for family, case, verdict in wrong:
        yield Wrong(family, *shrink(case, verdict, attempt, share if (verdict.kind, family) in seen else _MOST_TRIES))
        seen.add((verdict.kind, family))


def _leaks(replies: list[_Reply], family: str, style: Style, attempt: Callable[[Case], Verdict]) -> Iterator[Wrong]:
    """The segments that it let through between two triangles, though it stops them at the middle of one."""
    asked = [reply for reply in replies if reply.family == family]
    for one, other in zip(asked[::2], asked[1::2], strict=False):
        if not any(read_time(each.answer, style).hit for each in (one, other)):  # a crash reads as a yes
            segment, triangle = one.case
            if attempt((segment.moved(triangle.center - segment.center), triangle)).kind != "miss":
                told = f"It also missed the triangle beside it, {text_of(other.case[1].points)}."
                yield Wrong(family, one.case, Verdict("leak", told))


def _blame(program: Program, query: str, wrong: Wrong) -> Blame | None:
    """The line that gave the answer, or that raised the error."""
    if not isinstance(program, Function) or wrong.kind == "hang":
        return None
    _ask(program, query, wrong.case, trace={"files": [], "hangs": False})
    with suppress(UserCodeFault):
        [listing] = unpacked(program.ask({"trace": {}})["listing"])
        raising = list(itertools.takewhile(lambda step: step.raises, reversed(listing.steps)))
        for step in raising[-1:] or listing.steps[-1:]:
            return Blame(
                step.file, step.line, listing.source(step), "raised the error" if raising else "gave the answer"
            )
    return None
