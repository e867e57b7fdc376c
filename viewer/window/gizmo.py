"""ImGuizmo's arrows and rings, to move and turn the selection.

It works in single precision, so it is asked only how far the mouse has gone. The draft's own numbers do the rest.
"""

import math

import numpy as np
from imgui_bundle import imgui, imguizmo

from hitbench.collision import Shape, Sphere, Vec3
from hitbench.collision.broadphase.pairs import Floats
from hitbench.scenes.editing import shapes
from hitbench.scenes.editing.draft import BODY
from hitbench.scenes.editing.grips import TURN_STEP

from ..render.camera import Camera
from .editor import Editor

im_guizmo = imguizmo.im_guizmo  # before imgui-bundle 1.93, it cannot be imported by name

_POINTS = 70  # the length of an arrow
_OPERATIONS = {"move": im_guizmo.OPERATION.translate, "turn": im_guizmo.OPERATION.rotate}


class Gizmo:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._held: tuple[Shape, im_guizmo.Matrix16] | None = None
        """The shape as the drag began, and ImGuizmo's own account of it since."""
        style = im_guizmo.get_style()
        style.translation_line_thickness = style.rotation_line_thickness = 4  # its colors are dark, and not bound

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def draw(self, camera: Camera, gives_way: bool) -> None:
        """It `gives_way` to a grip under the pointer."""
        editor, draft, held, self._held = self._editor, self._editor.draft, self._held, None
        if not (editor.is_on and draft and draft.shape and editor.tool in _OPERATIONS):
            return
        is_dragged_well = editor.tool == "move" and draft.selected == BODY and camera.view.flat
        if is_dragged_well or (editor.tool == "turn" and isinstance(draft.shape, Sphere)):
            return
        shape = held[0] if held else draft.shape
        start = np.identity(4)
        start[:3, 3] = (shape.center - camera.target) / camera.distance
        matrix = held[1] if held else _matrix(start)

        im_guizmo.begin_frame()
        im_guizmo.enable(bool(held) or not gives_way)
        im_guizmo.set_rect(*camera.area)
        im_guizmo.set_gizmo_size_clip_space(2 * _POINTS / max(camera.area.width, camera.area.height))
        im_guizmo.allow_axis_flip(False)
        im_guizmo.manipulate(*_view_and_projection(camera), _OPERATIONS[editor.tool], im_guizmo.MODE.world, matrix)
        if not (im_guizmo.is_using() and imgui.is_mouse_down(0)):
            return
        self._held, now = (shape, matrix), np.array(matrix.values, float).reshape(4, 4).T
        if editor.tool == "move":
            offset = np.round(now[:3, 3] - start[:3, 3], 6) * camera.distance
            draft.reshape(shapes.moved, shapes.snapped_way(Vec3(*offset.tolist()), editor.step), start=shape)
            return
        # The axis that has moved least: a ring's own, or for the outer ring, the one that faces the eye most.
        axis = int(now.diagonal()[:3].argmax())
        one, other = (axis + 1) % 3, (axis + 2) % 3
        degrees = math.degrees(math.atan2(now[other, one] - now[one, other], now[one, one] + now[other, other]))
        draft.reshape(shapes.turned, axis, shapes.snapped(degrees, TURN_STEP if editor.snaps else 0.1), start=shape)


def _view_and_projection(camera: Camera) -> tuple[im_guizmo.Matrix16, im_guizmo.Matrix16]:
    """With the camera's target as the origin, and its distance as the unit."""
    view, projection, area = np.identity(4), np.zeros((4, 4)), camera.area
    view[:3, :3], view[2, 3] = (camera.right, camera.up, camera.back), -1
    near, far = camera.near / camera.distance, camera.far / camera.distance
    projection[0, ::2] = 2 * camera.focal / area.width, 1 - 2 * (camera.middle[0] - area.x) / area.width
    projection[1, 1:3] = 2 * camera.focal / area.height, 2 * (camera.middle[1] - area.y) / area.height - 1
    projection[2:, 2:] = ((far + near) / (near - far), 2 * far * near / (near - far)), (-1, 0)
    return _matrix(view), _matrix(projection)


def _matrix(rows: Floats) -> im_guizmo.Matrix16:
    return im_guizmo.Matrix16(rows.T.ravel().tolist())
