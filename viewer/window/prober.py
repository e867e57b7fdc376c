"""Probes the scene in the background, a few milliseconds at a time."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hitbench.scenes import BodyPreset, Drawing, Preset
from hitbench.scenes.explain.explanation import Explanation
from hitbench.scenes.playback.events import Open
from hitbench.scenes.presets.files.level import LevelPreset
from hitbench.scenes.presets.files.scene import FilePreset
from hitbench.scenes.search.probing.level_probe import LevelProbe
from hitbench.scenes.search.probing.probe import Aim, Probe, aims_for
from hitbench.scenes.search.probing.site import Site
from hitbench.scenes.search.trial import Finding

from .bench import Bench

_SLICES = {False: 0.002, True: 0.012}  # seconds in each picture: unasked, and with the map open


class _Question(NamedTuple):
    """All that the answer depends on."""

    preset: Preset[Any]
    settings: dict[str, Any]
    is_whole: bool
    reloads: int


class Prober:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.shows_map = False
        self.probe: Probe | None = None
        self.done = 1.0
        self._of_level: LevelProbe | None = None
        self._steps: Iterator[float] = iter(())
        self._overrun = 0.0
        self._asked: _Question | None = None
        self._opened: dict[str, Any] | None = None
        """The source of the trial that a click on the map has opened. The map stays that of the scene it came from."""

    def work(self) -> None:
        """Unasked, only the present direction is probed, for the marks on the speed slider."""
        bench = self.bench
        ignored = ("speed", "direction", "camera") if self.shows_map else ("speed",)
        settings = {name: value for name, value in bench.now.settings.items() if name not in ignored}
        question = _Question(bench.now.preset, settings, self.shows_map, bench.reloads)
        if question != self._asked and not (self.shows_map and self._is_in_a_trial):
            self._asked = question
            self._begin()
        # A step that overran its slice is paid for by the next pictures.
        deadline = time.perf_counter() + _SLICES[self.shows_map] - self._overrun
        while self.done < 1 and time.perf_counter() < deadline:
            self.done = next(self._steps, 1.0)
        self._overrun = max(0.0, time.perf_counter() - deadline)

    def _begin(self) -> None:
        preset, settings = self.bench.now.preset, self.bench.now.settings
        self.probe, self._of_level, self._opened, self.done = None, None, None, 1.0
        if isinstance(preset, LevelPreset) and self.shows_map:
            self._of_level = LevelProbe(Site.of(preset, settings), preset.solids(settings).level)
            self._steps, self.done = self._of_level.steps(), 0.0
        elif isinstance(preset, BodyPreset) and (self.shows_map or preset.is_quick_to_probe(settings)):
            own = Aim(settings.direction, settings.heading)
            self.probe = Probe(Site.of(preset, settings), aims_for(own, flat=True) if self.shows_map else [own])
            self._steps, self.done = self.probe.steps(), 0.0

    @property
    def _is_in_a_trial(self) -> bool:
        return self.bench.now.preset.source == self._opened

    @property
    def _is_in_the_level(self) -> bool:
        return self._asked is not None and self._asked.preset is self.bench.now.preset

    @property
    def pins(self) -> Sequence[Finding]:
        return self._of_level.found if self._of_level and self._is_in_the_level else ()

    def explained(self, pin: Finding, name: str) -> Explanation:
        """With the code as it is now."""
        now = self.bench.now
        site, title = Site.of(now.preset, now.settings), f"{now.preset.method_name(now.settings)}, {name}"
        return site.subject.explained(pin.example, title, site.world, now.preset.view(now.settings))

    def pinned(self, drawings: list[Drawing]) -> list[Drawing]:
        """In a level, what is found is pinned where it happens."""
        if not (self._of_level and self._is_in_the_level):
            return drawings
        first = replace(
            drawings[0],
            lines=list(drawings[0].lines),
            arrows=list(drawings[0].arrows),
            labels=list(drawings[0].labels),
            card=[],
        )
        self._of_level.draw_pins(first, self._of_level.found)
        first.heading(f"Probing, {self.done:.0%}" if self.done < 1 else "Places found")
        for kind, count in Counter(finding.kind for finding in self._of_level.ranked()).items():
            first.row(kind, str(count))
        return [first, *drawings[1:]]

    def go_to(self, way: Aim, speed: float) -> None:
        """A fault also needs its start offset, so the very trial is opened, as a scene of its own."""
        bench, probe, asked = self.bench, self.probe, self._asked
        assert probe and asked
        if found := probe.cells.get((way, speed)):
            kind = max(found)
            preset = FilePreset(f"{kind} at {speed:.4g}", probe.site.subject.as_file(found[kind].trial))
            self._opened, bench.paused = preset.source, False
            bench.do(Open(preset.source, {"method": asked.settings["method"]}))
        elif self._is_in_a_trial:
            bench.do(Open(asked.preset.source, asked.settings | {"speed": speed, "direction": way.direction}))
        else:
            bench.set("speed", speed)
            bench.set("direction", way.direction)
            bench.restart()
