"""The panel on the left: the preset, its method and parameters, and what the referee has found."""

import inspect
import itertools
from collections.abc import Mapping
from functools import cache
from typing import Any

from imgui_bundle import imgui

from hitbench.collision.response import METHODS
from hitbench.scenes import BodyPreset, Parameter
from hitbench.scenes.body_preset import BodyState
from hitbench.scenes.methods import admitted
from hitbench.scenes.palette import FAULT, GOOD, MUTED

from ..render.camera import Rect
from ..render.pen import Fonts, printable
from . import theme
from .bench import Bench
from .keys import HELP
from .prober import Prober

__all__: list[str] = []

WIDTH = 300
_LABEL_WIDTH = 92
_MOTION = ("speed", "direction", "heading", "fps")
_RATES = (15.0, 30.0, 60.0, 120.0)


class Panel:
    def __init__(self, bench: Bench, fonts: Fonts, prober: Prober) -> None:
        self._bench, self._fonts, self._prober = bench, fonts, prober
        self._shows_source = False
        self._typed: dict[str, str] = {}

    def draw(self, rect: Rect, stage: Rect, timings: Mapping[str, float]) -> None:
        theme.begin_fixed("panel", rect)
        self._preset_section()
        self._method_section()
        self._parameter_section()
        self._fault_section()
        self._switch_section()
        imgui.separator_text("Time taken")
        for name, seconds in timings.items():
            theme.wrapped(f"{name}: {1000 * seconds:.2f} ms", MUTED)
        imgui.end()
        if self._shows_source:
            self._source_window(stage)

    def _preset_section(self) -> None:
        bench, current = self._bench, self._bench.now.preset
        imgui.push_font(self._fonts.bold, 22)
        imgui.text("hitbench")
        imgui.pop_font()
        imgui.same_line(imgui.get_content_region_avail().x - 60)
        if imgui.button("Keys (H)", (-1, 0)):
            bench.toggle("shows_help")
        imgui.set_next_item_width(-1)
        if imgui.begin_combo("##preset", _plain(current.name), imgui.ComboFlags_.height_largest):
            for number, preset in enumerate(bench.presets):
                if imgui.selectable(f"{_plain(preset.name)}##{number}", preset is current)[0]:
                    bench.open(preset)
                theme.tip(preset.summary)
            imgui.end_combo()
        if current.summary:
            theme.wrapped(current.summary, MUTED)

    def _method_section(self) -> None:
        bench, name = self._bench, self._bench.now.preset.method_parameter
        if not name:
            return
        imgui.separator_text("Method")
        imgui.set_next_item_width(-1)
        self._choice(bench.now.preset.all_parameters[name])
        if method := METHODS.get(bench.now.settings[name]):
            theme.wrapped(f"{method.does.capitalize()}.", MUTED)
        if (own := admitted().get(bench.now.settings[name])) and own.problem:
            theme.wrapped(own.problem, FAULT)
        if imgui.button("Compare"):
            imgui.open_popup("rivals")
        if isinstance(bench.now.preset, BodyPreset):
            imgui.same_line()
            _, self._prober.shows_map = imgui.checkbox("Probe", self._prober.shows_map)
            imgui.same_line()
            _, self._shows_source = imgui.checkbox("Source", self._shows_source)
        if imgui.begin_popup("rivals"):
            rivals = [dict(lane.own) for lane in bench.now.lanes[1:]]
            for key, choices in ((name, bench.choices(name)), ("fps", _RATES)):
                imgui.separator_text("Methods" if key == name else "Frame rates")
                for choice in choices:
                    rival = {key: choice}
                    if imgui.checkbox(f"{choice:g} fps" if key == "fps" else choice, rival in rivals)[0]:
                        bench.compare([r for r in rivals if r != rival] if rival in rivals else [*rivals, rival])
            imgui.end_popup()

    def _parameter_section(self) -> None:
        preset = self._bench.now.preset
        own = [name for name in preset.all_parameters if name not in (*_MOTION, preset.method_parameter)]
        for title, names in (("Motion", _MOTION), ("Parameters", own)):
            if names:
                imgui.separator_text(title)
            for name in names:
                imgui.align_text_to_frame_padding()
                imgui.text_unformatted(name)
                imgui.same_line(_LABEL_WIDTH + 14)
                imgui.set_next_item_width(-1)
                self._widget(preset.all_parameters[name])
                theme.tip(preset.all_parameters[name].help)
                if name == "speed" and isinstance(preset, BodyPreset):
                    self._prober.mark_slider(*preset.all_parameters[name].slider or (1, 2))

    def _widget(self, parameter: Parameter) -> None:
        label, value = f"##{parameter.name}", self._bench.now.settings[parameter.name]
        if parameter.choices:
            self._choice(parameter)
            return
        low, high = parameter.slider or parameter.limits
        if parameter.slider is None and high - low > 1e6 and not isinstance(value, str | bool):
            low, high = sorted((0, 4 * parameter.default or 10))
        flags = imgui.SliderFlags_.logarithmic if low > 0 and high / low >= 100 else 0
        if isinstance(value, bool):
            changed, value = imgui.checkbox(label, value)
        elif isinstance(value, str):
            _, value = imgui.input_text_with_hint(label, parameter.help, self._typed.pop(label, value))
            if imgui.is_item_active():
                self._typed[label] = value
            changed = imgui.is_item_deactivated_after_edit()
        elif isinstance(value, int):
            changed, value = imgui.slider_int(label, value, int(low), int(high), flags=flags)
        else:
            changed, value = imgui.slider_float(
                label, value, low, high, "%.4g", flags | imgui.SliderFlags_.no_round_to_format
            )
            value = float(f"{value:.6g}" if imgui.get_io().want_text_input else f"{value:.3g}")
        if changed:
            self._bench.set(parameter.name, value)

    def _choice(self, parameter: Parameter) -> None:
        value = self._bench.now.settings[parameter.name]
        if imgui.begin_combo(f"##{parameter.name}", str(value), imgui.ComboFlags_.height_largest):
            for choice in self._bench.choices(parameter.name):
                if imgui.selectable(str(choice), choice == value)[0]:
                    self._bench.set(parameter.name, choice)
                if method := METHODS.get(choice):
                    theme.tip(f"{method.does} ({method.shows})")
            imgui.end_combo()

    def _switch_section(self) -> None:
        for number, switch in enumerate(
            itertools.islice(self._bench.now.preset.switches(self._bench.now.settings), 50)
        ):
            if number == 0:
                imgui.separator_text("Solid")
            if imgui.checkbox(f"{_plain(switch.label)}##{number}", switch.is_on)[0]:
                self._bench.set(switch.name, switch.value)
            theme.tip(printable(switch.tip))

    def _fault_section(self) -> None:
        lane = self._bench.now.lanes[0]
        if not isinstance(lane.state, BodyState):
            return
        imgui.separator_text("Referee")
        motion = lane.state.motion
        counts = ", ".join(f"{kind} × {count}" for kind, count in lane.tally.items())
        theme.wrapped(counts or "No faults so far.", FAULT if counts else GOOD)
        if motion.marks:
            theme.wrapped(motion.marks[-1].fault.sentence)
            if detail := motion.marks[-1].fault.detail:
                theme.wrapped(detail, MUTED)
        position = ", ".join(f"{part:.3f}" for part in self._bench.now.frame.position)
        theme.wrapped(
            f"at ({position})\ncontacts: {len(motion.move.contacts)}{', grounded' * motion.move.grounded}", MUTED
        )

    def _source_window(self, stage: Rect) -> None:
        if name := self._bench.now.settings.get("method"):
            imgui.set_next_window_pos((stage.right - 12, stage.y + 76), imgui.Cond_.appearing, (1, 0))
            imgui.set_next_window_size((min(700.0, stage.width - 24), 270), imgui.Cond_.appearing)
            flags = imgui.WindowFlags_.horizontal_scrollbar | imgui.WindowFlags_.no_nav
            _, still_open = imgui.begin(f"{_plain(name)}###source", True, flags)
            imgui.push_font(self._fonts.code, 14)
            imgui.text_unformatted(
                _source(METHODS[name].step) if name in METHODS else printable(admitted()[name].source())
            )
            imgui.pop_font()
            imgui.end()
            self._shows_source = bool(still_open)


