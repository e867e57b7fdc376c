"""A few members that stand still, as `check --query` writes them for a broad phase that went wrong."""

import itertools
import math
from functools import reduce
from typing import NamedTuple

from hitbench.collision import Aabb, Shape, Sphere, distance, overlaps
from hitbench.collision.vec import AXES, ZERO

from ...model.drawing import Drawing, View
from ...model.errors import InputError
from ...model.settings import Parameter, parse_numbers
from ...palette import BODY, FAULT, MUTED, OTHER, TEXT, faded

MEMBERS = Parameter(
    "members", "", "the numbers of members to show instead, as `check --query` writes them", restarts=True
)
_MOST_LABELED = 12


class Given(NamedTuple):
    members: list[Shape]
    """A point is a ball of half the radius, so that two make a pair where they meet."""
    wrong: list[int]

    @staticmethod
    def parse(text: str, answer: str, boxes: bool) -> "Given":
        numbers = parse_numbers(text, "members", "1 0 0 0")
        try:
            if (len(numbers) % 6 if boxes else len(numbers) % 3 != 1) or len(numbers) < 4:
                raise ValueError("it needs " + ("two corners for each box" if boxes else "a radius, and then points"))
            rows = [numbers[start : start + 3] for start in range(not boxes, len(numbers), 3)]
            members: list[Shape] = (
                [*map(Aabb, rows[::2], rows[1::2])] if boxes else [Sphere(row, numbers[0] / 2) for row in rows]
            )
        except ValueError as error:
            raise InputError(f"members: {error}") from None
        wrong = parse_numbers(answer, "answer", "0 1") if answer else []
        if len(wrong) not in (0, 2) or not set(wrong) <= set(range(len(members))):
            raise InputError(f"answer must be the numbers of two members, not {answer!r:.60}")
        return Given(members, [int(number) for number in wrong])

    @property
    def view(self) -> View:
        bounds = reduce(Aabb.joined, (member.bounds for member in self.members))
        return View(bounds.grown(max(bounds.half.largest() / 3, 0.1)))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        numbered = itertools.combinations(enumerate(self.members), 2)
        return [(i, j) for (i, a), (j, b) in numbered if overlaps(a, b)]

    def draw(self, drawing: Drawing) -> None:
        pairs, drawing.hint = self.pairs, "These stand still. Drag to look around them."
        drawing.heading(f"{len(self.members):,} members")
        drawing.row("true pairs", f"{len(pairs):,}", OTHER)
        for number, member in enumerate(self.members):
            drawing.shape(member, faded(FAULT if number in self.wrong else BODY, 0.33))
            if number in self.wrong or len(self.members) <= _MOST_LABELED:
                drawing.dot(member.center, TEXT)
                drawing.label(member.center, f"#{number}", TEXT, (1, 1) if number % 2 else (-1, -1))
                drawing.heading(f"#{number}")
                for name in ("min", "max") if isinstance(member, Aabb) else ("center",):
                    drawing.row(name, "{:z.4g}, {:z.4g}, {:z.4g}".format(*getattr(member, name)))
        self._draw_axes(drawing)
        for i, j in pairs:
            drawing.line(self.members[i].center, self.members[j].center, faded(OTHER, 0.8), 1.5)
        if self.wrong:
            drawing.path((self.members[number].center for number in self.wrong), FAULT, 3)
            drawing.verdict = self._told(*self.wrong), FAULT

    def _told(self, i: int, j: int) -> str:
        a, b = self.members[i], self.members[j]
        if i == j:
            return f"Your code paired #{i} with itself."
        if not overlaps(a, b):
            return f"Your code paired #{i} and #{j}, which are {distance(a, b).distance:.3g} too far apart."
        near = f"are {math.dist(a.center, b.center):.4g} apart, within the radius of {2 * a.margin:.4g}"
        return f"Your code left out #{i} and #{j}, which {near if a.margin else 'meet'}."

    def _draw_axes(self, drawing: Drawing) -> None:
        """If the origin is near, since many grids go wrong on its far side."""
        bounds = self.view.bounds
        if overlaps(bounds.grown(bounds.half.largest()), ZERO):
            for axis, name in zip(AXES, "xyz", strict=True):
                drawing.arrow(ZERO, axis * (bounds.half.largest() / 3), MUTED)
                drawing.label(axis * (bounds.half.largest() / 3), name, MUTED)
