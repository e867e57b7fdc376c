"""The `check` command, less its output: fits the trials to the code, runs them, and makes findings of the faults."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

from ...model.errors import InputError
from ...model.rects import Pair
from ...movers.program import Program
from ...referee import KINDS, Allow
from ...referee.faults import NOTHING
from ..trial import Finding, Sighting
from .examination import Examination, mover_of
from .fit import TOP_SPEED, Fit
from .gauge import Gauge
from .handling import tile_size
from .single_moves import outcome_of

_BODIES = {False: ((16.0, 16.0), (12.0, 14.0)), True: ((1.0, 1.0), (0.6, 1.8))}  # in pixels, and for a step
_FEWER_SPEEDS = 4  # for the second body, which is there to tell width from height
_VISIBLE = 1 / 4  # of the body: the least fault that makes a good example


class Request(NamedTuple):
    """What the options say of the game."""

    allow: Allow = NOTHING
    size: Pair | None = None
    max_speed: float | None = None
    tile: float | None = None
    whole_pixels: bool = False
    kind: str | None = None
    """Of the body. By default a box, unless the code knows only round ones."""


@dataclass(frozen=True)
class Checked:
    examinations: list[Examination]
    """One for each body."""
    findings: dict[str, Finding]
    """Those that start at the lowest speed first."""
    hint: str
    """Where it looks as if the function was not called the way it expects."""


class _Seen(NamedTuple):
    examination: Examination
    where: str
    sighting: Sighting


def check(
    start: Callable[[], Program], request: Request, track: Callable[[Sequence[Any]], Iterable[Any]] = iter
) -> Checked:
    """`start` starts the code. Each body has a process of its own, and the two work at the same time."""
    with ExitStack() as stack, ThreadPool(1) as pool:

        def examination(program: Program, fit: Fit) -> Examination:
            return Examination(program, fit, request.allow, request.whole_pixels, request.kind)

        def whole_examination(fit: Fit) -> Examination:
            other = examination(stack.enter_context(start()), fit)
            for part in other.parts():
                part()
            return other

        program = stack.enter_context(start())
        fit, *more = _fits(program, request)
        others = pool.map_async(whole_examination, [replace(other, speeds=_FEWER_SPEEDS) for other in more])
        first = examination(program, fit)
        for part in track(first.parts()):
            part()
        examinations = [first, *others.get()]
        seen = [_Seen(each, *sighting) for each in examinations for sighting in each.sightings]
        findings = (_finding([each for each in seen if each.sighting.fault.kind == kind]) for kind in KINDS)
        ranked = sorted(filter(None, findings), key=lambda finding: finding.from_speed)
        return Checked(examinations, {finding.kind: finding for finding in ranked}, _hint(first))


def _fits(program: Program, request: Request) -> list[Fit]:
    is_3d, is_whole = program.form == "step", request.whole_pixels or program.rect == "rect"

    if request.kind not in (None, "box", *["sphere", "capsule"] * is_3d):
        raise InputError(f"body must be box, or for a step also sphere or capsule, not {request.kind!r}")

    def fit_for(size: Pair, tile: float) -> Fit:
        speed = TOP_SPEED * max(size) if request.max_speed is None else request.max_speed
        return Fit(size, speed, tile, is_whole, is_3d).checked()

    sizes = [request.size] if request.size else list(_BODIES[is_3d and not (program.hello and program.hello.pixels)])
    if request.tile is not None:
        return [fit_for(size, request.tile or -1) for size in sizes]
    tile = 0.0 if program.hello else tile_size(Gauge(mover_of(program), fit_for(sizes[-1], 0.0)))
    if tile and not request.size and not is_3d and tile < 16:  # tile code often takes the body for no larger
        sizes = [(tile, tile), (0.75 * tile // 1 or 0.75, 0.875 * tile // 1 or 0.875)]
    fits = [fit_for(size, 0.0) for size in sizes]
    return [replace(fit, tile=tile) if fit.takes_tiles_of(tile) else fit for fit in fits]


def _finding(seen: list[_Seen]) -> Finding | None:
    if not seen:
        return None
    declared, excuse = seen[0].examination.allow, NOTHING
    traits = seen[0].examination.traits.undeclared(seen[0].examination.fit, declared)
    if traits != NOTHING and not seen[0].sighting.fault.is_failure:
        if rest := _still_seen(seen, declared | traits):
            seen, declared = rest, declared | traits
        else:
            excuse = traits

    # The situations come simplest first, and the first makes the best example.
    bodies = dict.fromkeys(each.examination for each in seen)
    least = min(_VISIBLE * min(seen[0].examination.fit.size), max(each.sighting.fault.size for each in seen) / 2)
    visible = (each for each in seen if each.sighting.fault.size >= least)
    examination, _, first = min(visible, key=lambda each: outcome_of(each.sighting.mark).asked.plane != "xy")
    example = examination.shrunk(first, declared, least)
    if example.fault.kind == "hang":
        example = _surest_hang(examination, [example, first], declared)
    speed = min(_from_speed([each for each in seen if each.examination is body], declared) for body in bodies)
    where, allow = list(dict.fromkeys(each.where for each in seen)), examination.allowed(declared, example.trial.frames)
    blame = examination.blame(example, allow)
    return Finding(example, min(speed, example.speed), len(seen), where, allow, excuse, blame)


def _from_speed(seen: list[_Seen], allow: Allow) -> float:
    """For one body, since the speed at which a fault starts goes with the body's size."""
    examination, _, slowest = min(seen, key=lambda each: each.sighting.speed)
    tried = [slowest] if slowest is seen[0].sighting else [slowest, seen[0].sighting]  # the simplest may shrink farther
    singles = (each for each in tried if each.trial.frames == 1 and not each.fault.is_failure)
    return min([slowest.speed, *(examination.shrunk(each, allow, 0.0).speed for each in singles)])


def _still_seen(seen: list[_Seen], allow: Allow) -> list[_Seen]:
    again = ((each, each.examination.again(each.sighting, allow, each.sighting.trial)) for each in seen)
    return [each._replace(sighting=sighting) for each, sighting in again if sighting]


def _surest_hang(examination: Examination, hangs: list[Sighting], allow: Allow) -> Sighting:
    """Only the first hang was given the whole timeout. Show one that outlasts it again, if there is one."""
    for hang in hangs:
        examination.program.be_patient()
        if examination.again(hang, allow, hang.trial):
            break
    return hang


def _hint(examination: Examination) -> str:
    if examination.fit.is_3d:
        return ""
    crashes = [where for where, sighting in examination.sightings if sighting.fault.kind == "crash"]
    if sum(where in examination.situations for where in crashes) == examination.moves:
        return (
            "Every call crashed. It is given a rect, the move as (dx, dy) and a list of rects, in that order. "
            "If it is a step(body, world, dt), say --form step."
        )
    if examination.was_to_move and not examination.ever_moved:
        return (
            "The rect never moved. It must be changed in place or returned; a bare (x, y) is not taken for a position."
        )
    return ""
