"""A level's solids for the simulation. They stay in arrays, and become objects only when a body comes near."""

from functools import lru_cache
from typing import Any

import numpy as np

from hitbench.collision import Aabb, Triangle
from hitbench.collision.response import Solid, World

from ..model.drawing import Scenery
from ..model.scene import ManySolids
from .level import Level


class LevelSolids(ManySolids):
    def __init__(self, level: Level) -> None:
        self.level, self.bounds = level, level.bounds
        self.scenery = Scenery(level.boxes, level.boxes_one_way, level.triangles, level.triangles_one_way)
        self._solid = lru_cache(maxsize=50_000)(self._make)
        self._worlds: dict[str, World] = {}

    def __len__(self) -> int:
        return self.level.solid_count

    def __getitem__(self, index: Any) -> Any:
        return self._solid(range(len(self))[index])

    def world(self, broadphase: str) -> World:
        if not len(self):
            return World(())
        if broadphase not in self._worlds:
            level = self.level
            a, b, c = level.triangles.transpose(1, 0, 2)
            others = np.array([(shape.bounds.min, shape.bounds.max) for shape in level.others]).reshape(-1, 2, 3)
            low = np.concatenate([level.boxes[:, 0], np.minimum(np.minimum(a, b), c), others[:, 0]])
            high = np.concatenate([level.boxes[:, 1], np.maximum(np.maximum(a, b), c), others[:, 1]])
            self._worlds[broadphase] = World.of_many(self, low, high, broadphase)
        return self._worlds[broadphase]

    def _make(self, index: int) -> Solid:
        level = self.level
        if index < len(level.boxes):
            return Solid(Aabb(*level.boxes[index].tolist()), one_way=bool(level.boxes_one_way[index]))
        index -= len(level.boxes)
        if index < len(level.triangles):
            return Solid(Triangle(*level.triangles[index].tolist()), one_way=bool(level.triangles_one_way[index]))
        return Solid(level.others[index - len(level.triangles)])
