"""The panel on the left: the preset, its method and parameters, and what the referee has found."""

import itertools
from collections.abc import Mapping, Sequence

from imgui_bundle import imgui

from hitbench.collision.response import METHODS
from hitbench.scenes import BodyPreset
from hitbench.scenes.palette import BODY, FAULT, GOOD, MUTED
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.presets import topic_of
from hitbench.scenes.simulation.body_preset import BodyState

from ..render.camera import Rect
from ..render.captions import tally_text
from ..render.pen import Fonts
from . import theme
from .edit_panel import Numbers
from .editor import Editor
from .files import Files
from .findings import Findings
from .menus import draw_menus
from .probe_map import draw_map, mark_slider
from .prober import Prober
from .widgets import Widgets

WIDTH = 300
_LABELS_END, _EDIT_WIDTH = 106, 70
_REFEREE_SHARE = 0.4  # of the panel's height, at most
_WITH_A_MAP, _LEAST_REFEREE = 530, 70  # points: what the panel needs to show all of the probe's map
_MOST_SWITCHES = 50
_MOTION = ("speed", "direction", "heading", "fps")
_ADVANCED = ("broadphase", "allow", "pair", "members", "answer")
_RATES = (15.0, 30.0, 60.0, 120.0)


class Panel:
    def __init__(self, editor: Editor, files: Files, fonts: Fonts, prober: Prober, findings: Findings) -> None:
        self._editor, self._files, self._bench, self._fonts, self._prober = editor, files, editor.bench, fonts, prober
        self._widgets, self._numbers, self._findings = Widgets(self._bench), Numbers(editor), findings
        self._referee_height = 0.0

    def draw(self, rect: Rect, stage: Rect, timings: Mapping[str, float]) -> None:
        """The referee keeps its place at the foot, however much there is to scroll through above it."""
        moment, referee = self._bench.now, 0.0
        if isinstance(moment.state, BodyState) and not self._editor.is_on:
            most = rect.height - _WITH_A_MAP if self._shows_cells else _REFEREE_SHARE * rect.height
            referee = min(self._referee_height, max(_LEAST_REFEREE, most))
            _begin_part("referee", rect.inset(top=rect.height - referee))
            self._referee_section(moment)
            style = imgui.get_style()
            self._referee_height = imgui.get_cursor_pos_y() - style.item_spacing.y + style.window_padding.y
            imgui.end()

        _begin_part("panel", rect.inset(bottom=referee))
        self._preset_section()
        if self._editor.is_on and self._editor.draft:
            self._numbers.draw(self._editor.draft)
        self._method_section()
        draw_map(self._prober, self._fonts)
        self._parameter_section("Motion", _MOTION)
        self._switch_section()
        preset = self._bench.now.preset
        others = [name for name in preset.all_parameters if name not in (*_MOTION, preset.method_parameter)]
        self._parameter_section("Parameters", [name for name in others if name not in _ADVANCED])
        imgui.spacing()
        if imgui.tree_node("Advanced"):
            imgui.tree_pop()
            self._parameter_section("", [name for name in others if name in _ADVANCED])
            for name, seconds in timings.items():
                theme.wrapped(f"{name}: {1000 * seconds:.2f} ms", MUTED)
        imgui.end()

    @property
    def _shows_cells(self) -> bool:
        return self._prober.shows_map and self._prober.probe is not None

    def _preset_section(self) -> None:
        bench, current = self._bench, self._bench.now.preset
        imgui.push_font(self._fonts.bold, 22)
        imgui.text("hitbench")
        imgui.pop_font()
        imgui.same_line(_LABELS_END)
        draw_menus(self._editor, self._files)
        if imgui.button("Keys (H)", (-1, 0)):
            bench.toggle("shows_help")
        imgui.set_next_item_width(-_EDIT_WIDTH - imgui.get_style().item_spacing.x)
        if imgui.begin_combo("##preset", theme.plain(current.name), imgui.ComboFlags_.height_largest):
            for topic, presets in itertools.groupby(bench.presets, topic_of):
                imgui.push_style_color(imgui.Col_.text, BODY)
                imgui.separator_text(topic)
                imgui.pop_style_color()
                for preset in presets:
                    if imgui.selectable(f"{theme.plain(preset.name)}##{id(preset)}", preset is current)[0]:
                        with bench.forgiving():
                            bench.open(preset)
                    theme.tip(preset.summary)
            imgui.end_combo()
        imgui.same_line()
        if imgui.button("Done###edit" if self._editor.is_on else "Edit (B)###edit", (-1, 0)):
            with bench.forgiving():
                self._editor.toggle()
        if self._files.problem:
            theme.wrapped(self._files.problem, FAULT)
        if current.summary and not (self._editor.is_on or self._shows_cells):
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
        if bench.code_problem:
            theme.wrapped(bench.code_problem, FAULT)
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
        now, preset = self._bench.now, self._bench.now.preset
        ignored = [name for name in names if all(name in preset.ignored(lane.settings) for lane in now.lanes)]
        if names and title:
            imgui.separator_text(title)
        for parameter in (preset.all_parameters[name] for name in names):
            imgui.begin_disabled(parameter.name in ignored)
            imgui.align_text_to_frame_padding()
            imgui.text_unformatted(parameter.name)
            imgui.same_line(max(_LABELS_END, imgui.get_item_rect_max().x + 4))
            self._widgets.draw(parameter)
            imgui.end_disabled()
            theme.tip(parameter.help)
            if parameter.name == "speed" and isinstance(preset, BodyPreset):
                mark_slider(self._prober.probe, parameter, self._fonts)
        if ignored:
            who = preset.method_name(now.settings) if preset.method_parameter else preset.name
            theme.wrapped(f"{who} ignores {', '.join(ignored)}.", MUTED)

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
        drawn, method = self._bench.fault_drawn, moment.preset.method_name(moment.settings)
        if drawn and not (tally or motion.marks):
            theme.wrapped(f"{drawn.label}, by the other body", FAULT)
            theme.wrapped(f"With {method}, no faults so far.", MUTED)
        else:
            theme.wrapped(tally or "No faults so far.", FAULT if tally else GOOD)
        self._findings.draw()
        place = f"at ({', '.join(f'{part:z.3f}' for part in moment.frame.position)})"
        if motion.mover.pixels:
            box, scale = motion.body.shape.bounds, motion.mover.pixels(motion.body)
            place += f"\nto the code, at ({box.min.x * scale:z.6g}, {-box.max.y * scale:z.6g})"
        theme.wrapped(f"{place}\ncontacts: {len(motion.move.contacts)}{', grounded' * motion.move.grounded}", MUTED)


def _begin_part(name: str, rect: Rect) -> None:
    # A scroll bar goes in the margin, so that a slider does not change its length under the mouse when one appears.
    imgui.set_next_window_content_size((WIDTH - 2 * imgui.get_style().window_padding.x, 0))
    theme.begin_fixed(name, rect)
