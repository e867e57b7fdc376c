"""One frame, opened line by line. While it is open, it has the whole window and the keys."""

import itertools
from collections.abc import Callable, Iterable
from functools import partial

from imgui_bundle import imgui

from hitbench.scenes.explain.explanation import Explanation, explain
from hitbench.scenes.explain.stills import Stills
from hitbench.scenes.palette import FAULT, MUTED
from hitbench.scenes.simulation.body_preset import BodyState

from ..render.camera import Orbit, Rect
from ..render.renderer import Renderer
from ..render.stepping import draw_step
from ..reports.explanations import write_slides
from . import saving, theme
from .bench import Bench
from .buttons import Button, draw_buttons

_FOOT = 76
_DEGREES_A_POINT, _LINES_A_CLICK = 0.35, 3
_TEXT_SCALES = 0.85, 1.25


class Stepper:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.stills: Stills | None = None
        """None while it is closed."""
        self.index = 0
        self._make: Callable[[], Explanation] = self._this_frame
        self._orbit, self._scroll, self._source = Orbit(), 0, Rect(0, 0, 0, 0)
        self._reloaded = ""

    def open(self, make: Callable[[], Explanation] | None = None) -> None:
        """At the guilty line, if there is one. `make` is called again whenever the code is saved."""
        self._bench.paused, make = True, make or self._this_frame
        self._bench.held.clear()
        self.stills, self._make = Stills(make()), make
        self.go_to(self.stills.explanation.guilty or 0)

    def open_frame(self, kind: str = "") -> None:
        self.open(partial(self._this_frame, kind))

    def _this_frame(self, kind: str = "") -> Explanation:
        session, now = self._bench.session, self._bench.now
        is_asked = now.preset.question(now.state, now.settings)
        if not is_asked and isinstance(now.state, BodyState) and now.state.motion.before is None:
            self._bench.step_forward()
        return explain([entry.moment for entry in itertools.islice(session.entries, session.cursor + 1)], kind)

    def close(self) -> None:
        self.stills, self._orbit = None, Orbit()
        if self._reloaded:
            self._bench.replay(self._reloaded)
        self._reloaded = ""

    def reload_saved_code(self) -> None:
        """The frame stays the same: the new code is given what the old one was."""
        if self.stills and (name := self._bench.saved_code()):
            self._reloaded, index = name, self.index
            self.open(self._make)
            self.go_to(index if self.stills.explanation.guilty is None else self.index)

    def go_to(self, index: int) -> None:
        self.index, self._scroll = max(0, min(index, len(self._indices) - 1)), 0

    @property
    def _indices(self) -> range:
        return range(len(self.stills.explanation.listing.steps) if self.stills else 0)

    def _go_to_first(self, indices: Iterable[int]) -> None:
        self.go_to(next(iter(indices), self.index))

    def step_over(self, way: int) -> None:
        """To the next line of this function or its caller, with any helpers already run."""
        steps = self.stills.explanation.listing.steps if self.stills else ()
        onward = self._indices[self.index :: way][1:]
        self._go_to_first(i for i in onward if steps[i].depth <= steps[self.index].depth and not steps[i].enters)

    def go_to_notable(self) -> None:
        if self.stills:
            self._go_to_first(filter(self.stills.is_notable, self._indices[self.index + 1 :]))

    def go_to_guilty(self) -> None:
        if self.stills and self.stills.explanation.guilty is not None:
            self.go_to(self.stills.explanation.guilty)

    def other_frame(self, move: Callable[[], None]) -> None:
        move()
        self.open()

    def save_page(self) -> None:
        if self.stills:
            write_slides(path := saving.new_file(self._bench, ".html"), self.stills.explanation)
            self._bench.say(f"Saved {path}")

    @property
    def bindings(self) -> dict[str, Callable[[], object]]:
        bench = self._bench
        return {
            "RIGHT": lambda: self.go_to(self.index + 1),
            "LEFT": lambda: self.go_to(self.index - 1),
            "DOWN": partial(self.step_over, 1),
            "UP": partial(self.step_over, -1),
            "SPACE": self.go_to_notable,
            "G": self.go_to_guilty,
            "HOME": partial(self.go_to, 0),
            "END": partial(self.go_to, len(self._indices)),
            ",": partial(self.other_frame, bench.step_back),
            ".": partial(self.other_frame, bench.step_forward),
            **dict.fromkeys(("ENTER", "NUM_ENTER", "RETURN", "ESCAPE"), self.close),
        }

    def scroll(self, x: float, y: float, clicks: float) -> None:
        if self.stills and self._indices and self._source.holds(x, y):
            listing = self.stills.explanation.listing
            line, source = listing.steps[self.index].line, listing.sources[listing.steps[self.index].file]
            self._scroll = max(-line, min(source.count("\n") - line, self._scroll - round(clicks * _LINES_A_CLICK)))
        else:
            self._orbit = self._orbit.zoomed(1.15 ** max(-10.0, min(10.0, clicks)))

    def drag(self, right: float, down: float) -> None:
        if self.stills and (view := self.stills.explanation.view):
            self._orbit = self._orbit.turned(-right * _DEGREES_A_POINT, down * _DEGREES_A_POINT, view)

    def draw(self, renderer: Renderer, whole: Rect) -> None:
        assert self.stills
        area, (least, most) = whole.inset(bottom=_FOOT), _TEXT_SCALES
        scale = min(most, max(least, min(area.width / 1280, area.height / 640)))
        self._source = draw_step(renderer, self.stills, self.index, area, self._orbit, scale, self._scroll)
        renderer.fill(foot := whole.inset(top=area.height), theme.PANEL)
        theme.begin_fixed("stepper", foot, imgui.WindowFlags_.no_scrollbar)
        imgui.set_next_item_width(-1)
        is_moved, number = imgui.slider_int("##step", self.index + 1, 1, max(1, len(self._indices)), "step %d")
        if is_moved:
            self.go_to(number - 1)
        draw_buttons(self._bench, self._buttons(has_guilty=self.stills.explanation.guilty is not None))
        imgui.same_line()
        problem = self._bench.code_problem
        theme.wrapped(problem or "Right and Left enter helpers; Down and Up pass them.", FAULT if problem else MUTED)
        imgui.end()

    def _buttons(self, has_guilty: bool) -> list[Button]:
        act = self.bindings
        return [
            Button("Close (Esc)", "Back to the scene", self.close),
            Button("<", "One line back (Left)", act["LEFT"], in_menu="One line back"),
            Button(">", "One line on (Right)", act["RIGHT"], in_menu="One line on"),
            Button("Next test or move (Space)", "", self.go_to_notable),
            Button("Guilty line (G)", "", self.go_to_guilty, is_enabled=has_guilty),
            Button("Save as a page", "One HTML file with a slider", self.save_page),
        ]
