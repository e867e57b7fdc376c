"""Controllers in pygame's terms whose positions are floats."""

import math

EPS = 1e-6
TILE = 16


def across(rect, solid):
    return rect.left + EPS < solid.right and solid.left < rect.right - EPS


def beside(rect, solid):
    return rect.top + EPS < solid.bottom and solid.top < rect.bottom - EPS


def clipped(amount, low, high, spans):
    """How much of a move along one axis is free, among spans on that axis."""
    if amount > 0:
        return min([amount, *(max(0, start - high) for start, _ in spans if start > high - EPS)])
    return max([amount, *(min(0, end - low) for _, end in spans if end < low + EPS)])


class Tiles:
    """Looks walls up by column and row. Speed is clamped below a tile, so only the leading edge can meet one."""

    bug = None
    TOP_SPEED = 12

    def cells(self, low, size):
        cell = int if self.bug == "cells truncated toward zero" else math.floor
        inset = 0 if self.bug == "far edge counts as inside" else EPS
        return range(cell((low + EPS) / TILE), cell((low + size - inset) / TILE) + 1)

    def move(self, rect, movement, solids):
        walls = {(int(solid.x // TILE), int(solid.y // TILE)) for solid in solids}
        dx, dy = (max(-self.TOP_SPEED, min(amount, self.TOP_SPEED)) for amount in movement)
        back = 1 if self.bug == "put a pixel clear of the tile" else 0
        rect.x += dx
        column = self.cells(rect.x, rect.w)[-1 if dx > 0 else 0]
        if dx and any((column, row) in walls for row in self.cells(rect.y, rect.h)):
            rect.x = column * TILE - rect.w - back if dx > 0 else (column + 1) * TILE + back
        rect.y += dy
        row = self.cells(rect.y, rect.h)[-1 if dy > 0 else 0]
        if dy and any((column, row) in walls for column in self.cells(rect.x, rect.w)):
            rect.y = row * TILE - rect.h - back if dy > 0 else (row + 1) * TILE + back
        return rect


class Coyote:
    """Moves in steps of under half its size. It falls off a ledge at once, but may still jump for a few frames."""

    bug = None
    GRACE = 6

    def __init__(self):
        self.grace = 0

    def move(self, rect, movement, solids):
        dx, dy = movement
        if self.bug == "no fall during the grace" and self.grace:
            dy = min(dy, EPS * 4)
        count = math.ceil(max(abs(dx) / rect.w, abs(dy) / rect.h) / 0.4) or 1
        count = min(count, 3) if self.bug == "steps capped at three" else count
        landed = False
        for _ in range(count):
            rect.x += dx / count
            if dx and (hits := [s for s in solids if across(rect, s) and beside(rect, s)]):
                rect.x = min(s.left for s in hits) - rect.w if dx > 0 else max(s.right for s in hits)
                if self.bug == "a wall counts as ground" and dy > 0:
                    landed = True
                    break
            rect.y += dy / count
            if dy and (hits := [s for s in solids if across(rect, s) and beside(rect, s)]):
                rect.y = min(s.top for s in hits) - rect.h if dy > 0 else max(s.bottom for s in hits)
                landed = dy > 0
                if self.bug == "landing ends the steps":
                    break
        self.grace = self.GRACE if landed else 0 if dy < 0 else max(0, self.grace - 1)
        return rect, self.grace > 0


class Corners:
    """Sweeps one axis at a time. A jump that clips a corner by up to 4 px is nudged round it."""

    bug = None
    NUDGE = 4

    def free_x(self, rect, dx, solids):
        return clipped(dx, rect.left, rect.right, [(s.left, s.right) for s in solids if beside(rect, s)])

    def move_y(self, rect, dy, solids):
        """Returns what is left of the move."""
        free = clipped(dy, rect.top, rect.bottom, [(s.top, s.bottom) for s in solids if across(rect, s)])
        rect.y += free
        return dy - free

    def move(self, rect, movement, solids):
        dx, dy = movement
        rect.x += self.free_x(rect, dx, solids)
        left = self.move_y(rect, dy, solids)
        if left < -EPS:
            roofs = [s for s in solids if abs(s.bottom - rect.top) <= EPS]
            over = [s for s in roofs if across(rect, s)]
            ways = max(s.right for s in over) - rect.left, min(s.left for s in over) - rect.right
            shift, x = min(ways, key=abs), rect.x
            if self.bug == "nudge clamped instead of refused":
                shift = max(-self.NUDGE, min(shift, self.NUDGE))
            if abs(shift) <= (rect.w * 0.75 if self.bug == "nudges too far" else self.NUDGE) and shift * dx >= 0:
                rect.x += shift if self.bug == "nudges without looking" else self.free_x(rect, shift, solids)
                if any(across(rect, s) for s in roofs) and self.bug != "nudge clamped instead of refused":
                    rect.x = x
                else:
                    left = self.move_y(rect, left, solids)
        return rect, left > 0
