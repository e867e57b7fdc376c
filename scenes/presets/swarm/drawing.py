"""Draws a swarm, and the way in which each broad phase divides it."""

import math
from functools import lru_cache

import numpy as np

from hitbench.collision import Aabb, Vec3
from hitbench.collision.broadphase.kd_tree import KdTree
from hitbench.collision.broadphase.pairs import Floats, Ints
from hitbench.collision.broadphase.sweep_and_prune import SweepAndPrune
from hitbench.collision.broadphase.uniform_grid import UniformGrid

from ...model.drawing import Bar, Cloud, Drawing
from ...model.settings import Settings
from ...palette import ACCENT, BODY, FAULT, GOOD, MUTED, OTHER, TEXT, WANTED, faded
from .search import Found, count_tests, search
from .state import CELLS, SEARCHES, WIDTH, Swarm

FIELD = Aabb((-WIDTH / 2, 0, -WIDTH / 2), (WIDTH / 2, 0, WIDTH / 2))
_MOST_LINES = 2500
_MOST_BOXES = 1500  # more are drawn as dots
_SAMPLE = 2000  # the tables of other methods are made from a crowd no larger
_SECONDS_A_LEVEL, _SECONDS_A_SWEEP = 0.5, 6.0


def draw_swarm(drawing: Drawing, swarm: Swarm, settings: Settings, boxes: bool) -> None:
    found = search(swarm, settings, boxes)
    count, every = len(found.low), math.comb(len(found.low), 2)
    drawing.timings[settings.broadphase + ", not compiled" * (not found.is_compiled)] = found.seconds
    drawing.outline(FIELD, MUTED, 1.5)
    drawing.heading(f"{count:,} {'boxes' if boxes else 'points'}, {settings.layout}")
    drawing.row("tests", f"{found.tests:,}")
    drawing.row("pairs found", f"{len(found.pairs):,}", OTHER)
    drawing.row("pairs missed", f"{len(found.missed):,}", FAULT if len(found.missed) else MUTED)
    drawing.verdict = f"{found.tests:,} tests, where brute force makes {every:,}.", TEXT

    pairs, active = found.pairs, np.empty(0, np.int64)
    if isinstance(found.structure, UniformGrid):
        _draw_cells(found.structure, drawing)
    elif isinstance(found.structure, KdTree):
        _draw_planes(found.structure, drawing, swarm.time)
    elif isinstance(found.structure, SweepAndPrune):
        pairs, active = _draw_sweep(found.structure, drawing, found, swarm.time)
    kinds = np.zeros(count, np.int64)
    for kind, members in enumerate((pairs, found.missed, active), start=1):
        kinds[members.ravel()] = kind
    if len(found.missed):
        verdict = f"{len(found.missed):,} pairs lie across a cell's border, and are missed without its neighbors."
        drawing.verdict = verdict, FAULT

    centers, size = (found.low + found.high) / 2, min(7.0, max(2.0, 130 / math.sqrt(count + 1)))
    for kind, color in enumerate((BODY, OTHER, FAULT, WANTED)):
        chosen = kinds == kind
        if boxes and count <= _MOST_BOXES:
            drawing.strokes.append(Cloud(_rectangles(found.low[chosen], found.high[chosen]), color, 1.2 + (kind > 0)))
        else:
            drawing.dots.append(Cloud(centers[chosen], color, size * (1.6 if kind >= 2 else 1)))
    drawing.strokes.append(Cloud(centers[pairs[:_MOST_LINES]], faded(OTHER, 0.8), 1.5))
    drawing.strokes.append(Cloud(centers[found.missed[:_MOST_LINES]], FAULT, 3.0))


def _rectangles(low: Floats, high: Floats) -> Floats:
    corners = np.stack([np.where(far, high, low) for far in ([0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1])], axis=1)
    return np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 3)


