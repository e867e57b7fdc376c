"""The editor's tool bar, which takes the timeline's place, and its part of the panel: the selection's numbers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from imgui_bundle import imgui

from hitbench.collision import Segment, Shape, Sphere, Triangle, Vec3
from hitbench.collision.shapes import Box
from hitbench.scenes.editing import shapes, stock
from hitbench.scenes.editing.draft import BODY, Draft
from hitbench.scenes.model.aim import rotation_of

from ..render.camera import Rect
from . import theme
from .buttons import Button, draw_buttons
from .editor import TOOLS, Editor
from .files import Files

_LABELS_END = 84
_TIPS = {
    "move": "Drag an arrow, or the shape itself (1)",
    "resize": "Drag a side, or a triangle's corner (2)",
    "turn": "Drag a ring (3)",
}


def draw_tool_bar(editor: Editor, draft: Draft, files: Files, rect: Rect) -> None:
    has_solid = draft.solid is not None
    rows = {
        "Scene": [
            Button("Play", "From the start (Space)", editor.play),
            Button("Undo", "Ctrl+Z", draft.undo, is_enabled=draft.can_undo),
            Button("Redo", "Ctrl+Y", draft.redo, is_enabled=draft.can_redo),
            Button("Save", "Ctrl+S", files.save),
        ],
        "Add": [
            *(Button(kind.capitalize(), "", partial(editor.add, kind)) for kind in stock.SOLIDS),
            Button("Duplicate", "Ctrl+D", draft.duplicate, is_enabled=has_solid),
            Button("Delete", "Delete", draft.delete, is_enabled=has_solid),
        ],
        "Handles": [
            *(Button(t.capitalize(), _TIPS[t], partial(editor.use, t), is_lit=editor.tool == t) for t in TOOLS),
            Button("Snap", "Lengths to this step, and angles to 5°", editor.toggle_snapping, checked=editor.snaps),
        ],
    }
    theme.begin_fixed("tools", rect, imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse)
    for title, buttons in rows.items():
        imgui.push_id(title)
        imgui.align_text_to_frame_padding()
        imgui.text_disabled(title)
        imgui.same_line(_LABELS_END)
        draw_buttons(editor.bench, buttons)
        imgui.pop_id()
    imgui.same_line()
    imgui.set_next_item_width(64)
    changed, step = imgui.input_double("##step", editor.snap_step, format="%.6g")
    if changed and 0 < step < stock.unit_of(draft.scene) * 1e6:
        editor.snap_step = step
    imgui.end()


class Numbers:
    """Each is dragged, or double-clicked and typed."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._held: dict[str, tuple[list[float], Shape | None]] = {}
        """Of the field in use: what it says, which the shape may spell otherwise, and the shape as it was before."""

    def draw(self, draft: Draft) -> None:
        imgui.separator_text("Selection")
        self._chooser(draft)
        imgui.push_id(str(draft.selected))  # or text that is being typed would go to the next selection
        if draft.selected == BODY:
            self._body(draft)
        if draft.shape:
            self._shape(draft, draft.shape)
        if solid := draft.solid:
            self._field("velocity", solid.velocity, lambda vector, _: draft.change_solid(velocity=Vec3(*vector)))
            if imgui.checkbox("one-way", solid.one_way)[0]:
                draft.change_solid(one_way=not solid.one_way)
            theme.tip("It stops only a body that comes down on it")
        if draft.selected == BODY:
            self._launch(draft)
        imgui.pop_id()
        imgui.separator_text("Scene")
        self._field("gravity", draft.scene.gravity, lambda vector, _: draft.change(gravity=Vec3(*vector)))

    def _chooser(self, draft: Draft) -> None:
        solids = draft.scene.as_solids

        def name(number: int | None) -> str:
            if number is None:
                return "Click a solid or the body"
            return "the body" if number == BODY else f"solid {number + 1}, a {solids[number].shape.kind}"

        imgui.set_next_item_width(-1)
        if imgui.begin_combo("##selection", name(draft.selected)):
            for number in range(BODY, len(solids)):
                if imgui.selectable(name(number), number == draft.selected)[0]:
                    draft.selected = number
            imgui.end_combo()

    def _body(self, draft: Draft) -> None:
        _label("shape")
        if imgui.begin_combo("##shape", draft.scene.shape.kind):
            for kind in stock.BODIES:
                if imgui.selectable(kind, kind == draft.scene.shape.kind)[0]:
                    with self._editor.bench.forgiving():
                        draft.change_body(kind)
            imgui.end_combo()

    def _shape(self, draft: Draft, shape: Shape) -> None:
        def field(name: str, values: Sequence[float], edit: Callable[[Any, Any], Shape], pace: float = 0.0) -> None:
            self._field(name, values, lambda new, start: draft.reshape(edit, new, start=start), pace)

        field("center", shapes.center_of(shape), lambda old, new: shapes.moved(old, Vec3(*new) - shapes.center_of(old)))
        if isinstance(shape, Triangle | Segment):
            for number, point in enumerate(shape.points):
                field("abc"[number], point, partial(_with_corner, number))
        elif not isinstance(shape, Sphere):
            field("size", shapes.size_of(shape), _with_size)
        elif shape.radius:
            field("radius", [shape.radius], lambda old, new: shapes.resized(old, 0, 2 * new[0]))
        if isinstance(shape, Box):
            field("rotation", rotation_of(shape.axes), lambda old, new: shapes.with_rotation(old, Vec3(*new)), 0.5)

    def _launch(self, draft: Draft) -> None:
        scene = draft.scene
        _label("aim")
        for name, held, tip in (("throw", False, "A velocity at the start"), ("hold", True, "Input, as from a key")):
            if imgui.radio_button(name, held == (scene.drive is not None)):
                draft.hold(held)
            theme.tip(tip)
            imgui.same_line()
        imgui.new_line()
        if scene.drive is not None:
            self._field("drive", scene.drive, lambda vector, _: draft.change(drive=Vec3(*vector)))
        self._field("velocity", scene.velocity, lambda vector, _: draft.change(velocity=Vec3(*vector)))

    def _field(
        self, name: str, values: Sequence[float], apply: Callable[[list[float], Any], None], pace: float = 0.0
    ) -> None:
        draft = self._editor.draft
        assert draft
        said, start = self._held.pop(name, (list(values), draft.shape))
        _label(name)
        pace = pace or stock.unit_of(draft.scene) / 100
        if len(said) == 1:
            changed, single = imgui.drag_float(f"##{name}", said[0], pace, format="%.5g")
            given = [single]
        else:
            changed, given = imgui.drag_float3(f"##{name}", said, pace, format="%.5g")
        # ImGui works in single precision, so what it has not changed is left alone.
        said = [
            old if f"{old:.6g}" == f"{new:.6g}" else float(f"{new:.7g}") for old, new in zip(said, given, strict=True)
        ]
        if imgui.is_item_active():
            self._held[name] = said, start
        if changed:
            with self._editor.bench.forgiving():
                apply(said, start)


def _label(name: str) -> None:
    imgui.align_text_to_frame_padding()
    imgui.text_unformatted(name)
    imgui.same_line(_LABELS_END)
    imgui.set_next_item_width(-1)


def _with_corner(number: int, shape: Triangle | Segment, place: list[float]) -> Shape:
    return shapes.with_corner(shape, number, Vec3(*place))


def _with_size(shape: Shape, size: list[float]) -> Shape:
    for axis, (old, new) in enumerate(zip(shapes.size_of(shape), size, strict=True)):
        shape = shape if new == old else shapes.resized(shape, axis, new)
    return shape
