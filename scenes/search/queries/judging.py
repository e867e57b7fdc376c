"""Judges one answer by hitbench's own geometry."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Segment, Triangle, Vec3, cast, overlaps, raycast
from hitbench.collision.impact.slab_test import slab_test
from hitbench.collision.overlap.narrow_phase import separation

from .answers import Said, Style, read_pairs, read_push, read_time
from .cases import Boxes, Case, Points, Polygon, Ray, shape_of

MARGIN = 1e-4  # for shapes about 1 across: more than float32 rounds by, and than the epsilons that people add
CONTACT_ERROR = 2e-3  # EPA is commonly stopped at 0.001, and a push made as much longer so that the shapes do part


class Verdict(NamedTuple):
    kind: str = ""
    """Of the fault, if there is one."""
    told: str = ""
    answer: Sequence[float] = ()
    """The numbers that were wrong, for the picture."""
    is_borderline: bool = False
    is_measured: bool = False
    """Whether a time or a push was judged, beyond yes or no."""
    is_reversed: bool = False
    """Whether the push would be right for the second shape."""
    repeats: bool = False


def judge(case: Case, answer: Any, style: Style) -> Verdict:
    match case:
        case [Points() | Boxes() as crowd]:
            return _pairs(crowd, answer)
        case [Ray() as ray, box]:
            if style.gives_times and answer == style.miss == 0 and overlaps(ray.origin, box):
                return Verdict(is_borderline=True)  # its no is also the right time from inside
            return _ray(ray, box, read_time(answer, style))
        case [Segment() as segment, triangle]:
            return _segment(segment, triangle, read_time(answer, style))
    return _shapes(case, answer, style)


def _yes_or_no(said: Said, truth: bool | None, measured: str) -> Verdict:
    if truth is None or said.hit == truth:
        return Verdict(is_borderline=truth is None)
    numbers = [said.time] if said.time is not None else said.push if said.hit and said.push else ()
    return Verdict("miss" if truth else "false-hit", measured, numbers)


def _shapes(case: Case, answer: Any, style: Style) -> Verdict:
    a, b = map(shape_of, case)
    dimensions = 2 if isinstance(case[0], Polygon) else 3
    said, (gap, normal, _) = read_push(answer, dimensions, style), separation(a, b)
    truth = gap < 0 if abs(gap) > MARGIN else None
    if not (truth and said.hit and said.push):
        return _yes_or_no(said, truth, f"They are {-gap:.3g} deep." if truth else f"A gap of {gap:.3g} parts them.")

    def frees(push: Vec3) -> bool:
        """Where several ways out are as short, any will do."""
        return abs(push.length() + gap) <= CONTACT_ERROR and separation(a.moved(push), b).gap >= -CONTACT_ERROR

    length = said.normal.length() if said.normal else 1.0
    if abs(length - 1) <= CONTACT_ERROR and frees(said.push):
        return Verdict(is_measured=True)
    given, least = (text_of(push[:dimensions]) for push in (said.push, normal * -gap))
    told = f"Its push is {given}, and the least that frees the first shape is {least}."
    told += "" if abs(length - 1) <= CONTACT_ERROR else f" Its normal has length {length:.3g}."
    return Verdict("wrong-contact", told, said.push, is_measured=True, is_reversed=frees(-said.push))


def _ray(ray: Ray, box: Aabb, said: Said) -> Verdict:
    surely, maybe = (raycast(ray.origin, ray.direction, box.grown(margin)) for margin in (-MARGIN, MARGIN))
    if not (surely and maybe and said.time is not None):
        truth = True if surely else None if maybe else False
        return _yes_or_no(said, truth, f"It hits at t = {surely.time:.3g}." if surely else "The ray misses the box.")
    enter, leave, _ = slab_test(box.min - ray.origin, box.max - ray.origin, ray.direction, touching=True)
    # From inside, physics engines give 0 and ray tracers give the way out.
    return _timed(said.time, [enter] if maybe.time else [max(enter, 0.0), leave], ray.direction.length())


def _segment(segment: Segment, triangle: Triangle, said: Said) -> Verdict:
    if (gap := separation(segment, triangle).gap) > MARGIN:
        return _yes_or_no(said, False, f"A gap of {gap:.3g} parts them.")
    hit = cast(segment, triangle)
    if not hit or min(hit.t, 1 - hit.t, hit.u, hit.v, 1 - hit.u - hit.v, -gap) <= MARGIN:
        return Verdict(is_borderline=True)
    if said.time is None:
        return _yes_or_no(said, True, f"It crosses at t = {hit.t:.3g}.")
    return _timed(said.time, [hit.t], (segment.end - segment.start).length())


def _timed(time: float, right: list[float], length: float) -> Verdict:
    if any(abs(time - each) * length <= CONTACT_ERROR for each in right):
        return Verdict(is_measured=True)
    told = f"It gave t = {time:.4g}, and the hit is at t = {right[0]:.4g}, in lengths of {length:.4g}."
    return Verdict("wrong-contact", told, [time], is_measured=True)


def _pairs(crowd: Points | Boxes, answer: Any) -> Verdict:
    count = len(crowd.points if isinstance(crowd, Points) else crowd.mins)
    listed = read_pairs(answer, count)
    given = set(listed)

    def gap(i: int, j: int) -> float:
        if isinstance(crowd, Points):
            return math.dist(crowd.points[i], crowd.points[j]) - crowd.radius
        return max(*(crowd.mins[i] - crowd.maxs[j]), *(crowd.mins[j] - crowd.maxs[i]))

    for i, j in itertools.combinations(range(count), 2):
        if (i, j) not in given and gap(i, j) < -MARGIN:
            return Verdict("miss", f"The missing pair is ({i}, {j}).", (i, j))
    for i, j in listed:
        if i == j or gap(i, j) > MARGIN:
            why = "which is one object twice" if i == j else f"which is {gap(i, j):.3g} too far apart"
            return Verdict("false-hit", f"It gave the pair ({i}, {j}), {why}.", (i, j))
    return Verdict(repeats=len(listed) > len(given))


def text_of(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(text_of, value)))
    return f"{round(value, 9):z.4g}"
