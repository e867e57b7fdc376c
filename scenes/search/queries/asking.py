"""Tests a yes-or-no function against ours: `check --query`."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hitbench.collision import Segment, Shape, Triangle, cast, overlaps
from hitbench.collision.overlap.narrow_phase import separation

from ...formats.files import write_whole
from ...movers.mover import UserCodeFault
from ...movers.program import PATIENCE, Function, Program
from ...movers.remote_step import packed
from ...presets._pair import pair_text
from .pairs import QUERIES, SHARED_EDGE

_ROUNDS = 150
_MARGIN = 1e-4  # for shapes about 1 across: more than float32 rounds by, and than the epsilons that people add
HAPPENED = {
    "false-hit": "It said yes to shapes that are apart.",
    "miss": "It said no to shapes that meet.",
    "hang": "It gave no answer in time.",
    "crash": "It raised an error, or said neither yes nor no.",
}


class Wrong(NamedTuple):
    kind: str
    family: str
    a: Shape
    b: Shape
    detail: str = ""


@dataclass(frozen=True)
class Asked:
    pairs: int
    borderline: int
    """Of those, the ones so near to touching that either answer passes."""
    skipped: int
    wrong: list[Wrong]
    leaks: int
    """How often it missed both of two triangles at the edge that they share. Borderline too, but worth knowing."""


def check_query(program: Program, query: str) -> Asked:
    random, families = Random(1), dict[str, list[tuple[Shape, Shape]]]()
    for _ in range(_ROUNDS):
        for family, a, b in QUERIES[query](random):
            families.setdefault(family, []).append((a, b))

    asked, borderline, wrong, at_edges = 0, 0, list[Wrong](), list[bool | None]()
    for family, pairs in families.items():
        lost = program.lost
        for a, b in pairs:
            truth, said = _truth(a, b), None
            asked, borderline = asked + 1, borderline + (truth is None)
            try:
                said = _ask(program, query, a, b)
            except UserCodeFault as fault:
                wrong.append(Wrong(fault.kind, family, a, b, fault.detail))
                if program.lost - lost > PATIENCE:
                    break
            if truth is not None and said is not None and said != truth:
                wrong.append(Wrong("false-hit" if said else "miss", family, a, b))
            if family == SHARED_EDGE:
                at_edges.append(said)
    leaks = sum(both == (False, False) for both in zip(at_edges[::2], at_edges[1::2], strict=False))
    return Asked(asked, borderline, sum(map(len, families.values())) - asked, wrong, leaks)


def fields_of(shape: Shape) -> dict[str, Any]:
    return {field.name: getattr(shape, field.name) for field in dataclasses.fields(shape)}


def _ask(program: Program, query: str, a: Shape, b: Shape) -> bool:
    is_ours = isinstance(program, Function)
    answer = program.ask(
        {"shapes": packed(a, b)} if is_ours else {"query": query, "a": fields_of(a), "b": fields_of(b)}
    )
    if answer.get("hit") not in (True, False):
        raise UserCodeFault("crash", f'"hit" must be true or false, but its answer was {answer!r:.200}')
    return bool(answer["hit"])


def _truth(a: Shape, b: Shape) -> bool | None:
    """None within rounding of the boundary."""
    gap = separation(a, b).gap
    if isinstance(a, Segment) and isinstance(b, Triangle) and gap <= _MARGIN:
        hit = cast(a, b)
        return True if hit and min(hit.t, 1 - hit.t, hit.u, hit.v, 1 - hit.u - hit.v, -gap) > _MARGIN else None
    return overlaps(a, b) if abs(gap) > _MARGIN else None


def write_pairs(out: Path, query: str, wrong: list[Wrong]) -> list[Path]:
    """A file for each, which opens in the preset of the query's name."""
    paths = [out / query / f"{each.kind}-{number}.toml" for number, each in enumerate(wrong, 1)]
    for path, each in zip(paths, wrong, strict=True):
        head = f'# {each.kind}: {each.family}\nformat = 1\npreset = "{query}"\n'
        write_whole(path, f'{head}pair = "{pair_text(each.a, each.b)}"\n'.encode())
    return paths
