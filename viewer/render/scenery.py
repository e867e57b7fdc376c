"""Draws a level in compact chunks. Each is uploaded once, when first seen, and skipped when out of sight."""

from collections.abc import Iterator

import numpy as np

from hitbench.collision.broadphase.pairs import Floats, Ints
from hitbench.scenes.palette import ONE_WAY, SOLID

from . import instances
from .camera import Camera
from .program import Instanced, Uploaded

_CHUNK = 1024
_OUTLINED_FROM = 7  # points. Smaller solids would be all outline
_MOST_OUTLINED = 12  # chunks, the nearest first
_SIGNS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])


class Chunks:
    """The boxes of a level, or its triangles."""

    def __init__(self, points: Floats, one_way: Floats, solids: Instanced, lines: Instanced) -> None:
        self._points, self._one_way, self._solids, self._lines = points, one_way, solids, lines
        self._groups = list(_compact_groups(points[:, 0], np.arange(len(points)))) if len(points) else []
        low, high = (
            np.array([end(points[g].reshape(-1, 3), axis=0) for g in self._groups]).reshape(-1, 3)
            for end in (np.min, np.max)
        )
        self._centers, self._halves = (low + high) / 2, (high - low) / 2
        self._sizes = np.array(
            [np.median(np.ptp(points[group[::8], :, :2], axis=1).max(axis=1)) for group in self._groups]
        )
        self._uploaded: dict[tuple[int, bool], Uploaded] = {}

    def draw(self, camera: Camera, outlines: bool) -> None:
        visible, depths = self._visible(camera)
        if outlines:
            large = [c for c in visible if self._sizes[c] * camera.focal >= _OUTLINED_FROM * depths[c]]
            visible = large[:_MOST_OUTLINED]
        for number in visible:
            if (number, outlines) not in self._uploaded:
                self._uploaded[number, outlines] = self._upload(self._rows(number), outlines)
            self._uploaded[number, outlines].draw(self._centers[number] - np.array(camera.target))

    def release(self) -> None:
        for uploaded in self._uploaded.values():
            uploaded.release()

    def _upload(self, rows: Floats, outlines: bool) -> Uploaded:
        edges = instances.CUBE_EDGES if self._points.shape[1] == 2 else instances.TRIANGLE_EDGES
        if outlines:
            return self._lines.upload(instances.outlines(rows, edges, faint=True))
        return self._solids.upload(rows)

    def _visible(self, camera: Camera) -> tuple[list[int], Floats]:
        """Those not wholly beyond one edge of the picture, the nearest first."""
        corners = self._centers[:, None] - np.array(camera.eye) + self._halves[:, None] * _SIGNS
        x, y, depth = corners @ np.array(camera.right), corners @ np.array(camera.up), corners @ -np.array(camera.back)
        across, down = camera.middle[0] * depth + camera.focal * x, camera.middle[1] * depth - camera.focal * y
        area = camera.area
        beyond = across < area.x * depth, across > area.right * depth, down < area.y * depth, down > area.bottom * depth
        visible = np.flatnonzero(~np.any([side.all(axis=1) for side in beyond], axis=0))
        distances = np.linalg.norm(self._centers[visible] - np.array(camera.target), axis=1)
        return visible[np.argsort(distances, kind="stable")].tolist(), depth.mean(axis=1)

    def _rows(self, number: int) -> Floats:
        group = self._groups[number]
        points, rows = self._points[group] - self._centers[number], np.zeros((len(group), 16))
        if points.shape[1] == 2:
            half = (points[:, 1] - points[:, 0]) / 2
            rows[:, :3] = points.mean(axis=1)
            rows[:, [3, 7, 11]] = np.maximum(half, instances.THINNEST * half.max(axis=1, keepdims=True))
        else:
            a, b, c = points.transpose(1, 0, 2)
            rows[:, :9] = np.hstack([a, b - a, c - a])
            rows[:, 9:12] = np.cross(rows[:, 3:6], rows[:, 6:9])
            rows[:, 9:12] /= np.linalg.norm(rows[:, 9:12], axis=1, keepdims=True)
        rows[:, 12:] = np.where(self._one_way[group, None], ONE_WAY, SOLID)
        return rows


def _compact_groups(places: Floats, members: Ints) -> Iterator[Ints]:
    if len(members) <= _CHUNK:
        yield members
        return
    sample = places[members[:: len(members) // 256]]
    order = np.argpartition(places[members, np.ptp(sample, axis=0).argmax()], len(members) // 2)
    for half in np.split(members[order], [len(members) // 2]):
        yield from _compact_groups(places, np.sort(half))
