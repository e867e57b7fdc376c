"""Spheres and capsules that collide and slide among still solids of any shape."""

from itertools import combinations

from hitbench.collision import Sphere, Vec3, sweep
from hitbench.collision.response import Move

STILL = Vec3(0.0, 0.0, 0.0)


def first_hit(shape, world, velocity, time):
    reach = shape.bounds.joined(shape.bounds.moved(velocity * time))
    hits = (sweep(shape, solid.shape, velocity, dt=time) for solid in world.near(reach))
    # Rounding can leave the body a hair inside a solid, and a sweep then hits at once, even on the way out.
    return min((hit for hit in hits if hit and hit.normal.dot(velocity) < 0), key=lambda hit: hit.time, default=None)


def clip(velocity, planes):
    """The nearest velocity that goes into no plane: as it is, along a plane, along a crease, or none."""
    creases = [a.cross(b).normalized() for a, b in combinations(planes, 2)]
    options = [velocity, *(velocity - n * velocity.dot(n) for n in planes), *(c * velocity.dot(c) for c in creases)]
    slack = 1e-13 * velocity.length()
    allowed = (option for option in options if all(option.dot(n) >= -slack for n in planes))
    return min(allowed, key=lambda option: (option - velocity).length(), default=STILL)


def level(vector, up):
    return vector - up * vector.dot(up)


class Slider:
    """One pass for input and gravity. Ground within `max_slope` takes the fall, and steeper ground is a wall."""

    bug = None

    def rebound(self, body, velocity, normal, dt):
        return 0.0

    def slide(self, body, world, at, wanted, dt):
        velocity, left, planes, stands, grounded = wanted, dt, [], False, False
        for count in range(40):
            hit = first_hit(body.at(at), world, velocity, left)
            if hit is None:
                at += velocity * left
                break
            at, left, normal = at + velocity * hit.time, left - hit.time, hit.normal
            grounded |= body.is_ground(normal)
            if count < 16 and (speed := self.rebound(body, velocity, normal, dt)):
                along = level(velocity, normal) * (body.bounce if self.bug == "bounce damps the slide too" else 1)
                velocity = wanted = along + normal * speed
                planes, stands = [], False
                continue
            planes = [normal] if self.bug == "only the last plane" else [*planes, normal]
            if body.holds_on(normal) and wanted.dot(body.up) <= 1e-9:
                stands = True
                wanted = wanted if self.bug == "gravity slides on any slope" else level(wanted, body.up)
            elif body.max_slope and (wall := body.wall_of(normal)) and wanted.dot(wall) < 0:
                planes.append(wall)
            velocity = clip(wanted, planes)
            if self.bug == "speed kept through a slide":
                velocity = velocity.normalized() * wanted.length()
            if self.bug == "pushed off by half the overshoot":
                at += normal * (max(0.0, -wanted.dot(normal)) * left / 2)
        return Move(at, level(velocity, body.up) if stands else velocity, grounded=grounded), stands

    def step(self, body, world, dt):
        wanted = body.velocity + body.acceleration * dt
        move, _ = self.slide(body, world, body.position, wanted, dt)
        return Move(move.position, wanted, grounded=move.grounded) if self.bug == "velocity never clipped" else move


class Walker(Slider):
    """On the ground it makes two passes, one for input and one for gravity, and snaps down to stay there."""

    SNAP = 0.3

    def __init__(self):
        self.on_ground = False

    def ground(self, body, world, at, reach):
        """How far down there is ground to stand on, or None. The edge of a stair counts if a tread is under it."""
        hit = first_hit(body.at(at), world, -body.up, reach)
        if hit and not body.holds_on(hit.normal):
            feet = at + body.up * body.shape.extent(body.up, body.position)[0]
            tread = first_hit(Sphere(feet, 0), world, -body.up, reach)
            return hit.time if hit.feature != "face" and tread and body.holds_on(tread.normal) else None
        return hit and hit.time

    def step(self, body, world, dt):
        wanted = body.velocity + body.acceleration * dt
        fall, reach = -wanted.dot(body.up), self.SNAP * (dt if self.bug == "snap scaled by the time step" else 1)
        if not self.on_ground or fall <= 0:
            move, stands = self.slide(body, world, body.position, wanted, dt)
            late = self.bug == "snaps while rising" and self.on_ground
            if late and (drop := self.ground(body, world, move.position, reach)) is not None:
                return Move(move.position - body.up * drop, level(wanted, body.up), grounded=True)
            self.on_ground = stands
            return move
        walk, _ = self.slide(body, world, body.position, level(wanted, body.up), dt)
        at, velocity = walk.position, level(walk.velocity, body.up)
        drop = self.ground(body, world, at, max(reach, fall * dt))
        if drop is not None:
            if self.bug == "gravity pass slides before the snap" and (
                hit := first_hit(body.at(at), world, -body.up, 1)
            ):
                at += level(-body.up * (fall * dt), hit.normal)
            return Move(at - body.up * drop, velocity, grounded=True)
        move, self.on_ground = self.slide(body, world, at, -body.up * fall, dt)
        return Move(move.position, velocity + move.velocity, grounded=move.grounded)


class Ball(Slider):
    """Bounces by `body.bounce`, until a rebound is too weak to last a few frames."""

    REST_FRAMES = 4

    def rebound(self, body, velocity, normal, dt):
        pull = max(0.0, -body.acceleration.dot(normal)) * dt
        speed = (-velocity.dot(normal) - pull) * body.bounce  # this frame's gravity would feed the bounce
        least = self.REST_FRAMES * pull
        if self.bug == "weak rebounds raised, not dropped" and body.bounce:
            return max(speed, least)
        if self.bug == "rebound is one plus bounce" and speed > 0:
            speed += speed / body.bounce
        if self.bug == "gravity feeds the bounce":
            return speed + 2 * pull if body.bounce else 0.0
        return speed if speed > least else 0.0
