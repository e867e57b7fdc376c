"""Runs `hitbench.collision.batch` beside the libraries that people would use instead, and compares their answers.

    python benchmarks/peers.py [points] [boxes] [obbs] [build] [segments] [--rounds N]

Our time is that of the whole public call, checks of the input included. Whatever a peer needs to have converted or
wrapped in objects is prepared beforehand, and is not timed. The exit status is 1 if any answers disagree.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import peers_workloads as workloads
from peers_measuring import best_seconds, keep_to_one_core, peak_megabytes

from hitbench.collision import batch

COUNT = 100_000
SEGMENTS = 1_000_000


class Race(NamedTuple):
    work: str
    peer: str
    goal: float
    """The peer's time over ours."""
    ours: Callable
    theirs: list[Callable]
    """Ways to call the peer. The quickest counts."""
    agree: Callable[..., bool]


def points():
    from scipy.spatial import cKDTree

    def theirs(points, radius, **options):
        return cKDTree(points, **options).query_pairs(radius, output_type="ndarray")

    for layout, make in ("uniform", workloads.uniform_points), ("clustered", workloads.clustered_points):
        work = make(COUNT)
        ways = [partial(theirs, *work, balanced_tree=False, compact_nodes=compact) for compact in (True, False)]
        ours = partial(batch.close_pairs, *work)
        yield Race(f"close pairs, {COUNT:,} {layout} points", "SciPy cKDTree", 6, ours, ways, _same_pairs)


def boxes():
    import ipctk

    ipctk.set_num_threads(1)
    low, high = workloads.boxes(COUNT)
    # ipctk bounds edges, not boxes, so each box goes in as its diagonal.
    ends = np.asfortranarray(np.concatenate([low, high]))
    diagonals = np.asfortranarray(np.arange(COUNT, dtype=np.int32)[:, None] + np.array([0, COUNT], np.int32))

    def theirs():
        tree = ipctk.LBVH()
        tree.build(ends, diagonals, np.empty((0, 3), np.int32))
        return tree.detect_edge_edge_candidates()

    def agree(pairs, candidates):
        # Its bounds are float32, rounded outward, so it also lists a few boxes that all but touch.
        listed = np.array([(candidate.edge0_id, candidate.edge1_id) for candidate in candidates])
        i, j = listed.T
        return _same_pairs(pairs, listed[((low[i] <= high[j]) & (low[j] <= high[i])).all(axis=1)])

    yield Race(f"pairs among {COUNT:,} boxes", "ipctk LBVH", 8, partial(batch.box_pairs, low, high), [theirs], agree)


def obbs():
    import coal

    def wrapped(center, half, axes):
        return coal.CollisionObject(coal.Box(*2 * half), coal.Transform3s(axes.T.copy(), center))

    a, b = workloads.turned_boxes(COUNT, 5), workloads.turned_boxes(COUNT, 6)
    objects = list(zip(map(wrapped, *a), map(wrapped, *b), strict=True))
    request, result = coal.CollisionRequest(), coal.CollisionResult()
    request.enable_contact = False

    def theirs():
        answers = []
        for one, other in objects:
            result.clear()
            answers.append(coal.collide(one, other, request, result))
        return answers

    def agree(ours, answers):
        # coal's search is iterative, and now and then wrong. A linear program settles the rows that differ.
        disputed = np.flatnonzero(ours != answers)
        return all(ours[n] == _share_a_point([part[n] for part in a], [part[n] for part in b]) for n in disputed)

    yield Race(f"{COUNT:,} OBB tests", "coal", 30, partial(batch.obb_overlaps, *a, *b), [theirs], agree)


def _share_a_point(*boxes):
    from scipy.optimize import linprog

    normals = np.concatenate([sign * axes for _, _, axes in boxes for sign in (1, -1)])
    limits = np.concatenate([sign * axes @ center + half for center, half, axes in boxes for sign in (1, -1)])
    return linprog(np.zeros(3), normals, limits, bounds=(None, None)).success


