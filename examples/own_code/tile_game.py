"""A game that looks its walls up by column and row. tile_adapter.py puts it on the bench."""

import math

TILE = 16


def cells(start, length):
    return range(math.floor(start / TILE), math.ceil((start + length) / TILE))


def walk(walls, x, y, w, h, dx, dy):
    """`walls` is a set of (column, row). Gives the new corner."""

    def is_blocked():
        return any((column, row) in walls for column in cells(x, w) for row in cells(y, h))

    x += dx
    if is_blocked():
        x = cells(x, w)[-1] * TILE - w if dx > 0 else (cells(x, w)[0] + 1) * TILE
    y += dy
    if is_blocked():
        y = cells(y, h)[-1] * TILE - h if dy > 0 else (cells(y, h)[0] + 1) * TILE
    return x, y
