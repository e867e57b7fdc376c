"""Seeded moves on which to count the referee's false alarms and misses."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Solid, World
from hitbench.scenes.referee import Allow, judge
from support import random_shapes
from support.game_methods import SKIN, SOUND
from support.reference import Forbidden

ZERO, DT, MOVES_A_SCENE = Vec3(0.0, 0.0, 0.0), 1 / 60, 10


def make_scene(rng, kind):
    """Tiles on a lattice, flat or deep, or shapes anywhere; and a body that starts clear of them."""
    lattice, flat = rng.random() < 0.6, kind == "boxes" and rng.random() < 0.6
    if kind == "boxes" and lattice:
        cells = {
            (rng.randint(-3, 2), rng.randint(-3, 2), -0.5 if flat else rng.randint(-2, 1))
            for _ in range(14 if flat else 45)
        }
        shapes = [Aabb(cell, Vec3(*cell) + Vec3(1.0, 1.0, 1.0)) for cell in sorted(cells, key=lambda _: rng.random())]
    else:
        kinds = ["aabb"] if kind == "boxes" else ["aabb", "obb", "sphere", "triangle"]
        places = (random_shapes.vector(rng, 2.5, lattice) for _ in range(8))
        shapes = [
            random_shapes.shape(rng, rng.choice(kinds), p.with_axis(2, 0.0) if flat else p, 1, lattice) for p in places
        ]
    body_kind = rng.choice(
        {"boxes": ["aabb"], "round": ["sphere"], "any": ["aabb", "obb", "sphere", "point", "capsule"]}[kind]
    )
    position = random_shapes.vector(rng, 1, lattice).with_axis(2, 0.0)
    shape = random_shapes.shape(rng, body_kind, position, 0.5, lattice)
    if kind == "boxes":
        clear = [s for s in shapes if any(s.min[i] >= shape.max[i] or s.max[i] <= shape.min[i] for i in range(3))]
    else:
        clear = [s for s in shapes if Forbidden(shape, s).distance() > 1e-6]
    moving = kind == "any" and rng.random() < 0.25
    solids = [Solid(s, random_shapes.vector(rng, 10) * (moving and rng.random() < 0.4)) for s in clear]
    return Body(shape, position, ZERO, rng.choice([ZERO, Vec3(0.0, -360.0, 0.0)])), solids, lattice, flat


def moves(name, seed, bug=None):
    """Each move of a scene, with its verdict. A move starts where the last one ended, so often touching."""
    step, kind, bounce, has_skin = SOUND[name]
    step, rng = partial(step, bug=bug) if bug else step, random.Random(seed)
    body, solids, lattice, flat = make_scene(rng, kind)
    body, world = replace(body, bounce=bounce), World(solids)
    allow = Allow(skin=SKIN * body.size * has_skin)
    for frame in range(MOVES_A_SCENE):
        way = random_shapes.vector(
            rng, rng.choice([0.1, 1, 1, 3]), lattice and rng.random() < 0.5
        ) - body.position * 0.3 * (frame % 2)
        body = replace(body, velocity=(way.with_axis(2, 0.0) if flat else way) / DT)
        now = world.during(frame * DT, DT)
        move = step(body, now, DT)
        if move.crushed:
            return
        yield body, move, now, allow, judge(body, move, now, DT, allow)
        body = replace(body, shape=body.at(move.position), position=move.position)


def false_alarms(name, seeds):
    verdicts = [(seed, frame, fault) for seed in seeds for frame, (*_, fault) in enumerate(moves(name, seed))]
    return len(verdicts), [
        f"{name}, seed {seed}, move {frame}: {fault.label}" for seed, frame, fault in verdicts if fault
    ]


def catches(name, bug, seeds):
    return Counter(fault.kind for seed in seeds for *_, fault in moves(name, seed, bug) if fault)
