"""The list of findings, and the ways to go to one: its row, its tick, its pin, or the fault in the scene."""

import math
from functools import partial
from typing import NamedTuple

from imgui_bundle import imgui

from hitbench.scenes.playback.session import Session
from hitbench.scenes.referee import Fault
from hitbench.scenes.referee.episodes import Tally, tallied
from hitbench.scenes.referee.faults import KIND_OF, LEAKS

from . import theme
from .prober import Prober
from .stepper import Stepper

_ROWS = 5  # in sight at once
_PIN_POINTS, _LABEL_POINTS = 26, 40  # how far from a pin or a fault a click still counts: as far as its label


class Episode(NamedTuple):
    number: int
    """Of the moment at which it began."""
    fault: Fault
    text: str


def episodes_of(session: Session) -> list[Episode]:
    episodes, tallies = [], dict[int, Tally]()
    for moment, _, _ in (entry for entry in session.entries if entry.fault):
        for place, lane in enumerate(moment.lanes):
            faults, before = lane.frame.faults if lane.frame else (), tallies.get(place, {})
            tallies[place] = after = tallied(before, moment.number, faults)
            who = f", {moment.lane_name(lane)}" * (len(moment.lanes) > 1)
            begun = (f for f in faults if f.kind not in before or before[f.kind].episodes < after[f.kind].episodes)
            episodes += [Episode(moment.number, fault, f"{fault.label}, frame {moment.age}{who}") for fault in begun]
    return episodes


class Findings:
    def __init__(self, prober: Prober, stepper: Stepper) -> None:
        self._prober, self._bench, self._stepper = prober, prober.bench, stepper
        self._episodes: list[Episode] = []
        self._counted: object = None
        self._pin = -1

    @property
    def episodes(self) -> list[Episode]:
        """Those that the timeline still holds. They are looked for again only when their count changes."""
        session = self._bench.session
        latest = session.entries[-1].moment
        counts = [{kind: count.episodes for kind, count in lane.tally.items()} for lane in latest.lanes]
        if (counted := (session, latest.opened_at, counts)) != self._counted:
            self._counted, self._episodes = counted, episodes_of(session)
        return [each for each in self._episodes if session.entries[0].moment.number <= each.number <= latest.number]

    def cursor_of(self, episode: Episode) -> int:
        return episode.number - self._bench.session.entries[0].moment.number

    def open(self, episode: Episode) -> None:
        self._bench.seek(self.cursor_of(episode))
        self._stepper.open_frame(episode.fault.kind)

    def open_now(self) -> None:
        """The present frame. While the scene plays, a fault that is drawn is more likely what is meant."""
        if self._bench.paused or not self._open_drawn():
            self._stepper.open_frame()

    def _open_drawn(self, kind: str = "") -> bool:
        session, kind = self._bench.session, kind or (drawn.kind if (drawn := self._bench.fault_drawn) else "")
        for cursor in range(session.cursor, -1, -1) if kind else ():
            lanes = session.entries[cursor].moment.lanes
            if any(fault.kind == kind for lane in lanes if lane.frame for fault in lane.frame.faults):
                self._bench.seek(cursor)
                self._stepper.open_frame(kind)
                return True
        return False

    def go_to_next(self) -> None:
        if pins := self._prober.pins:
            self._show_pin((self._pin + 1) % len(pins))
        else:
            self._bench.go_to_next_fault()

    def _show_pin(self, place: int) -> None:
        bench, fault = self._bench, self._prober.pins[place].example.fault
        bench.paused, self._pin = True, place
        for camera in bench.cameras[:1]:
            bench.orbit = camera.showing(fault.position, *camera.stage.middle, bench.orbit)
        bench.say(f"Pin {place + 1}. {fault.happened}" + " Click it to step through it." * (fault.kind not in LEAKS))

    def open_pin(self, place: int) -> None:
        self._show_pin(place)
        if (pin := self._prober.pins[place]).kind not in LEAKS:
            self._stepper.open(partial(self._prober.explained, pin, f"pin {place + 1}"))

    def click(self, x: float, y: float, on_body: bool) -> bool:
        """In the scene. Returns whether there was a pin, or beside the body a fault."""
        for camera, drawing in zip(self._bench.cameras, self._bench.drawings, strict=False):
            places = (camera.project(pin.example.fault.position) for pin in self._prober.pins)
            away, nearest = min(((math.dist(at, (x, y)), n) for n, at in enumerate(places)), default=(math.inf, 0))
            if away <= _PIN_POINTS:
                self.open_pin(nearest)
                return True
            for drawn in () if on_body else reversed(drawing.faults):
                if camera.on_screen(drawn.bounds).grown(_LABEL_POINTS).holds(x, y) and self._open_drawn(drawn.kind):
                    return True
        return False

    def draw(self) -> None:
        """The latest episode comes first, and the pins of a probed level after them all."""
        rows = [(each.text, each.fault.kind, partial(self.open, each)) for each in reversed(self.episodes)]
        pins = enumerate(self._prober.pins)
        rows += [(f"pin {n + 1}: {pin.example.fault.label}", pin.kind, partial(self.open_pin, n)) for n, pin in pins]
        if not rows:
            return
        imgui.begin_child("findings", (0, min(len(rows), _ROWS + 0.5) * imgui.get_text_line_height_with_spacing()))
        clipper = imgui.ListClipper()
        clipper.begin(len(rows))
        while clipper.step():
            for number in range(clipper.display_start, clipper.display_end):
                text, kind, go = rows[number]
                imgui.push_style_color(imgui.Col_.text, KIND_OF[kind].color)
                is_clicked, _ = imgui.selectable(f"{theme.plain(text)}##{number}", False)
                imgui.pop_style_color()
                if is_clicked:
                    with self._bench.forgiving():
                        go()
        imgui.end_child()
