"""The widget that suits each parameter: a list, a check box, a text field or a slider."""

import math

from imgui_bundle import imgui

from hitbench.collision.response import METHODS
from hitbench.scenes import Parameter

from . import theme
from .bench import Bench

_WIDEST_SLIDER = 1e6


class Widgets:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._typed: dict[str, str] = {}

    def draw(self, parameter: Parameter) -> None:
        """As wide as the rest of the line."""
        label, value = f"##{parameter.name}", self._bench.now.settings[parameter.name]
        imgui.set_next_item_width(-1)
        if parameter.choices:
            self._choice(label, parameter, value)
            return
        if isinstance(value, bool):
            changed, value = imgui.checkbox(label, value)
        elif isinstance(value, str):
            changed, value = self._text(label, parameter, value)
        else:
            changed, value = _slider(label, parameter, value)
        if changed:
            self._bench.set(parameter.name, value)

    def _choice(self, label: str, parameter: Parameter, value: object) -> None:
        if imgui.begin_combo(label, str(value), imgui.ComboFlags_.height_largest):
            for choice in self._bench.choices(parameter.name):
                if imgui.selectable(str(choice), choice == value)[0]:
                    self._bench.set(parameter.name, choice)
                if method := METHODS.get(choice):
                    theme.tip(f"{method.does} ({method.shows})")
            imgui.end_combo()

    def _text(self, label: str, parameter: Parameter, value: str) -> tuple[bool, str]:
        """What is typed counts only once the field is left."""
        room = imgui.get_content_region_avail().x - 2 * imgui.get_style().frame_padding.x
        _, value = imgui.input_text_with_hint(label, _shortened(parameter.help, room), self._typed.pop(label, value))
        if imgui.is_item_active():
            self._typed[label] = value
        return imgui.is_item_deactivated_after_edit(), value


def _slider_range(parameter: Parameter) -> tuple[float, float]:
    low, high = parameter.slider or parameter.limits
    if parameter.slider is None and high - low > _WIDEST_SLIDER:
        low, high = sorted((0, 4 * parameter.default or 10))
    return low, high


def place_on_slider(parameter: Parameter, value: float) -> float:
    """From 0 at the left end to 1 at the right."""
    low, high = _slider_range(parameter)
    if not low < value < high:
        return float(value >= high)
    return math.log(value / low, high / low) if _is_logarithmic(low, high) else (value - low) / (high - low)


def _is_logarithmic(low: float, high: float) -> bool:
    return low > 0 and high / low >= 100


def _slider(label: str, parameter: Parameter, value: float) -> tuple[bool, float]:
    low, high = _slider_range(parameter)
    flags = imgui.SliderFlags_.logarithmic if _is_logarithmic(low, high) else 0
    if isinstance(value, int):
        return imgui.slider_int(label, value, int(low), int(high), flags=flags)
    changed, value = imgui.slider_float(label, value, low, high, "%.4g", flags | imgui.SliderFlags_.no_round_to_format)
    return changed, float(f"{value:.6g}" if imgui.get_io().want_text_input else f"{value:.3g}")


def _shortened(text: str, room: float) -> str:
    """By whole words. The tip has all of it."""
    while imgui.calc_text_size(text).x > room and " " in text:
        text = text.rpartition(" ")[0].rstrip(",:") + "…"
    return text
