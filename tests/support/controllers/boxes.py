"""Upright boxes among upright boxes, in 3D."""

from hitbench.collision import Vec3
from hitbench.collision.response import Move

EPS = 1e-7
STILL = Vec3(0.0, 0.0, 0.0)


def room(at, half, box, axis, way):
    """The distance to the face that a move along an axis would meet."""
    return box.min[axis] - at[axis] - half[axis] if way > 0 else at[axis] - half[axis] - box.max[axis]


def shared(at, half, box, axis):
    """How far the two reach into each other on one axis."""
    return min(at[axis] + half[axis] - box.min[axis], box.max[axis] - at[axis] + half[axis])


def in_line(at, half, box, axis):
    return all(shared(at, half, box, other) > EPS for other in range(3) if other != axis)


def first_hit(at, half, velocity, time, boxes, skin=0.0):
    """The (time, axis, box's velocity) of the first face that is met or comes within the skin, or None."""
    hits = []
    for box, pace in boxes:
        closing = velocity - pace
        for axis, speed in enumerate(closing):
            gap = room(at, half, box, axis, speed)
            if abs(speed) > EPS and -EPS <= gap < abs(speed) * time + skin:
                when = gap / abs(speed) if gap > EPS else 0.0
                there = at + closing * min(when, time)
                entering = [(box.center[i] - there[i]) * closing[i] > 0 for i in range(3)]
                if all(shared(there, half, box, i) > (-EPS if entering[i] else EPS) for i in range(3) if i != axis):
                    # Faces win ties with edges, or seams would catch.
                    hits.append((round(when, 10), not in_line(there, half, box, axis), when, axis, pace))
    return min(hits)[2:] if hits else None


class Skinned:
    """Sweeps to the first hit, stops a skin short of it, and slides."""

    bug = None
    SKIN = 0.008

    def step(self, body, world, dt):
        at, half, grounded = body.position, body.shape.bounds.half, False
        velocity = wanted = body.velocity + body.acceleration * dt
        near = world.near(body.shape.bounds.grown(velocity.length() * dt + 2 * self.SKIN))
        boxes, left = [(solid.shape.bounds, STILL) for solid in near], dt
        ahead = 0.0 if self.bug == "skin left out of the sweep" else self.SKIN + EPS
        while hit := first_hit(at, half, velocity, left, boxes, ahead):
            time, axis, _ = hit
            speed = velocity[axis]
            time = time - self.SKIN / abs(speed)
            time = time if self.bug == "skin left out of the sweep" else max(0.0, min(time, left))
            at += velocity * time
            if self.bug == "pushed back by the overshoot":
                at = at.with_axis(axis, at[axis] - speed * (left - time))
            left -= 0.0 if self.bug == "slides for the whole frame again" else time
            grounded |= speed * body.acceleration[axis] > 0
            velocity = velocity.with_axis(axis, 0.0)
        at += velocity * left
        if self.bug == ("fall speed kept on the floor" if wanted.y < 0 else "jump speed kept at the ceiling"):
            velocity = velocity.with_axis(1, wanted.y)
        if self.bug == "any hit zeroes the fall speed" and velocity != wanted:
            velocity = velocity.with_axis(1, 0.0)
        return Move(at, velocity, grounded=grounded)


