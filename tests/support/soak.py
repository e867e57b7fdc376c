"""Throws bodies at random scenes under `exact`, and judges every frame by the independent reference."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np

from hitbench.collision import Aabb, Hull, Obb, Triangle, Vec3, turned_axes
from hitbench.collision.response import METHODS, Body, Solid, World
from support import random_shapes
from support.reference import Forbidden, points_and_radius

FRAMES = 40
DT = 1 / 60
ROOM = 5.0
ZERO = Vec3(0.0, 0.0, 0.0)


def walls(rng, origin):
    """A closed room of boxes, turned boxes, hulls or triangles, some paper thin."""
    style, thick = rng.choice(["aabb", "obb", "triangle", "hull"]), rng.choice([1e-3, 1.0])
    axes = turned_axes(random_shapes.vector(rng, 180) if style != "aabb" and rng.random() < 0.7 else ZERO)
    for i in range(3):
        for sign in (-1, 1):
            center, half = origin + axes[i] * (sign * (ROOM + thick)), Vec3(8.0, 8.0, 8.0).with_axis(i, thick)
            if style == "triangle":
                u, v = axes[i - 1] * 8, axes[i - 2] * 8
                yield from (Triangle(center - u - v, center + u + v, center + w) for w in (u - v, v - u))
            elif style == "hull":
                yield Hull(points_and_radius(Obb(center, half, axes))[0])
            else:
                yield Aabb(center - half, center + half) if style == "aabb" else Obb(center, half, axes)


def make_scene(seed):
    rng = random.Random(seed)
    origin = Vec3(1e6, -3e5, 7e5) if rng.random() < 0.1 else ZERO
    lattice, moving = rng.random() < 0.4, rng.random() < 0.2
    solids = [Solid(wall) for wall in walls(rng, origin)]
    for _ in range(rng.randint(2, 7)):
        kind, center = (
            rng.choice(["aabb", "obb", "sphere", "triangle", "hull"]),
            origin + random_shapes.vector(rng, 4, lattice),
        )
        motion = [random_shapes.vector(rng, 20) * rng.choice([0, 1]) * moving for _ in range(2)]
        solids.append(Solid(random_shapes.shape(rng, kind, center, 2.0, lattice), *motion))
    while True:
        position = origin + random_shapes.vector(rng, 2, lattice)
        shape = random_shapes.shape(
            rng, rng.choice(["aabb", "obb", "sphere", "sphere", "point", "capsule", "hull"]), position, 0.5, lattice
        )
        forbidden = [Forbidden(shape, solid.shape) for solid in solids]
        crowding = [i for i, f in enumerate(forbidden) if f.distance() < (1e-6 if f.is_sheet else 0)]
        if len(crowding) < 3:
            break
    solids, forbidden = ([item for i, item in enumerate(items) if i not in crowding] for items in (solids, forbidden))
    gravity = rng.choice([ZERO, Vec3(0.0, -10.0, 0.0), Vec3(0.0, -360.0, 0.0), random_shapes.vector(rng, 300)])
    body = Body(shape, position, ZERO, gravity, rng.choice([0, 0, 0, 0.3, 0.9, 1]), rng.choice([0, 0, 40]))
    return rng, body, solids, forbidden, lattice


def soak_scene(seed, step=METHODS["exact"].step):
    """Counts of what happened, and the faults found, as text."""
    rng, body, solids, forbidden, lattice = make_scene(seed)
    world, start, counts = World(solids), body.position, Counter()
    noise = 1e-7 if start.largest() < 100 else 1e-6
    for frame in range(FRAMES):
        if frame % 10 == 0:
            aim = random_shapes.vector(rng, 1, lattice).normalized()
            body = replace(body, velocity=aim * (body.size / DT * 10 ** rng.uniform(-3, 4 if frame == 30 else 0.7)))
        now = world.during(frame * DT, DT)
        move = step(body, now, DT)
        counts.update(frames=1, contacts=len(move.contacts), crushed=int(move.crushed))
        if fault := _judge(body, move, frame * DT, start, solids, forbidden, noise):
            return counts, [f"seed {seed}, frame {frame}: {fault}"]
        if move.crushed:
            break
        body = replace(body, shape=body.at(move.position), position=move.position, velocity=move.velocity)
    return counts, []


def _judge(body, move, time, start, solids, forbidden, noise):
    if not np.isfinite([move.position, move.velocity]).all():
        return "not finite"
    if abs(sum(leg.duration for leg in move.legs) - DT) > 1e-12:
        return "ran out of legs"
    here = body.position
    for arc, duration in move.legs:
        if (arc.start - here).length() > 100 * noise:
            return f"jumped {(arc.start - here).length():g}"
        for index, (solid, zone) in enumerate(zip(solids, forbidden, strict=True)):
            if not (solid.moves and move.crushed):
                velocity, acceleration = np.array(solid.velocity), np.array(solid.acceleration)
                offset = np.array(arc.start - start) - (velocity + acceleration * time / 2) * time
                relative = (
                    np.array(arc.velocity) - velocity - acceleration * time,
                    np.array(arc.acceleration) - acceleration,
                )
                if zone.first_time_within(1e-9 if zone.is_sheet else -noise, offset, *relative, duration) is not None:
                    return f"entered solid {index}"
        here, time = arc.at(duration), time + duration
    if (move.position - here).length() > noise:
        return "ended off its path"
    if not any(solid.moves for solid in solids):
        before, after = body.velocity.dot(body.velocity) / 2, move.velocity.dot(move.velocity) / 2
        gained = after - before - body.acceleration.dot(move.position - body.position)
        if gained > 1e-9 * before + 100 * noise * body.acceleration.length() + 1e-12:
            return f"gained energy {gained:g}"
    return None
