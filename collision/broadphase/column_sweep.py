"""Sweep and prune within each column of a grid, testing a box against the next eight at once.

Two boxes may share several columns. The pair belongs to the one at the lowest corner of what they share, so it is
reported once (Ericson, Real-Time Collision Detection, section 7.7).
"""

import numpy as np

from ..kernel import kernel
from ..lanes import WIDTH, Lanes, at_most, first_lane, greater, load
from .columns import Columns, column_at, slot
from .pairs import Floats, Ints, record


@kernel
def sweep_columns(
    columns: Columns, first: Ints, members: Ints, low: Floats, high: Floats, reach: float,
    sides: Floats, finds: Ints, out: Ints,
) -> tuple[int, int]:  # fmt: skip
    """`sides` is room for the boxes of the fullest slot and eight more, and `finds` for some rows of `_sweep`."""
    found = tests = 0
    for here in range(len(first) - 1):
        boxes = members[first[here] : first[here + 1]]
        if len(boxes) > 1:
            _lay_out(low, high, boxes, sides)
        box, ahead = 0, 1
        while ahead < len(boxes):
            box, ahead, count, steps = _sweep(sides, len(boxes), columns.along, reach, box, ahead, finds)
            tests += steps * WIDTH
            for n in range(count):
                i, near = finds[n, 0], finds[n, 2]
                while near:
                    j = finds[n, 1] + first_lane(near)
                    near &= near - 1
                    found = record(out, found, boxes[i], boxes[j], _owner(columns, sides, i, j) == here)
    return found, tests


@kernel
def _sweep(
    sides: Floats, boxes: int, along: int, reach: float, box: int, ahead: int, finds: Ints
) -> tuple[int, int, int, int]:
    """Sweep on until `finds` is full or the column ends. Returns where it stopped, its finds and its steps.

    A find is a box, the first of eight boxes ahead of it, and a mask of those that it pairs with. Leaving the pairs
    for later gives this loop no branch that the processor could guess wrong.
    """
    count = steps = 0
    while ahead < boxes and count < len(finds):
        near = _within_reach(sides, box, ahead, reach)
        finds[count, 0], finds[count, 1], finds[count, 2] = box, ahead, near
        count += near != 0
        steps += 1
        ahead += WIDTH
        still_active = (ahead < boxes) & (sides[along, ahead] - sides[3 + along, box] <= reach)
        box, ahead = (box, ahead) if still_active else (box + 1, box + 2)
    return box, ahead, count, steps


@kernel
def _lay_out(low: Floats, high: Floats, boxes: Ints, sides: Floats) -> None:
    """Make a row each of low x, y, z and high x, y, z. Lanes past the last box find boxes that are out of reach."""
    for i in range(len(boxes)):
        box = boxes[i]
        for axis in range(3):
            sides[axis, i], sides[3 + axis, i] = low[box, axis], high[box, axis]
    for lane in range(WIDTH):
        sides[0, len(boxes) + lane] = np.inf


@kernel
def _within_reach(sides: Floats, i: int, ahead: int, reach: float) -> int:
    """`pairs.within_reach` in lanes: a mask of the eight boxes from `ahead` on that pair with box i."""
    x, y, z = _gaps(sides, 0, i, ahead), _gaps(sides, 1, i, ahead), _gaps(sides, 2, i, ahead)
    return at_most(greater(greater(x, y), z), reach) & at_most(x * x + y * y + z * z, reach * reach)


@kernel
def _gaps(sides: Floats, axis: int, i: int, ahead: int) -> Lanes:
    above = load(sides, axis, ahead) - sides[3 + axis, i]
    below = (load(sides, 3 + axis, ahead) - sides[axis, i]) * -1.0
    return greater(greater(above, below), 0.0)


@kernel
def _owner(columns: Columns, sides: Floats, i: int, j: int) -> int:
    u = column_at(columns.u, max(sides[columns.u.axis, i], sides[columns.u.axis, j]))
    v = column_at(columns.v, max(sides[columns.v.axis, i], sides[columns.v.axis, j]))
    return slot(columns.side, u, v)
