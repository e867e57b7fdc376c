"""An orbit camera that keeps a scene in view."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import ZERO
from hitbench.scenes import InputError, View
from hitbench.scenes.model.settings import parse_numbers

_LENS = {False: 28.0, True: 7.0}  # degrees from top to bottom, for deep scenes, and for flat ones or views straight on
_FILL = 0.94
_PNG_KEY = "hitbench camera"


class Rect(NamedTuple):
    """In points, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Rect:
        return Rect(
            self.x + left, self.y + top, max(1.0, self.width - left - right), max(1.0, self.height - top - bottom)
        )

    def grown(self, margin: float) -> Rect:
        return self.inset(-margin, -margin, -margin, -margin)

    def in_pixels(self, pixels: float, height: int) -> tuple[int, int, int, int]:
        """As OpenGL wants it: from the bottom left of a framebuffer `height` high, with `pixels` to a point."""
        left, top, right, bottom = (round(edge * pixels) for edge in (self.x, self.y, self.right, self.bottom))
        return left, height - bottom, right - left, bottom - top

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom


class Orbit(NamedTuple):
    """What the mouse has done to a scene's own view."""

    yaw: float = 0.0
    pitch: float = 0.0
    zoom: float = 1.0
    pan: Vec3 = ZERO
    held: View | None = None
    """In place of the scene's own view, which would shift with every edit."""

    def turned(self, yaw: float, pitch: float, view: View) -> Orbit:
        return self._replace(yaw=self.yaw + yaw, pitch=min(90 - view.pitch, max(-90 - view.pitch, self.pitch + pitch)))

    def facing(self, back: Vec3, view: View) -> Orbit:
        """Straight on, from the side that one of the world's axes points to."""
        yaw, pitch = math.atan2(back.x + 0.0, back.z + 0.0), math.asin(back.y)
        return self._replace(yaw=math.degrees(yaw) - view.yaw, pitch=math.degrees(pitch) - view.pitch)

    def zoomed(self, factor: float) -> Orbit:
        return self._replace(zoom=min(200.0, max(0.05, self.zoom * factor)))

    def __str__(self) -> str:
        """As `parse` reads it."""
        view = self.held
        held = (*view.bounds.min, *view.bounds.max, view.yaw, view.pitch, view.flat) if view else ()
        return " ".join(f"{number:z.9g}" for number in (self.yaw, self.pitch, self.zoom, *self.pan, *held))

    @staticmethod
    def parse(text: str) -> Orbit:
        numbers = parse_numbers(text, "camera", "30,10,2")
        if len(numbers) not in (2, 3, 6, 15) or min(numbers[2:3], default=1) <= 0:
            raise InputError(
                f"camera must be a yaw and a pitch, then perhaps a zoom above 0 and a pan, as in 30,10,2, not {text!r}"
            )
        yaw, pitch, zoom, *pan = [*numbers, *(1.0, 0.0, 0.0, 0.0)[len(numbers) - 2 :]][:6]
        held = None
        if rest := numbers[6:]:
            held = View(Aabb.of(Vec3(*rest[:3]), Vec3(*rest[3:6])), rest[6], rest[7], bool(rest[8]))
        return Orbit(yaw, pitch, zoom, Vec3(*pan), held).zoomed(1.0)

    def as_png_text(self) -> dict[str, str]:
        return {_PNG_KEY: str(self)}

    @staticmethod
    def from_png_text(texts: Mapping[str, str]) -> Orbit:
        """The scene's own view, if the texts hold no usable camera."""
        try:
            return Orbit.parse(texts.get(_PNG_KEY, ""))
        except InputError:
            return Orbit()


class Camera:
    """Fits the view into `stage`, and draws on all of `area`, which may reach behind text."""

    def __init__(self, view: View, orbit: Orbit, stage: Rect, area: Rect) -> None:
        self.view, self.stage, self.area = view, stage, area
        yaw, pitch = round(view.yaw + orbit.yaw, 6), round(view.pitch + orbit.pitch, 6)
        (sin_yaw, cos_yaw), (sin_pitch, cos_pitch) = sin_cos(yaw), sin_cos(pitch)
        self.back = Vec3(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch)
        self.right = Vec3(cos_yaw, 0.0, -sin_yaw)
        self.up = self.back.cross(self.right)

        half = view.bounds.half
        focal = stage.height / 2 / math.tan(math.radians(_LENS[view.flat or yaw % 90 == pitch % 90 == 0] / 2))
        corners = [self.turned(Vec3(*corner)) for corner in itertools.product(*zip(-half, half, strict=True))]
        self.distance = (
            max(c.z + max(abs(c.x) / stage.width, abs(c.y) / stage.height) * 2 * focal / _FILL for c in corners) or 1.0
        )
        # Perspective makes the near side larger, so center what is seen rather than the middle of the bounds.
        heights = [focal * c.y / (self.distance - c.z) for c in corners]
        shift = (min(heights) + max(heights)) / 2 * orbit.zoom
        self.middle = stage.x + stage.width / 2, stage.y + stage.height / 2 + shift
        self.focal = focal * orbit.zoom
        self.target = view.bounds.center + orbit.pan
        self.eye = self.target + self.back * self.distance
        self.near, self.far = self.distance / 20, self.distance * 20

    def turned(self, vector: Vec3) -> Vec3:
        return Vec3(vector.dot(self.right), vector.dot(self.up), vector.dot(self.back))

    def project(self, point: Vec3) -> tuple[float, float]:
        """A point behind the camera lands far off the screen, on its own side."""
        x, y, z = self.turned(point - self.eye)
        scale = self.focal / max(-z, self.near / 100)
        return self.middle[0] + x * scale, self.middle[1] - y * scale

    def ray(self, x: float, y: float) -> Vec3:
        """From the eye through a place on the screen, one unit deep."""
        return (self.right * (x - self.middle[0]) + self.up * (self.middle[1] - y)) / self.focal - self.back

    def on_screen(self, bounds: Aabb) -> Rect:
        corners = itertools.product(*zip(bounds.min, bounds.max, strict=True))
        xs, ys = zip(*(self.project(Vec3(*corner)) for corner in corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def showing(self, point: Vec3, x: float, y: float, orbit: Orbit) -> Orbit:
        """The orbit, panned so that a point lands at a place on the screen."""
        camera = Camera(self.view, orbit, self.stage, self.area)
        return orbit._replace(pan=orbit.pan + point - camera.eye - camera.ray(x, y) * camera.distance)

    @property
    def units_per_point(self) -> float:
        return self.distance / self.focal