def _draw_cells(grid: UniformGrid, drawing: Drawing) -> None:
    loads, side, width = grid.loads, grid.cells.side, grid.cells.width
    fullest, border = max(1, int(loads.max())), faded(MUTED, 0.8 if side <= 16 else 0.35)
    for step in range(1, side):
        at = step * width - WIDTH / 2
        for axis in 0, 2:
            drawing.line(FIELD.min.with_axis(axis, at), FIELD.max.with_axis(axis, at), border, 1.0, on_top=False)
    for cell in np.argsort(-loads, kind="stable")[:256].tolist():
        corner = FIELD.min + Vec3(cell % side * width, -0.05, cell // side * width)
        if loads[cell]:
            tint = faded(ACCENT, 0.3 * float(loads[cell]) / fullest)
            drawing.shape(Aabb(corner, corner + Vec3(width, 0, width)), tint)
            if side <= 8:
                drawing.label(corner + Vec3(0, 0, width), str(loads[cell]), TEXT, side=(1, 1))


def _draw_planes(tree: KdTree, drawing: Drawing, time: float) -> None:
    """One more level at each beat. The first planes stand tallest."""
    nodes = tree.nodes
    levels = min(9, max(1, math.ceil(math.log2(len(nodes.child) + 1)) - 1))
    shown = min(levels, (int(time / _SECONDS_A_LEVEL) + 4) % (levels + 4) + 1)
    cells = [(0, FIELD)]
    for level in range(shown):
        halves = []
        for node, cell in cells:
            if child := int(nodes.child[node]):
                axis = int(nodes.axis[node])
                at = float(nodes.high[child, axis] + nodes.low[child + 1, axis]) / 2
                start, end = cell.min.with_axis(axis, at), cell.max.with_axis(axis, at)
                color = WANTED if level == shown - 1 else ACCENT
                drawing.line(start, end, color, max(1.0, 2.6 - 0.4 * level))
                if level < 4:
                    drawing.shape(Aabb.of(start, end + Vec3(0, 7 - 1.5 * level, 0)), faded(color, 0.2))
                halves += [(child, Aabb.of(cell.min, end)), (child + 1, Aabb.of(start, cell.max))]
        cells = halves
    drawing.row("levels shown", f"{shown} of {levels}", WANTED)


def _draw_sweep(sweep: SweepAndPrune, drawing: Drawing, found: Found, time: float) -> tuple[Ints, Ints]:
    """Returns the pairs that the line has come to, and the members that it is at."""
    order, line = sweep.order, (time / _SECONDS_A_SWEEP + 0.3) % 1 * WIDTH - WIDTH / 2
    active: Ints = order[(found.low[order, 0] <= line) & (line <= found.high[order, 0] + found.reach)]
    start, end = FIELD.min.with_axis(0, line), FIELD.max.with_axis(0, line)
    drawing.shape(Aabb(start, end + Vec3(0, 6, 0)), faded(WANTED, 0.25))
    drawing.shape(Aabb(FIELD.min - Vec3(0, 0.05, 0), end - Vec3(0, 0.05, 0)), faded(GOOD, 0.07))
    drawing.line(start, end, WANTED, 2)
    drawing.label(start + Vec3(0, 6, 0), f"{len(active)} active", WANTED)
    for item in active[:12].tolist():
        drawing.label(Vec3(*found.high[item].tolist()), f"#{item}", WANTED, side=(1, 0))
    listed = " ".join(f"#{item}" for item in active[:5]) + (" …" if len(active) > 5 else "")
    drawing.row("active", listed or "none", WANTED)
    return found.pairs[(found.low[found.pairs, 0] <= line).all(axis=1)], active


def compare_searches(drawing: Drawing, settings: Settings, boxes: bool) -> None:
    """Every method on both layouts. The uniform grid suffers on clusters; the k-d tree far less."""
    count = min(settings.count, _SAMPLE)
    for layout in ("uniform", "clustered"):
        drawing.heading(f"Tests on {count:,}, {layout}")
        for name in SEARCHES:
            tests = _tests(name, count, layout, settings.cells, settings.neighbors, boxes)
            chosen = (name, layout) == (settings.broadphase, settings.layout)
            _tests_row(drawing, name.replace("-and-prune", ""), tests, count, chosen)


def compare_cells(drawing: Drawing, settings: Settings, boxes: bool) -> None:
    """Among 4 cells every one is a neighbor of every other, so the quarters show only without neighbors."""
    count = min(settings.count, _SAMPLE)
    for neighbors, heading in ((False, "Tests within each cell only"), (True, "Tests with the 8 neighbors too")):
        drawing.heading(heading if count == settings.count else f"{heading}, on {count:,}")
        for cells in sorted({*CELLS[:5], settings.cells}):
            tests = _tests("grid", count, settings.layout, cells, neighbors, boxes)
            chosen = ("grid", cells, neighbors) == (settings.broadphase, settings.cells, settings.neighbors)
            _tests_row(drawing, f"{cells:,} cell{'s' * (cells > 1)}", tests, count, chosen)


def _tests_row(drawing: Drawing, name: str, tests: int, count: int, chosen: bool) -> None:
    part = tests / max(1, math.comb(count, 2))
    drawing.row(name, f"{tests:,}", TEXT if chosen else MUTED, [Bar(0, part, BODY if chosen else MUTED)])


@lru_cache(maxsize=256)
def _tests(method: str, count: int, layout: str, cells: int, neighbors: bool, boxes: bool) -> int:
    values = {"broadphase": method, "count": count, "layout": layout, "cells": cells, "neighbors": neighbors}
    return count_tests(Swarm(), Settings(values), boxes)
