"""Runs a probe to its end, and publishes it: case files, pictures, a report and a summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from hitbench.scenes import Drawing, InputError
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.formats.scene_file import scene_text
from hitbench.scenes.playback.events import Set
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets.files.level import LevelPreset
from hitbench.scenes.search.level_search import TRIALS, LevelProbe
from hitbench.scenes.search.probe import Aim, Probe, aims_for
from hitbench.scenes.search.shrink import Case, shrink
from hitbench.scenes.search.trial import Subject

from ..render.capture import Size, picture
from .pages import command_line, figure
from .probe_report import Finding, fault_map, write_probe_report

_MOST_CASES, _MOST_PICTURES, _MOST_LINES = 200, 12, 12


@dataclass(frozen=True)
class Request:
    scene: str
    options: Options
    out: Path
    track: Callable[[Sequence[int]], Iterable[int]]
    warn: Callable[[str], None]
    seed: int = 0
    fastest: float | None = None
    trials: int | None = None


class Result(NamedTuple):
    facts: dict[str, Any]
    text: str


def probe_scene(request: Request) -> Result:
    if len(request.options.variants) > 1:
        raise InputError("probe takes one --method and one --fps")
    moment = request.options.open(request.scene).at(0)
    publisher, subject = _Publisher(request, moment), Subject.of(moment.preset, moment.settings)
    if isinstance(moment.preset, LevelPreset):
        level = moment.preset.solids(moment.settings).level
        if not subject.is_free(subject.scene.position):
            request.warn("the body does not fit where it starts. Check --body-size, which is in the level's own units")
        return _of_level(
            publisher, LevelProbe(subject, level, request.seed, request.fastest, request.trials or TRIALS), moment
        )
    own = Aim(moment.settings.direction, moment.settings.heading)
    return _of_scene(
        publisher,
        Probe(subject, aims_for(own, moment.preset.view(moment.settings).flat), request.seed, request.fastest),
    )


def _of_scene(publisher: _Publisher, probe: Probe) -> Result:
    publisher.work_through(probe.steps())
    faults = {}
    for kind, onset in sorted(probe.onsets.items(), key=lambda item: item[1].speed):
        title = f"{kind} at every speed tried" if onset.at_any_speed else f"{kind} from speed {onset.speed:,.4g}"
        case = shrink(probe.subject, onset.sighting)
        path = publisher.add(kind, title, (case.fault or onset.sighting.fault).sentence, case)
        faults[kind] = {"from_speed": onset.speed, "at_any_speed": onset.at_any_speed, "case": path}
    return publisher.result({"faults": faults}, probe.coverage, fault_map(probe))


def _of_level(publisher: _Publisher, probe: LevelProbe, moment: Moment) -> Result:
    publisher.work_through(probe.steps())
    facts: dict[str, Any] = {"faults": {}, "leaks": []}
    for number, pin in enumerate(probe.ranked(), 1):
        position = probe.level.to_level(pin.place)
        speed = f", seen from speed {pin.speed:,.4g} a second ({pin.speed / probe.subject.fps:.3g} a frame)"
        title, path = f"{number}. {pin.kind} at {probe.told(pin.place)}{'' if pin.is_leak else speed}", None
        if number <= _MOST_CASES:
            sentence = f"{probe.move_of(pin)} {pin.sentence}".strip()
            path = publisher.add(f"{number}-{pin.kind}", title, sentence, probe.case_of(pin))
        place = {"position": position, "case": path}
        if pin.is_leak:
            facts["leaks"].append({"kind": pin.kind, **place})
        else:
            fault = facts["faults"].setdefault(
                pin.kind, {"from_speed": pin.speed, "case": path, "count": 0, "places": []}
            )
            fault["count"] += pin.count
            fault["places"].append(place | {"from_speed": pin.speed, "count": pin.count})

    whole = moment.after(Set("camera", "whole"), lambda _: moment.preset)
    [drawing] = whole.drawings()
    probe.draw_pins(drawing)
    image = publisher.picture(lambda: whole, (1400, 800), [drawing])
    overview = f"<section><h2>Where</h2><div class=row>{figure(image, 'The level')}</div></section>" if image else ""
    more = f" Only the first {_MOST_CASES} of {len(probe.pins):,} places have a case." * (len(probe.pins) > _MOST_CASES)
    return publisher.result(facts, probe.coverage + more, overview)


class _Publisher:
    def __init__(self, request: Request, moment: Moment) -> None:
        self._request, self._method = request, moment.preset.method_name(moment.settings)
        self._title = f"Probe of {moment.preset.name} with {self._method}"
        self._stem = re.sub(r"[^\w.]+", "-", f"{Path(moment.preset.name).stem}-{Path(self._method).name}")[-80:]
        self._findings: list[Finding] = []
        self._can_draw = True

    def work_through(self, steps: Iterator[float]) -> None:
        for percent in self._request.track(range(1, 101)):
            any(done >= percent / 100 for done in steps)

    def add(self, name: str, title: str, sentence: str, case: Case) -> str:
        """Saves the case, and returns its path."""
        path = self._request.out / f"{self._stem}-{name}.toml"
        write_whole(path, f"# {title}\n{scene_text(case.file)}".encode())
        options = Options({}, [self._method] if case.fault else [], rect=self._request.options.rect)
        shown = len(self._findings) < _MOST_PICTURES
        image = self.picture(lambda: options.open(str(path)).at(case.frame), (960, 540)) if shown else None
        command = command_line(["hitbench", "view", str(path), *options.arguments(Path()), "--frame", str(case.frame)])
        self._findings.append(Finding(title, sentence, case.fault.detail if case.fault else "", command, image))
        return str(path)

    def picture(
        self, moment: Callable[[], Moment], size: Size, drawings: list[Drawing] | None = None
    ) -> Image.Image | None:
        try:
            return picture(moment(), size, drawings) if self._can_draw else None
        except InputError as error:
            self._can_draw = False
            self._request.warn(f"the report has no pictures: {error}")
            return None

    def result(self, facts: dict[str, Any], coverage: str, overview: str) -> Result:
        report, findings = self._request.out / f"{self._stem}.html", self._findings
        write_probe_report(report, self._title, coverage, overview, findings)
        lines = [f"{finding.title}\n  {finding.sentence}\n  {finding.command}" for finding in findings[:_MOST_LINES]]
        if len(findings) > _MOST_LINES:
            lines.append(f"The report has {len(findings) - _MOST_LINES} more.")
        lines += [f"{'' if findings else 'No fault found, which is no proof. '}Covered {coverage}", f"See {report}"]
        return Result(facts | {"covered": coverage, "report": str(report)}, "\n".join(lines))
