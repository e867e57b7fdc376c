"""The panel on the left: the preset, its method and parameters, and what the referee has found."""

import itertools
from collections.abc import Mapping, Sequence

from imgui_bundle import imgui

from hitbench.collision.response import METHODS
from hitbench.scenes import BodyPreset
from hitbench.scenes.movers.registry import admitted
from hitbench.scenes.palette import FAULT, GOOD, MUTED
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.presets import topic_of
from hitbench.scenes.simulation.body_preset import BodyState

from ..render.camera import Rect
from ..render.captions import tally_text
from ..render.pen import Fonts
from . import theme
from .bench import Bench
from .probe_map import mark_slider
from .prober import Prober
from .widgets import Widgets

WIDTH = 300
_LABELS_END = 106
_REFEREE_SHARE = 0.4  # of the panel's height, at most
_MOST_SWITCHES = 50
_MOTION = ("speed", "direction", "heading", "fps")
_RATES = (15.0, 30.0, 60.0, 120.0)


class Panel:
    def __init__(self, bench: Bench, fonts: Fonts, prober: Prober) -> None:
        self._bench, self._fonts, self._prober = bench, fonts, prober
        self._widgets = Widgets(bench)
        self._referee_height = 0.0

    def draw(self, rect: Rect, stage: Rect, timings: Mapping[str, float]) -> None:
        """The referee keeps its place at the foot, however much there is to scroll through above it."""
        moment, referee = self._bench.now, 0.0
        if isinstance(moment.state, BodyState):
            referee = min(self._referee_height, _REFEREE_SHARE * rect.height)
            _begin_part("referee", rect.inset(top=rect.height - referee))
            self._referee_section(moment)
            style = imgui.get_style()
            self._referee_height = imgui.get_cursor_pos_y() - style.item_spacing.y + style.window_padding.y
            imgui.end()

        _begin_part("panel", rect.inset(bottom=referee))
        self._preset_section()
        self._method_section()
        self._parameter_section("Motion", _MOTION)
        self._switch_section()
        preset = self._bench.now.preset
        own = [name for name in preset.all_parameters if name not in (*_MOTION, preset.method_parameter)]
        self._parameter_section("Parameters", own)
        imgui.separator_text("Time taken")
        for name, seconds in timings.items():
            theme.wrapped(f"{name}: {1000 * seconds:.2f} ms", MUTED)
        imgui.end()

    def _preset_section(self) -> None:
        bench, current = self._bench, self._bench.now.preset
        imgui.push_font(self._fonts.bold, 22)
        imgui.text("hitbench")
        imgui.pop_font()
        imgui.same_line(imgui.get_content_region_avail().x - 60)
        if imgui.button("Keys (H)", (-1, 0)):
            bench.toggle("shows_help")
        imgui.set_next_item_width(-1)
        if imgui.begin_combo("##preset", theme.plain(current.name), imgui.ComboFlags_.height_largest):
            for number, preset in enumerate(bench.presets):
                if number == 0 or topic_of(preset) != topic_of(bench.presets[number - 1]):
                    imgui.separator_text(topic_of(preset))
                if imgui.selectable(f"{theme.plain(preset.name)}##{number}", preset is current)[0]:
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
        self._widgets.draw(bench.now.preset.all_parameters[name])
        if imgui.button("Compare"):
            imgui.open_popup("rivals")
        if isinstance(bench.now.preset, BodyPreset):
            imgui.same_line()
            _, self._prober.shows_map = imgui.checkbox("Probe", self._prober.shows_map)
        # Under the buttons, which would otherwise move with the length of the text.
        if method := METHODS.get(bench.now.settings[name]):
            theme.wrapped(f"{method.does.capitalize()}.", MUTED)
        if (own := admitted().get(bench.now.settings[name])) and own.problem:
            theme.wrapped(own.problem, FAULT)
        if imgui.begin_popup("rivals"):
            rivals = [dict(lane.own) for lane in bench.now.lanes[1:]]
            for key, choices in ((name, bench.choices(name)), ("fps", _RATES)):
                imgui.separator_text("Methods" if key == name else "Frame rates")
                for choice in choices:
                    rival = {key: choice}
                    if imgui.checkbox(f"{choice:g} fps" if key == "fps" else choice, rival in rivals)[0]:
                        bench.compare([r for r in rivals if r != rival] if rival in rivals else [*rivals, rival])
            imgui.end_popup()

    def _parameter_section(self, title: str, names: Sequence[str]) -> None:
        preset = self._bench.now.preset
        if names:
            imgui.separator_text(title)
        for parameter in (preset.all_parameters[name] for name in names):
            imgui.align_text_to_frame_padding()
            imgui.text_unformatted(parameter.name)
            imgui.same_line(max(_LABELS_END, imgui.get_item_rect_max().x + 4))
            self._widgets.draw(parameter)
            theme.tip(parameter.help)
            if parameter.name == "speed" and isinstance(preset, BodyPreset):
                mark_slider(self._prober.probe, parameter, self._fonts)

    def _switch_section(self) -> None:
        switches = self._bench.now.preset.switches(self._bench.now.settings)
        for number, switch in enumerate(itertools.islice(switches, _MOST_SWITCHES)):
            if number == 0:
                imgui.separator_text("Solid")
            if imgui.checkbox(f"{theme.plain(switch.label)}##{number}", switch.is_on)[0]:
                self._bench.set(switch.name, switch.value)
            theme.tip(switch.tip)

    def _referee_section(self, moment: Moment) -> None:
        motion, tally = moment.state.motion, tally_text(moment.lanes[0])
        imgui.separator_text("Referee")
        theme.wrapped(tally or "No faults so far.", FAULT if tally else GOOD)
        if marks := moment.preset.marks_shown(moment.state) if isinstance(moment.preset, BodyPreset) else motion.marks:
            theme.wrapped(marks[-1].fault.traceback, MUTED)
        position = ", ".join(f"{part:z.3f}" for part in moment.frame.position)
        theme.wrapped(
            f"at ({position})\ncontacts: {len(motion.move.contacts)}{', grounded' * motion.move.grounded}", MUTED
        )


def _begin_part(name: str, rect: Rect) -> None:
    # A scroll bar goes in the margin, so that a slider does not change its length under the mouse when one appears.
    imgui.set_next_window_content_size((WIDTH - 2 * imgui.get_style().window_padding.x, 0))
    theme.begin_fixed(name, rect)
