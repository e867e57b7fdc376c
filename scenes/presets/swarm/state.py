"""A swarm's field, its choices and its state. This needs no numpy, so listing the presets is quick."""

from typing import NamedTuple

WIDTH = 100.0
SEARCHES = ("brute", "grid", "kd-tree", "sweep-and-prune")
CELLS = (1, 4, 16, 64, 256, 1024, 4096)


class Swarm(NamedTuple):
    travel: complex = 0j
    """Each point has moved by its own velocity times this, so a change of direction turns them all alike."""
    velocity: complex = 0j
    time: float = 0.0
