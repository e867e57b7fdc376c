"""Measures convex hulls: a frame among them, their growth with their points, and GJK beside the special tests.

python benchmarks/hulls.py frames | growth | special
"""

import argparse
import itertools
import math
import random
import time
import tracemalloc
from collections import Counter
from dataclasses import replace

from hitbench.collision import (
    Aabb,
    Capsule,
    Hull,
    Obb,
    Segment,
    Sphere,
    Triangle,
    Vec3,
    contact,
    distance,
    sweep,
    turned_axes,
)
from hitbench.collision.overlap.convex import convex_overlap, convex_separation
from hitbench.collision.overlap.narrow_phase import overlaps, separation
from hitbench.collision.response import METHODS, Body, World
from hitbench.collision.shapes.convex_mesh import Face

DT, FRAMES = 1 / 60, 120
ZERO, GRAVITY = Vec3(0.0, 0.0, 0.0), Vec3(0.0, -10.0, 0.0)


def vector(rng, low, high):
    return Vec3(*(rng.uniform(low, high) for _ in range(3)))


def on_sphere(rng, count):
    return [Vec3(*(rng.gauss(0, 1) for _ in range(3))).normalized() for _ in range(count)]


def turned_box(rng, center, size):
    return Obb(center, vector(rng, 0.7, 1.0) * size, turned_axes(vector(rng, 0, 360)))


def rock(rng, center, size):
    """All of its 32 points are corners, and its volume is about that of `turned_box`."""
    return Hull(center + point * (1.17 * size) for point in on_sphere(rng, 32))


BODIES = {
    "sphere": lambda rng, at: Sphere(at, 0.5),
    "capsule": lambda rng, at: Capsule.upright(at, 0.4, 1.8),
    "box": lambda rng, at: Aabb.around(at, (1, 1, 1)),
    "turned box": lambda rng, at: turned_box(rng, at, 0.5),
    "hull": lambda rng, at: rock(rng, at, 0.5),
}


def seconds(call, *arguments):
    began = time.process_time()
    call(*arguments)
    return time.process_time() - began


def play(body, world, drive):
    for _ in range(FRAMES):
        move = METHODS["exact"].step(body, world, DT)
        velocity = drive.with_axis(1, move.velocity.y) if drive else move.velocity
        body = replace(body, shape=body.at(move.position), position=move.position, velocity=velocity)


