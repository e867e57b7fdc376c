"""The notes describe a k-d tree, but have no sample of one."""

from .swarm.preset import SwarmPreset


class KdTreePreset(SwarmPreset):
    name = "kd-tree"
    order = 530
    summary = "Planes that halve the crowd, level by level, however it is spread."
    hint = "M switches the method, and the panel the layout. Clusters swamp the even grid, but not the tree."
    search, layout, cells = "kd-tree", "clustered", 256
