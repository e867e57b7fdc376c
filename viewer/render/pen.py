"""Text and flat shapes on the screen, through ImGui's draw list and its bundled font."""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import imgui_bundle
from imgui_bundle import imgui

from hitbench.scenes.palette import Color

from .camera import Rect

Point = tuple[float, float]

BACKGROUND: Color = (0.075, 0.086, 0.11, 1.0)
PLATE: Color = (0.055, 0.063, 0.082, 0.88)
_MOST_SIZES = 4096


class Fonts(NamedTuple):
    plain: imgui.ImFont
    bold: imgui.ImFont
    code: imgui.ImFont
    sizes: dict[tuple[str, float, bool, float], Point]
    """Of the texts measured lately. Most are drawn again in the next picture."""


def load_fonts() -> Fonts:
    """Never a system font, or pictures would differ between machines."""
    folder, atlas = Path(imgui_bundle.__file__).parent / "assets" / "fonts", imgui.get_io().fonts
    names = ("Roboto/Roboto-Regular.ttf", "Roboto/Roboto-Bold.ttf", "Inconsolata-Medium.ttf")
    plain, bold, code = (atlas.add_font_from_file_ttf(str(folder / name), 15.0) for name in names)
    return Fonts(plain, bold, code, {})


@lru_cache(maxsize=1024)
def _packed(*color: float) -> int:
    red, green, blue, alpha = (round(255 * min(1.0, max(0.0, part))) for part in color)
    return alpha << 24 | blue << 16 | green << 8 | red


def printable(text: str) -> str:
    """A file's name may hold bytes that are no characters."""
    return text.encode(errors="replace").decode()


class Pen:
    """Sizes of text and widths of lines are for a picture 720 high, and are multiplied by `scale`."""

    def __init__(self, canvas: imgui.ImDrawList, fonts: Fonts, scale: float) -> None:
        self._canvas, self._fonts, self.scale = canvas, fonts, scale

    def size_of(self, text: str, size: float, bold: bool = False, wrap: float = -1.0) -> Point:
        sizes, key = self._fonts.sizes, (text, size * self.scale, bold, wrap)
        if key not in sizes:
            if len(sizes) > _MOST_SIZES:
                sizes.clear()
            imgui.push_font(*self._font(size, bold))
            measured = imgui.calc_text_size(printable(text), wrap_width=wrap)
            imgui.pop_font()
            sizes[key] = measured.x, measured.y
        return sizes[key]

    def text(self, at: Point, text: str, size: float, color: Color, bold: bool = False, wrap: float = 0.0) -> None:
        corner = round(at[0]), round(at[1])
        self._canvas.add_text(*self._font(size, bold), corner, _packed(*color), printable(text), wrap_width=wrap)

    def code(self, at: Point, text: str, size: float, color: Color) -> None:
        corner = round(at[0]), round(at[1])
        self._canvas.add_text(self._fonts.code, self._font(size, False)[1], corner, _packed(*color), printable(text))

    def letter_width(self, size: float) -> float:
        """Of code."""
        imgui.push_font(self._fonts.code, self._font(size, False)[1])
        width: float = imgui.calc_text_size("m" * 100).x / 100
        imgui.pop_font()
        return width

    def polygon(self, points: list[Point], color: Color) -> None:
        self._canvas.add_convex_poly_filled(points, _packed(*color))  # type: ignore[arg-type]

    def plate(self, rect: Rect, color: Color, rounding: float = 0.0) -> None:
        low, high = (round(rect.x), round(rect.y)), (round(rect.right), round(rect.bottom))
        self._canvas.add_rect_filled(low, high, _packed(*color), rounding * self.scale)

    def line(self, start: Point, end: Point, color: Color, width: float = 1.0) -> None:
        """Not by `add_line`, which before ImGui 1.93 shifts it by half a pixel."""
        self.path([start, end], color, max(width, 1 / self.scale))

    def path(self, points: list[Point], color: Color, width: float = 1.5) -> None:
        self._canvas.add_polyline(points, _packed(*color), thickness=width * self.scale, flags=0)  # type: ignore[arg-type]

    def arc(self, center: Point, radius: float, turns: tuple[float, float], color: Color, width: float) -> None:
        self._canvas.path_arc_to(center, radius, math.tau * turns[0], math.tau * turns[1])
        self._canvas.path_stroke(_packed(*color), thickness=max(1.0, width * self.scale))

    def dot(self, center: Point, radius: float, color: Color) -> None:
        self._canvas.add_circle_filled(center, radius * self.scale, _packed(*color))

    def triangle(self, a: Point, b: Point, c: Point, color: Color) -> None:
        self._canvas.add_triangle_filled(a, b, c, _packed(*color))

    def clip(self, rect: Rect) -> None:
        self._canvas.push_clip_rect((rect.x, rect.y), (rect.right, rect.bottom), True)

    def unclip(self) -> None:
        self._canvas.pop_clip_rect()

    def _font(self, size: float, bold: bool) -> tuple[imgui.ImFont, float]:
        line = max(6, round(1.12 * size * self.scale))  # ImGui sizes a font by its line, not its letters
        return self._fonts.bold if bold else self._fonts.plain, line