def build():
    vertices, faces = workloads.terrain(COUNT)
    sample = workloads.segments(10_000, 50, COUNT)

    def agree(mesh, scene):
        return _same_hits(mesh.cast(*sample), _embree_cast(*sample)(scene))

    ours, theirs = partial(batch.Mesh, vertices, faces), partial(_embree_scene, vertices.astype(np.float32), faces)
    yield Race(f"BVH build, {len(faces):,} triangles", "Embree", 3, ours, [theirs], agree)


def segments():
    vertices, faces = workloads.terrain(COUNT)
    mesh, scene = batch.Mesh(vertices, faces), _embree_scene(vertices.astype(np.float32), faces)
    for kind, length, goal in ("short", 2, 1 / 1.5), ("long", 50, 1 / 2.5):
        work = workloads.segments(SEGMENTS, length, COUNT)
        ours, theirs = partial(mesh.cast, *work), partial(_embree_cast(*work), scene)
        yield Race(f"{SEGMENTS:,} {kind} segments", "Embree", goal, ours, [theirs], _same_hits)


def _embree_scene(vertices, faces):
    from embreex.mesh_construction import TriangleMesh
    from embreex.rtcore_scene import EmbreeScene

    scene = EmbreeScene()
    TriangleMesh(scene=scene, vertices=vertices, indices=faces)
    scene.run(*np.ones((2, 1, 3), np.float32))  # the tree is built for the first ray
    return scene


def _embree_cast(starts, ends):
    """Asks only for the face, which is Embree's quickest call."""
    lengths = np.linalg.norm(ends - starts, axis=1)
    rays = starts.astype(np.float32), ((ends - starts) / lengths[:, None]).astype(np.float32)
    reach = lengths.astype(np.float32)
    return lambda scene: scene.run(*rays, dists=reach.copy())  # it overwrites `dists`


def _same_pairs(ours, theirs):
    return np.array_equal(np.sort(ours @ [COUNT, 1]), np.sort(np.sort(theirs) @ [COUNT, 1]))


def _same_hits(ours, faces):
    """In float32, a segment that passes very near an edge may meet the next triangle, or none."""
    return np.mean(ours[1] != faces) < 1e-3


def _ratio(speedup):
    return f"{speedup:.3g}× faster" if speedup >= 1 else f"{1 / speedup:.3g}× slower"


def _run(race, rounds):
    agreed = race.agree(race.ours(), race.theirs[0]())  # this also compiles
    ours, *ways = best_seconds([race.ours, *race.theirs], rounds)
    theirs = min(ways)
    memory = peak_megabytes(race.ours), peak_megabytes(race.theirs[ways.index(theirs)])
    times = f"{ours * 1e3:.1f} | {theirs * 1e3:.1f} | {_ratio(theirs / ours)} | {_ratio(race.goal)}"
    verdict = "agree" if agreed else "DISAGREE"
    print(f"| {race.work} | {race.peer} | {times} | {memory[0]:.1f} | {memory[1]:.1f} | {verdict} |", flush=True)
    return agreed


def main():
    known = {races.__name__: races for races in (points, boxes, obbs, build, segments)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", nargs="*", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--rounds", type=int, default=7, help="how many timings to take the best of")
    options = parser.parse_args()
    if unknown := set(options.work) - set(known):
        parser.error(f"work must be among {', '.join(known)}, not {', '.join(sorted(unknown))}")

    keep_to_one_core()
    print("| work | peer | our ms | peer's ms | ours is | goal | our MB | peer's MB | answers |\n" + "|---" * 9 + "|")
    agreed = []
    for name in options.work or known:
        try:
            agreed += [_run(race, options.rounds) for race in known[name]()]
        except ModuleNotFoundError as error:
            print(f"{name} skipped: {error}. Install the optional dependencies `peers`.", file=sys.stderr)
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
