"""Composes a moment on the current framebuffer: each lane's scene, then the words around and on it."""

import math
from collections.abc import Sequence

from imgui_bundle import imgui
from imgui_bundle.python_backends.opengl_backend_programmable import ProgrammablePipelineRenderer
from OpenGL import GL

from hitbench.scenes import Drawing, View
from hitbench.scenes.palette import Color
from hitbench.scenes.playback.moment import Moment

from . import captions
from .annotations import annotate
from .camera import Camera, Orbit, Rect
from .geometry import Geometry
from .labels import draw_labels
from .pen import BACKGROUND, Pen, load_fonts


class Renderer:
    """Needs a current OpenGL context. A frame is `begin`, `draw`, any ImGui windows, then `finish`."""

    def __init__(self) -> None:
        self._context = imgui.create_context()
        self.activate()
        imgui.get_io().set_ini_filename("")
        self.fonts = load_fonts()
        self._backend = ProgrammablePipelineRenderer()
        self._geometry = Geometry()
        self._pixels, self._height = 1.0, 0

    def activate(self) -> None:
        imgui.set_current_context(self._context)

    def begin(self, width: int, height: int, pixels: float = 1.0, elapsed: float = 1 / 60) -> None:
        """The size is in pixels, of which there are `pixels` to a point."""
        self.activate()
        self._pixels, self._height = pixels, height
        io = imgui.get_io()
        io.display_size = imgui.ImVec2(width / pixels, height / pixels)
        io.display_framebuffer_scale = imgui.ImVec2(pixels, pixels)
        io.delta_time = max(elapsed, 1e-4)
        imgui.new_frame()
        GL.glDisable(GL.GL_SCISSOR_TEST)
        GL.glClearColor(*BACKGROUND)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    def draw(
        self, moment: Moment, drawings: Sequence[Drawing], area: Rect, orbit: Orbit, scale: float, labeled: bool = True
    ) -> list[Camera]:
        """Returns each lane's camera. Unless `labeled`, no text is drawn, and no room is left for any."""
        pen, view = self.pen(scale), orbit.held or moment.preset.view(moment.settings)
        hidden, hint = drawings[0].hidden, drawings[0].hint or moment.preset.hint
        hint = "" if "hints" in hidden else hint
        alone, margin = len(drawings) == 1, captions.MARGIN * scale
        stage = captions.stage_in(pen, area, hint) if labeled else area

        has_card = labeled and alone and drawings[0].card and "figures" not in hidden
        card = captions.card_in(pen, stage, drawings[0].card) if has_card else None

        cameras = []
        for lane, drawing, cell in zip(moment.lanes, drawings, _cells(stage, len(drawings), view), strict=False):
            seen = view._replace(bounds=view.around(drawing.followed))
            fit = captions.room_in(pen, cell, card, seen, alone) if labeled else cell.grown(-margin)
            camera = Camera(seen, orbit, fit, area if alone else cell)
            self._draw_lane(pen, drawing, view, camera, cell if labeled else None, card)
            if labeled and not alone:
                captions.draw_lane_name(pen, cell, moment, lane)
            cameras.append(camera)
        if labeled:
            captions.draw_title(pen, area, moment)
            captions.draw_footer(pen, area, drawings[0].verdict if alone else None, hint)
            if card:
                captions.draw_card(pen, card, drawings[0].card)
        return cameras

    def draw_scene(self, drawing: Drawing, view: View, area: Rect, orbit: Orbit, scale: float) -> Camera:
        """One drawing, with no words around it."""
        pen = self.pen(scale)
        card = captions.card_in(pen, area, drawing.card) if drawing.card else None
        camera = Camera(view, orbit, captions.room_in(pen, area, card, view, alone=True), area)
        self._draw_lane(pen, drawing, view, camera, area, card)
        if card:
            captions.draw_card(pen, card, drawing.card)
        return camera

    def _draw_lane(
        self, pen: Pen, drawing: Drawing, view: View, camera: Camera, room: Rect | None, card: Rect | None
    ) -> None:
        """`room` is for labels. Without it there are none."""
        self._geometry.draw(drawing, view, camera, self._pixels, self._height, pen.scale)
        annotate(pen, drawing, camera, camera.stage, labeled=room is not None)
        if room and "labels" not in drawing.hidden:
            kept_clear = [camera.on_screen(body.bounds).grown(2) for body in drawing.bodies]
            draw_labels(pen, drawing.labels, camera, room, [*kept_clear, card] if card else kept_clear)

    def pen(self, scale: float) -> Pen:
        """It draws over all scenes, and under all ImGui windows."""
        return Pen(imgui.get_background_draw_list(), self.fonts, scale)

    def fill(self, rect: Rect, color: Color) -> None:
        """With an opaque color. In software, clearing costs a fraction of what blending a rectangle does."""
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glScissor(*rect.in_pixels(self._pixels, self._height))
        GL.glClearColor(*color)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glDisable(GL.GL_SCISSOR_TEST)

    def finish(self) -> None:
        imgui.render()
        self._backend.render(imgui.get_draw_data())


def _cells(stage: Rect, count: int, view: View) -> list[Rect]:
    """The rows and columns in which the scene comes out largest."""
    half = view.around(view.bounds.center).half
    wide, high = max(half.x, 1e-9), max(half.y, 1e-9 if view.flat else half.z)
    columns = max(
        range(1, count + 1), key=lambda n: min(stage.width / n / wide, stage.height / math.ceil(count / n) / high)
    )
    width, height = stage.width / columns, stage.height / math.ceil(count / columns)
    return [Rect(stage.x + i % columns * width, stage.y + i // columns * height, width, height) for i in range(count)]
