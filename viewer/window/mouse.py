"""Dragging a body, and moving the camera."""

from collections.abc import Sequence

from hitbench.collision import Aabb, Vec3
from hitbench.collision.vec import ZERO

from ..render.camera import Camera, Rect
from .bench import Bench

_GRAB_POINTS = 14  # so that a tiny body can still be picked up
_DEGREES_A_POINT = 0.35


class Mouse:
    """Positions are in points from the top left."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.cameras: Sequence[Camera] = ()
        self._camera: Camera | None = None
        self._grip = ZERO

    def press(self, x: float, y: float, grabs: bool) -> None:
        moment, self._camera = self._bench.now, next(iter(self.cameras), None)
        for lane, camera in zip(moment.lanes, self.cameras, strict=False):
            if camera.area.holds(x, y):
                self._camera = camera
                for handle, shape in enumerate(moment.preset.handles(lane.state, lane.settings) if grabs else ()):
                    if _on_screen(camera, shape.bounds).holds(x, y):
                        self._grip = shape.center - _under(camera, x, y, shape.center)
                        self._bench.drag(handle, shape.center)
                        break
                return

    def drag(self, x: float, y: float, right: float, down: float, pans: bool) -> None:
        bench, camera = self._bench, self._camera
        if camera is None:
            return
        if bench.grabbed:
            handle, center = bench.grabbed
            bench.drag(handle, _under(camera, x, y, center - self._grip) + self._grip)
        elif pans:
            shift = (camera.up * down - camera.right * right) * camera.units_per_point
            bench.orbit = bench.orbit._replace(pan=bench.orbit.pan + shift)
        else:
            view = bench.now.preset.view(bench.now.settings)
            bench.orbit = bench.orbit.turned(-right * _DEGREES_A_POINT, down * _DEGREES_A_POINT, view)

    def release(self) -> None:
        self._bench.grabbed = self._camera = None

    def scroll(self, clicks: float) -> None:
        self._bench.orbit = self._bench.orbit.zoomed(1.15 ** max(-10.0, min(10.0, clicks)))


def _on_screen(camera: Camera, bounds: Aabb) -> Rect:
    xs, ys = zip(*(camera.project(corner) for edge in bounds.edges() for corner in edge), strict=True)
    left, top = min(xs) - _GRAB_POINTS, min(ys) - _GRAB_POINTS
    return Rect(left, top, max(xs) + _GRAB_POINTS - left, max(ys) + _GRAB_POINTS - top)


def _under(camera: Camera, x: float, y: float, through: Vec3) -> Vec3:
    """On the world plane that faces the camera most, so that a body in a flat scene stays in it."""
    axis, ray = max(range(3), key=lambda axis: abs(camera.back[axis])), camera.ray(x, y)
    depth = (through - camera.eye)[axis] / ray[axis] if ray[axis] else 0.0
    return (camera.eye + ray * depth).with_axis(axis, through[axis]) if depth > 0 else through