def draw_help(stage: Rect) -> None:
    imgui.set_next_window_pos((stage.x + stage.width / 2, stage.y + stage.height / 2), pivot=(0.5, 0.5))
    imgui.begin("help", None, theme.FIXED | imgui.WindowFlags_.always_auto_resize)
    imgui.separator_text("Keys")
    for keys, meaning in HELP:
        imgui.text(keys)
        imgui.same_line(160)
        imgui.text_disabled(meaning)
    imgui.end()


def draw_notice(stage: Rect, text: str) -> None:
    imgui.set_next_window_pos((stage.right - 14, stage.y + 14), pivot=(1, 0))
    imgui.set_next_window_size((min(imgui.calc_text_size(printable(text)).x + 32, 440), 0))
    imgui.push_style_color(imgui.Col_.window_bg, theme.FIELD)
    imgui.begin("notice", None, theme.FIXED | imgui.WindowFlags_.no_inputs | imgui.WindowFlags_.no_focus_on_appearing)
    theme.wrapped(text)
    imgui.end()
    imgui.pop_style_color()


def _plain(name: str) -> str:
    """ImGui hides whatever follows ## in a label."""
    return printable(name).replace("##", "# #")


@cache
def _source(step: Any) -> str:
    """The method, and the helpers of its own file that it calls."""
    helpers = (step.__globals__.get(name) for name in step.__code__.co_names)
    own = [helper for helper in helpers if inspect.isfunction(helper) and helper.__module__ == step.__module__]
    return "\n\n".join(inspect.getsource(function) for function in (step, *own))
