"""Controllers in pygame's terms that move by whole pixels, and carry the rest to the next frame."""

import math

EPS = 1e-6


def collides(x, y, w, h, solids):
    return any(
        x + EPS < s.right and s.left < x + w - EPS and y + EPS < s.bottom and s.top < y + h - EPS for s in solids
    )


def blocked(rect, dx, dy, solids):
    return collides(rect.x + dx, rect.y + dy, rect.w, rect.h, solids)


def walk(rect, dx, dy, solids):
    """Moves along one axis, a pixel at a time. Returns how many pixels it could not go."""
    count = abs(dx + dy)
    while count and not blocked(rect, x := (dx > 0) - (dx < 0), y := (dy > 0) - (dy < 0), solids):
        rect.x, rect.y, count = rect.x + x, rect.y + y, count - 1
    return count


class Remainder:
    """Rounds each move to the nearest pixel."""

    bug = None

    def __init__(self):
        self.rest = [0.0, 0.0]

    def move(self, rect, movement, solids):
        hit = False
        for axis, amount in enumerate(movement):
            slot = 0 if self.bug == "one remainder for both axes" else axis
            total = amount + self.rest[slot]
            pixels = round(total)
            self.rest[slot] = 0.0 if self.bug == "remainder dropped" else total - pixels
            if self.bug == "negative remainder dropped":
                self.rest[slot] = max(self.rest[slot], 0.0)
            if hit := walk(rect, *((0, pixels) if axis else (pixels, 0)), solids):
                self.rest[slot] = math.copysign(hit, pixels) if self.bug == "blocked pixels saved up" else 0.0
                if self.bug == "a wall ends the move":
                    break
        if self.bug == "grounded only on a hit":
            return rect, bool(hit) and movement[1] > 0
        return rect, movement[1] >= 0 and blocked(rect, 0, 1, solids)


class Stairs:
    """Rounds down. On the ground, it climbs up to 4 px in a frame, and follows drops of up to 4 px."""

    bug = None
    STEP = SNAP = 4

    def __init__(self):
        self.rest = [0.0, 0.0]

    def pixels(self, axis, amount):
        total = self.rest[axis] + amount
        self.rest[axis] = 0.0 if self.bug == "floored with no remainder" and axis == 0 else total % 1
        return int(total) if self.bug == "truncated but carried as floored" else math.floor(total)

    def lift(self, rect, way, most, solids):
        """The least rise that lets it go on, or 0."""
        for rise in range(1, most + (self.bug != "step range one short")):
            if self.bug == "only the feet need room":
                if not collides(rect.x + way, rect.bottom - rise - 1, rect.w, 1, solids):
                    return rise
            elif blocked(rect, 0, -rise, solids):
                break
            elif not blocked(rect, way, -rise, solids):
                return rise
        return 0

    def move(self, rect, movement, solids):
        dx, dy = self.pixels(0, movement[0]), self.pixels(1, movement[1])
        stood, rising = blocked(rect, 0, 1, solids), movement[1] < 0
        way, spare = (1 if dx > 0 else -1), self.STEP * (2 if self.bug == "steps twice as high" else 1)
        while dx := way * walk(rect, dx, 0, solids):
            rise = self.lift(rect, way, spare, solids) if stood and not rising else 0
            if not rise:
                self.rest[0] = 0.0
                break
            rect.x, rect.y, dx, spare = rect.x + way, rect.y - rise, dx - way, spare - rise
        if self.bug == "ground looked for after the move":
            stood = blocked(rect, 0, 1, solids)
        feet = rect.y
        if walk(rect, 0, dy, solids):
            self.rest[1] = 0.0
        if stood and (not rising or self.bug == "snaps while rising"):
            y = rect.y
            reach = max(0, self.SNAP - max(0, round(y - feet)))
            walk(rect, 0, reach, solids)
            if not blocked(rect, 0, 1, solids) and self.bug != "snaps with no ground below":
                rect.y = y
        return rect, not rising and blocked(rect, 0, 1, solids)


class Subpixel:
    """Positions in 16.16 fixed point, of which the rect holds the whole part."""

    bug = None
    BITS = 16

    def __init__(self):
        self.fraction = [0, 0]

    def move(self, rect, movement, solids):
        for axis, amount in enumerate(movement):
            speed = round(amount * (1 << self.BITS))
            if self.bug == "speed shifted down to eighths":
                speed = speed >> 13 << 13
            pixels, self.fraction[axis] = divmod(self.fraction[axis] + speed, 1 << self.BITS)
            dx, dy = (0, pixels) if axis else (pixels, 0)
            h = rect.w if self.bug == "width used for height" else rect.h
            strip = rect.x + min(dx, 0), rect.y + min(dy, 0), rect.w + abs(dx), h + abs(dy)
            free = abs(pixels)
            for s in (s for s in solids if collides(*strip, [s])):
                rooms = (
                    (s.top - rect.y - h, rect.top - s.bottom) if axis else (s.left - rect.right, rect.left - s.right)
                )
                free = min(free, max(0, math.floor(rooms[pixels < 0] + EPS)))
            if free < abs(pixels):
                self.fraction[axis] = 0
                if self.bug == "a hit clears both fractions":
                    self.fraction = [0, 0]
            free = free if pixels > 0 else -free
            rect.x, rect.y = (rect.x, rect.y + free) if axis else (rect.x + free, rect.y)
        return rect
