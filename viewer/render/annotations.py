"""Rings and arrows: placed in the scene, but drawn flat and always on top."""

import math

from hitbench.collision import Vec3
from hitbench.scenes import Drawing
from hitbench.scenes.model.drawing import Arrow, Ring
from hitbench.scenes.palette import BODY, Color

from .camera import Camera, Rect
from .pen import Pen, Point

_FAR_OFF = 1e5  # points. ImGui's floats cannot place a line's edges beyond this


def annotate(pen: Pen, drawing: Drawing, camera: Camera, stage: Rect, labeled: bool) -> None:
    pen.clip(camera.area)
    for ring in drawing.rings:
        _ring(pen, ring, camera)
    for arrow in drawing.arrows:
        _arrow(pen, arrow, camera)
    if drawing.followed is not None:
        _point_off_screen(pen, drawing.followed, camera, stage, labeled)
    pen.unclip()


def _ring(pen: Pen, ring: Ring, camera: Camera) -> None:
    center = camera.project(ring.center)
    radius = math.dist(center, camera.project(ring.center + camera.right * ring.radius))
    dashes = [(part / 12, (part + 0.6) / 12) for part in range(12)] if ring.dashed else [(0.0, 1.0)]
    for turns in dashes if 1 < radius < _FAR_OFF else ():
        pen.arc(center, radius, turns, ring.color, ring.width)


def _arrow(pen: Pen, arrow: Arrow, camera: Camera) -> None:
    (x0, y0), (x1, y1) = camera.project(arrow.start), camera.project(arrow.end)
    length = math.hypot(x1 - x0, y1 - y0)
    if length < (0.01 if arrow.measure else 2.5) or max(abs(x0), abs(y0)) > _FAR_OFF:
        return
    way, length = ((x1 - x0) / length, (y1 - y0) / length), min(length, _FAR_OFF)
    x1, y1 = x0 + way[0] * length, y0 + way[1] * length
    if arrow.measure:
        pen.line((x0, y0), (x1, y1), arrow.color, 3)
        across = -way[1] * 8 * pen.scale, way[0] * 8 * pen.scale
        for x, y in ((x0, y0), (x1, y1)):
            pen.line((x - across[0], y - across[1]), (x + across[0], y + across[1]), arrow.color, 2)
    else:
        head = min(11 * pen.scale, max(0.6 * length, 5 * pen.scale))
        covered = min(length, head * 0.9)
        pen.line((x0, y0), (x1 - way[0] * covered, y1 - way[1] * covered), arrow.color, 2)
        _head(pen, (x1, y1), way, head, arrow.color)


def _head(pen: Pen, tip: Point, way: Point, size: float, color: Color) -> None:
    x, y, across_x, across_y = tip[0] - way[0] * size, tip[1] - way[1] * size, -way[1] * size / 2.2, way[0] * size / 2.2
    pen.triangle(tip, (x + across_x, y + across_y), (x - across_x, y - across_y), color)


def _point_off_screen(pen: Pen, position: Vec3, camera: Camera, stage: Rect, labeled: bool) -> None:
    x, y = camera.project(position)
    if camera.area.holds(x, y):
        return
    middle_x, middle_y = stage.x + stage.width / 2, stage.y + stage.height / 2
    length = math.hypot(x - middle_x, y - middle_y)
    way = (x - middle_x) / length, (y - middle_y) / length
    reach = min(side / 2 / max(abs(part), 1e-9) for side, part in zip(stage[2:], way, strict=True))
    _head(pen, (middle_x + way[0] * reach, middle_y + way[1] * reach), way, 22 * pen.scale, BODY)
    if labeled:
        width, height = pen.size_of("body", 14)
        back = reach - 44 * pen.scale
        pen.text((middle_x + way[0] * back - width / 2, middle_y + way[1] * back - height / 2), "body", 14, BODY)