def frames(seeds, bodies):
    """The solids lie side by side as rubble. The body drops on it, and then stands, slides, bounces or is driven."""
    ways = {"stands": {"max_slope": 89}, "slides": {}, "bounces": {"bounce": 0.6}, "is driven": {}}
    print(f"{'body':12}{'50 boxes':>12}{'50 hulls':>12}{'ratio':>7}" + "".join(f"{way:>11}" for way in ways))
    for name in bodies:
        spent = {turned_box: Counter(), rock: Counter()}
        for seed, solid in itertools.product(seeds, spent):
            rng, start = random.Random(seed), Vec3(8.0, 2.6, 4.0)
            shape = BODIES[name](rng, start)
            world = World([solid(rng, Vec3(2.0 * (i % 10), 0.0, 2.0 * (i // 10)), 1.1) for i in range(50)], DT)
            for way, options in ways.items():
                body = Body(shape, start, Vec3(0.0, -3.0, 0.0), GRAVITY, **options)
                spent[solid][way] += seconds(play, body, world, Vec3(3.0, 0.0, 0.5) if way == "is driven" else None)
        boxes, hulls = (1000 * each.total() / FRAMES / len(seeds) / len(ways) for each in spent.values())
        ratios = "".join(f"{spent[rock][way] / spent[turned_box][way]:11.2f}" for way in ways)
        print(f"{name:12}{boxes:9.2f} ms{hulls:9.2f} ms{hulls / boxes:7.2f}{ratios}")


def growth(sizes):
    """Each figure is divided by n log n, and then by the first such figure in its column."""
    clouds = {
        "on a sphere": on_sphere,
        "in a cube": lambda rng, n: [vector(rng, -1, 1) for _ in range(n)],
        "on a cylinder's rims": lambda rng, n: [
            Vec3(math.cos(i * math.tau / n), i % 2, math.sin(i * math.tau / n)) for i in range(n)
        ],
    }
    titles = {"build": "ms", "its plane tests": "k", "memory": "MB", "three queries": "ms", "same center": "ms"}
    for name, cloud in clouds.items():
        print(f"{name:22}" + "".join(f"{title:>17}" for title in titles))
        first = None
        for size in sizes:
            points = cloud(random.Random(size), size)
            built = min(seconds(Hull, points) for _ in range(2))
            a, tests, memory = built_under_watch(points)
            b = Hull(Vec3(*map(point.dot, turned_axes((10, 20, 30)))) for point in points)
            a.support(GRAVITY)  # the first large hull imports numpy
            queries = sum(seconds(ask, a, b, way) for way in on_sphere(random.Random(0), 20)) / 20
            row = [1e3 * built, tests / 1e3, memory / 1e6, 1e3 * queries, 1e3 * seconds(contact, a, b)]
            scaled = [value / (size * math.log(size)) for value in row]
            first = first or scaled
            cells = zip(row, titles.values(), scaled, first, strict=True)
            print(f"{size:22,}" + "".join(f"{v:9.1f} {unit:2} {now / then:4.2f}" for v, unit, now, then in cells))


def built_under_watch(points):
    """The hull, how often a point was tested against a face, which no other load disturbs, and the peak of memory."""
    tests, height = itertools.count(), Face.height
    Face.height = lambda face, point: (next(tests), height(face, point))[1]
    tracemalloc.start()
    hull = Hull(points)
    _, memory = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    Face.height = height
    return hull, next(tests), memory


def ask(a, b, way):
    return distance(a.moved(way * 5), b), contact(a.moved(way * 1.5), b), sweep(a.moved(way * 5), b, way * -5)


def special(count=300):
    """GJK's time as a multiple of the special code's, on pairs of which about half meet."""
    makers = {
        "box": lambda rng, at: Aabb.around(at, vector(rng, 1, 2)),
        "turned box": lambda rng, at: turned_box(rng, at, 0.8),
        "sphere": lambda rng, at: Sphere(at, 0.8),
        "capsule": lambda rng, at: Capsule(at - vector(rng, -1, 1), at + vector(rng, -1, 1), 0.5),
        "triangle": lambda rng, at: Triangle(*(at + vector(rng, -2, 2) for _ in range(3))),
        "segment": lambda rng, at: Segment(*(at + vector(rng, -2, 2) for _ in range(2))),
    }
    print(f"{'pair':26}{'overlaps':>10}{'separation':>12}")
    for kinds in itertools.combinations_with_replacement(makers, 2):
        rng = random.Random(1)
        pairs = [[makers[kind](rng, vector(rng, -1.2, 1.2)) for kind in kinds] for _ in range(count)]
        tests = overlaps, convex_overlap, separation, convex_separation
        spent = [min(seconds(list, itertools.starmap(test, pairs)) for _ in range(3)) for test in tests]
        print(f"{' and '.join(kinds):26}{spent[1] / spent[0]:10.2f}{spent[3] / spent[2]:12.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["frames", "growth", "special"])
    parser.add_argument("--seed", type=int, default=0, help="the first scene's")
    parser.add_argument("--scenes", type=int, default=8)
    parser.add_argument("--bodies", nargs="+", choices=BODIES, default=BODIES)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 2000, 8000])
    options = parser.parse_args()
    if options.what == "frames":
        frames(range(options.seed, options.seed + options.scenes), options.bodies)
    elif options.what == "growth":
        growth(options.sizes)
    else:
        special()
