"""After texgen_world.exe: split the field into cells, and test only within each."""

from .swarm.preset import SwarmPreset


class SpatialSplit(SwarmPreset):
    name = "spatial-split"
    order = 510
    summary = "1,000 points in a fixed array of cells: four times the cells, a quarter of the tests within them."
    hint = "Change cells in the panel. Switch neighbors off: fewer tests, but pairs across borders are missed, in red."
    cells = 64
    compares_cells = True
