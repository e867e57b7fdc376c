"""For code that looks solids up in a grid: the same situations, built of whole tiles."""

import itertools
import math

from ...model.rects import RectMove, grown, overlap, span


def tiled(asked: RectMove, side: float) -> RectMove:
    """For a body that heads right and down. The grid is laid through the faces that it meets first."""
    (x, y, w, h), (dx, dy) = asked.rect, asked.move
    left = min((solid[0] for solid in asked.solids if solid[0] >= x + w), default=0.0)
    top = min((solid[1] for solid in asked.solids if solid[1] >= y + h), default=0.0)
    asked = asked.shifted(-left, -top)
    area = grown(span([asked.rect, (x + dx - left, y + dy - top, w, h)]), side)
    columns, rows = (range(math.floor(area[i] / side), math.ceil((area[i] + area[i + 2]) / side)) for i in (0, 1))
    cells = ((column * side, row * side, side, side) for column, row in itertools.product(columns, rows))
    filled = [cell for cell in cells if any(overlap(cell, solid) for solid in asked.solids)]
    return asked._replace(solids=[cell for cell in filled if not overlap(cell, asked.rect)])


def is_tiled(asked: RectMove, side: float) -> bool:
    return all(x % side == 0 == y % side and w == side == h for x, y, w, h in asked.solids)
