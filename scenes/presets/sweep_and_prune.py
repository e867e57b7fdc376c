"""The notes describe a sorted sweep, but have no sample of one."""

from .swarm.preset import SwarmPreset


class SweepAndPrunePreset(SwarmPreset):
    name = "sweep-and-prune"
    order = 520
    summary = "A line crosses the sorted boxes, and tests only those that it cuts at the same time."
    hint = "A box is active from its left edge to its right. Pause with P and step with O; M switches the method."
    search, count, cells = "sweep-and-prune", 120, 64
    speed = 2.0
    boxes = True
