"""Shows how `hitbench.collision.batch` grows with its input, and how well `auto` chooses.

python benchmarks/scaling.py growth [--sizes 100000 1000000]
python benchmarks/scaling.py auto [--sizes 30 300 1500 5000 30000]
"""

import argparse
import math
from functools import partial

import numpy as np
import peers_workloads as workloads
from peers_measuring import best_seconds, keep_to_one_core, peak_megabytes

from hitbench.collision import batch

METHODS = ["brute", "grid", "kd-tree", "sweep-and-prune", "bvh"]
HOPELESS = 20  # a method this many times slower than the best is not tried at larger sizes


def layouts(count):
    """Calls that take a method. In each, the pairs grow about as the count does, except where it says not."""
    rng = np.random.default_rng(7)
    unit, side = rng.random((count, 3)), np.cbrt(count)
    spread, angle = unit * side, np.linspace(0, 2 * np.pi, count)
    tiles = np.stack([*np.divmod(np.arange(count), math.isqrt(count)), np.zeros(count)], axis=1)
    one_huge = np.where(np.arange(count)[:, None] == 0, 1e6, 0.3)
    any_size = np.minimum(0.1 * rng.random((count, 1)) ** -0.33, side)
    rods = np.where(np.arange(3) == rng.integers(3, size=(count, 1)), side / 4, 5 * side / count)
    walled = spread * np.where(np.arange(count)[:, None] % 3, [9, 1, 1], [0, 1e-6, 1e-6])
    voxels = np.indices([math.ceil(side)] * 3, float).reshape(3, -1).T[:count].copy()
    upright = np.arange(count)[:, None] % 2
    stacks = np.where(upright, [-1, 0, 0], [0, 1, 0]) * (1 + 2 * np.arange(count)[:, None] / count)
    thick_rods = np.maximum(rods, 0.3 / side**0.5)
    points = {
        "uniform points": workloads.uniform_points(count),
        "clustered points": workloads.clustered_points(count),
        "points on a plane": (unit * [1, 0, 1], count**-0.5),
        "points on a line": (unit * [0, 1, 0], 1 / count),
        "points round a circle": (np.stack([np.cos(angle), np.sin(angle), 0 * angle], axis=1), 9 / count),
        "clusters far apart": (spread + rng.integers(-1, 2, (count, 1)) * 1e8, 1.0),
        "a third in a tiny wall": (walled, 0.0),
        "a flat lattice, 80 neighbors each": (tiles, 5.0),
        "piles of 30": (rng.permutation(spread[: count // 30 + 1].repeat(30, axis=0)[:count]), 0.1),
        "radius 0": (unit, 0.0),
        "50 neighbors each": (spread, 2.3),
    }
    if count <= 3000:
        points["all meet"] = (unit, 2.0)
    boxes = {
        "boxes": workloads.boxes(count),
        "boxes, 50 neighbors each": (spread - 0.92, spread + 0.92),
        "tiles": (tiles, tiles + 1),
        "voxels": (voxels, voxels + 1),
        "two stacks of plates": (stacks, stacks + np.where(upright, [0, 2, 2], [2, 0, 2])),
        "a third of the boxes in a tiny wall": (walled, walled + 1e-9),
        "one huge box": (spread - one_huge, spread + one_huge),
        "boxes of all sizes": (spread - any_size, spread + any_size),
        "rods along all axes": (spread - rods, spread + rods),
    }
    if count <= 3000:
        boxes["all boxes meet"] = (unit - 1, unit + 1)
    if count <= 30_000:  # their pairs grow as the count to the power of 1.5
        boxes["thick rods"] = (spread - thick_rods, spread + thick_rods)
    return {name: partial(batch.close_pairs, *work) for name, work in points.items()} | {
        name: partial(batch.box_pairs, *work) for name, work in boxes.items()
    }


def auto(sizes, rounds):
    """Prints the time of `auto` over that of the best method, and that method."""
    rows, hopeless = {}, set()
    for size in sizes:
        for name, call in layouts(size).items():
            methods = [method for method in METHODS if (name, method) not in hopeless]
            ours, *others = best_seconds([partial(call, method) for method in ["auto", *methods]], rounds)
            best = min(others)
            hopeless |= {(name, one) for one, took in zip(methods, others, strict=True) if took > HOPELESS * best}
            rows.setdefault(name, []).append(f"{ours / best:.2f} {methods[others.index(best)]}")
    _print_table(["layout", *(f"{size:,}" for size in sizes)], rows)


def growth(sizes, rounds):
    """Prints time and peak memory at each size, and how many times they grew from the size before."""
    rows, before = {}, {}
    for size in sizes:
        for name, call in _all_work(size).items():
            call()
            now = best_seconds([call], rounds)[0] * 1e3, peak_megabytes(call)
            for value, unit in zip(now, ("ms", "MB"), strict=True):
                last, before[name, unit] = before.get((name, unit)), value
                rows.setdefault(name, []).append(f"{value:.1f}" + (f" ({value / last:.1f}×)" if last else ""))
    _print_table(["work", *(f"{size:,}: {unit}" for size in sizes for unit in ("ms", "MB"))], rows)


def _all_work(size):
    work = layouts(size)
    work["kd-tree, round a circle"] = partial(work["points round a circle"], "kd-tree")
    work["OBB tests"] = partial(batch.obb_overlaps, *workloads.turned_boxes(size, 5), *workloads.turned_boxes(size, 6))
    work["BVH build"] = partial(batch.Mesh, *workloads.terrain(size))
    work["long segments, as many as triangles"] = partial(work["BVH build"]().cast, *workloads.segments(size, 50, size))
    return work


def _print_table(heads, rows):
    print(f"| {' | '.join(heads)} |\n" + "|---" * len(heads) + "|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("question", choices=["growth", "auto"])
    parser.add_argument("--sizes", type=int, nargs="+", help="numbers of items, ascending")
    parser.add_argument("--rounds", type=int, default=3, help="how many timings to take the best of")
    options = parser.parse_args()
    keep_to_one_core()
    for method in ["auto", *METHODS]:
        batch.close_pairs(*workloads.uniform_points(5000), method)  # compiles
    if options.question == "growth":
        growth(options.sizes or [100_000, 1_000_000], options.rounds)
    else:
        auto(options.sizes or [30, 300, 1500, 5000, 30_000], options.rounds)


if __name__ == "__main__":
    main()