class Rider:
    """Rides on what it stands on, and is pushed by what runs into it. Its velocity leaves the ride out."""

    bug = None

    def ride(self, at, half, boxes):
        under = [pace for box, pace in boxes if abs(room(at, half, box, 1, -1)) < EPS and in_line(at, half, box, 1)]
        if self.bug == "carried by every block":
            return sum(under, STILL)
        pace = max(under, key=lambda pace: pace.y, default=STILL)
        if self.bug == "not carried downward":
            return pace.with_axis(1, max(pace.y, 0.0))
        return pace * (0.5 if self.bug == "carried half as far" else 1)

    def step(self, body, world, dt):
        at, half, own = body.position, body.shape.bounds.half, body.velocity + body.acceleration * dt
        near = world.near(body.shape.bounds.grown(own.length() * dt + EPS))
        reach = (own.length() + 2 * max((solid.velocity.length() for solid in near), default=0)) * dt + body.size
        near = world.near(body.shape.bounds.grown(reach))
        boxes = [(solid.shape.bounds, solid.velocity + solid.acceleration * (dt / 2)) for solid in near]
        ride = self.ride(at, half, boxes) if body.acceleration.y < 0 and own.y <= 0 else STILL
        velocity, left, grounded = own + ride, dt, False
        if self.bug == "solids swept as if still":
            boxes = [(box, STILL) for box, _ in boxes]
        for _ in range(12):
            hit = first_hit(at, half, velocity, left, boxes)
            time, axis, pace = hit or (left, 0, STILL)
            at, left = at + velocity * time, left - time
            if not hit:
                break
            boxes = [(box.moved(each * time), each) for box, each in boxes]
            grounded |= axis == 1 and velocity.y < pace.y
            own = own.with_axis(axis, min(pace.y, 0.0) if axis == 1 and velocity.y > pace.y else 0.0)
            velocity = velocity.with_axis(axis, pace[axis])
        if self.bug == "carried before and after the sweep":
            at += ride.with_axis(1, 0.0) * dt
        if self.bug == "ride added to the velocity":
            own += ride
        return Move(at, own, grounded=grounded, crushed=bool(hit))


class Voxel:
    """Clips y, then x, then z. When blocked on the ground it tries the same move from higher up."""

    bug = None
    STEP = SNAP = 0.5

    def __init__(self):
        self.on_ground = False

    def step(self, body, world, dt):
        half, velocity = body.shape.bounds.half, body.velocity + body.acceleration * dt
        half = half.with_axis(1, half.x) if self.bug == "width used for height" else half
        move = velocity * dt
        boxes = [solid.shape.bounds for solid in world.near(body.shape.bounds.grown(move.length() + 2 * self.STEP))]

        def go(at, axis, amount):
            gaps = [room(at, half, box, axis, amount) for box in boxes if in_line(at, half, box, axis)]
            free = min([abs(amount), *(max(gap, 0.0) for gap in gaps if gap > -EPS)])
            return at.with_axis(axis, at[axis] + (free if amount > 0 else -free))

        def way(to):
            return (to - start).with_axis(1, 0.0).length()

        start = go(body.position, 1, move.y)
        stopped = abs(start.y - body.position.y - move.y) > EPS
        landed = stopped and move.y < 0 and body.acceleration.y < 0
        at = go(go(start, 0, move.x), 2, move.z)
        if landed and way(at) < way(start + move) - EPS:
            step = self.STEP + (self.SNAP if self.bug == "snap added to the step" else 0)
            up = start + Vec3(0, step, 0) if self.bug == "steps up without headroom" else go(start, 1, step)
            over = go(go(go(up, 0, move.x), 2, move.z), 1, start.y - up.y)
            if way(over) > way(at) + (0.1 if self.bug == "a slow step is not worth it" else EPS):
                at = over
        grounded = landed and go(at, 1, -1).y > at.y - EPS
        if self.on_ground and not grounded and (landed or self.bug == "snaps while rising"):
            snap = abs(move.y) if self.bug == "snap is only a frame's fall" else self.SNAP
            below = go(at, 1, -snap - 2 * EPS)
            if at.y - below.y < snap + EPS:
                at, grounded, stopped = below, True, True
        self.on_ground = grounded or (self.on_ground and move.y <= 0 and self.bug == "on the ground until a jump")
        if self.bug == "on the ground until a jump":
            stopped |= self.on_ground
        x, z = (velocity[i] if abs(at[i] - start[i] - move[i]) < EPS else 0.0 for i in (0, 2))
        return Move(at, Vec3(x, 0.0 if stopped else velocity.y, z), grounded=grounded)
