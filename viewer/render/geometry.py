"""Draws the solids, lines and dots of a drawing."""

import numpy as np
from OpenGL import GL

from hitbench.scenes import Drawing, View
from hitbench.scenes.model.drawing import Scenery

from . import instances, shadows
from .camera import Camera
from .program import Instanced
from .scenery import Chunks

_NO_CEILING = 1e30


class Geometry:
    def __init__(self) -> None:
        with_normals, flat = {"corner": 3, "normal": 3}, {"corner": 2}
        self._cubes = Instanced("solid", instances.CUBE, with_normals, instances.SOLID)
        self._triangles = Instanced("solid", instances.TRIANGLE, with_normals, instances.SOLID)
        self._balls = Instanced("ball", instances.SQUARE, flat, instances.BALL)
        self._lines = Instanced("line", instances.SQUARE, flat, instances.LINE)
        self._shadows = Instanced("shadow", instances.SQUARE, flat, shadows.LAYOUT)
        self._solids = self._cubes, self._triangles, self._balls, self._triangles
        self._scenery: Scenery | None = None
        self._chunks: list[Chunks] = []

    def draw(self, drawing: Drawing, view: View, camera: Camera, pixels: float, height: int, pen: float) -> None:
        """`pixels` to a point, in a framebuffer `height` pixels high, with lines `pen` times their stated width."""
        self._aim(camera, pixels, height, pen)
        origin = camera.target
        cubes, triangles, *_ = solids = instances.solid_rows(drawing.filled, origin)
        ground = instances.ground(view.bounds).copy()
        ground[:, :6] += np.tile(view.bounds.center - origin, 2)
        lines = instances.line_rows([line for line in drawing.lines if not line.on_top], origin)
        outlines = map(instances.outlines, (cubes, triangles), (instances.CUBE_EDGES, instances.TRIANGLE_EDGES))

        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFunc(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glDepthMask(True)
        for program, rows in zip(self._solids, solids, strict=True):
            program.draw(rows[rows[:, -1] >= 1])
        self._draw_scenery(drawing, camera, outlines=False)
        GL.glDepthMask(False)
        if "shadows" not in drawing.hidden:
            self._shadows.draw(shadows.shadow_rows(drawing, view, origin))
        self._draw_scenery(drawing, camera, outlines=True)
        if "grid" not in drawing.hidden:
            self._lines.draw(ground)
        for program, rows in zip(self._solids, solids, strict=True):
            glass = rows[rows[:, -1] < 1]
            program.draw(glass[np.argsort(glass[:, :3] @ np.array(camera.back), kind="stable")])
        self._lines.draw(np.concatenate([*outlines, instances.hull_outlines(drawing.filled, origin), lines]))

        GL.glDisable(GL.GL_DEPTH_TEST)
        strokes = (instances.cloud_rows(cloud, origin, dots=False) for cloud in drawing.strokes)
        dots = (instances.cloud_rows(cloud, origin, dots=True) for cloud in drawing.dots)
        on_top = instances.line_rows([line for line in drawing.lines if line.on_top], origin)
        self._lines.draw(np.concatenate([*strokes, *dots, on_top]))
        GL.glDepthMask(True)

    def _draw_scenery(self, drawing: Drawing, camera: Camera, outlines: bool) -> None:
        if drawing.scenery:
            self._load(drawing.scenery)
            self._cut_at(_NO_CEILING if drawing.cut_above is None else drawing.cut_above - camera.target.y)
            GL.glEnable(GL.GL_CLIP_DISTANCE0)
            for chunks in self._chunks:
                chunks.draw(camera, outlines)
            GL.glDisable(GL.GL_CLIP_DISTANCE0)
            self._cut_at(_NO_CEILING)  # Mesa's software drivers clip even while it is disabled

    def _cut_at(self, height: float) -> None:
        for program in (self._cubes, self._triangles, self._lines):
            program.set({"ceiling": height})

    def _load(self, scenery: Scenery) -> None:
        if scenery is not self._scenery:
            for chunks in self._chunks:
                chunks.release()
            boxes = Chunks(scenery.boxes, scenery.boxes_one_way, self._cubes, self._lines)
            triangles = Chunks(scenery.triangles, scenery.triangles_one_way, self._triangles, self._lines)
            self._scenery, self._chunks = scenery, [boxes, triangles]

    def _aim(self, camera: Camera, pixels: float, height: int, pen: float) -> None:
        left, bottom, across, down = camera.area.in_pixels(pixels, height)
        GL.glViewport(left, bottom, across, down)
        uniforms = {
            "turn": np.array([camera.right, camera.up, camera.back], np.float32),
            "distance_": camera.distance,
            "focal": camera.focal * pixels,
            "middle": (camera.middle[0] * pixels - left, height - bottom - camera.middle[1] * pixels),
            "viewport": (max(1, across), max(1, down)),
            "viewport_corner": (left, bottom),
            "depths": (camera.near, camera.far),
            "ceiling": _NO_CEILING,
            "scale": pen * pixels,
        }
        for program in (*self._solids, self._lines, self._shadows):
            program.set(uniforms)
