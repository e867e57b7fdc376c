"""Runs a probe to its end, and publishes it: case files, pictures, a report and a summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from hitbench.scenes import Drawing, InputError
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.formats.scene_file import SceneFile, scene_text
from hitbench.scenes.model.blame import blame_as_json
from hitbench.scenes.playback.events import Set
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets.files.level import LevelPreset
from hitbench.scenes.referee.faults import LEAKS
from hitbench.scenes.search.probing.level_probe import TRIALS, LevelProbe
from hitbench.scenes.search.probing.probe import Aim, Probe, aims_for
from hitbench.scenes.search.probing.site import Site
from hitbench.scenes.search.trial import Finding

from ..render.capture import Size, picture
from .diagram import diagram_of
from .pages import command_line
from .report import Report, Section

_MOST_CASES, _MOST_PICTURES = 200, 12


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


def of_probe(request: Request) -> Report:
    if len(request.options.variants) > 1:
        raise InputError("probe takes one --method and one --fps")
    script = request.options.open(request.scene)
    request.warn(script.warning)
    moment = script.at(0)
    preset, settings, site = moment.preset, moment.settings, Site.of(moment.preset, moment.settings)
    publisher = _Publisher(request, preset.name, site)
    if isinstance(preset, LevelPreset):
        if not site.is_free(site.scene.position):
            request.warn("the body does not fit where it starts. Check --body-size, which is in the level's own units")
        probe = LevelProbe(site, preset.solids(settings).level, request.seed, request.fastest, request.trials or TRIALS)
        # The first picture loads OpenGL, which is best done while the helpers are busy.
        with probe.crew(preset, settings) as crew:
            publisher.work_through(probe.steps(crew, lambda: publisher.picture(lambda: moment, (64, 64))))
        return _of_level(publisher, probe, moment)
    aims = aims_for(Aim(settings.direction, settings.heading), preset.view(settings).flat)
    return _of_scene(publisher, Probe(site, aims, request.seed, request.fastest))


def _of_scene(publisher: _Publisher, probe: Probe) -> Report:
    publisher.work_through(probe.steps())
    faults: dict[str, dict[str, Any]] = {}
    for finding in probe.ranked():
        always = probe.at_any_speed(finding)
        headline = "at every speed tried" if always else f"from speed {finding.from_speed:,.4g}"
        path = publisher.add(finding.kind, headline, finding)
        faults[finding.kind] = {"from_speed": finding.from_speed, "at_any_speed": always, "case": path}
        faults[finding.kind]["blame"] = blame_as_json(finding.blame)
    return publisher.report({"faults": faults}, probe.coverage)._replace(probe=probe)


def _of_level(publisher: _Publisher, probe: LevelProbe, moment: Moment) -> Report:
    facts: dict[str, Any] = {"faults": {}, "leaks": []}
    findings = probe.ranked()
    for number, finding in enumerate(findings, 1):
        kind, speed, where = finding.kind, finding.from_speed, finding.example.fault.position
        headline, story, path = f"pin {number} at {probe.told(where)}", "", None
        if kind not in LEAKS:
            headline += f", seen from speed {speed:,.4g} a second ({speed / probe.site.fps:.3g} a frame)"
            story = probe.move_of(finding.example)
        if number <= _MOST_CASES:
            path = publisher.add(f"{number}-{kind}", headline, finding, story)
        place = {"position": probe.level.to_level(where), "case": path}
        if kind in LEAKS:
            facts["leaks"].append({"kind": kind, **place})
        else:
            blame = blame_as_json(finding.blame)
            first: dict[str, Any] = {"from_speed": speed, "case": path, "blame": blame, "count": 0, "places": []}
            fault = facts["faults"].setdefault(kind, first)
            fault["count"] += finding.count
            fault["places"].append(place | {"from_speed": speed, "count": finding.count, "blame": blame})
    whole = moment.after(Set("camera", "whole"), lambda _: moment.preset)
    [drawing] = whole.drawings()
    probe.draw_pins(drawing)
    more = f" Only the first {_MOST_CASES} of {len(findings):,} places have a case." * (len(findings) > _MOST_CASES)
    report = publisher.report(facts, probe.coverage + more)
    return report._replace(level=publisher.picture(lambda: whole, (1400, 800), [drawing]))


class _Publisher:
    def __init__(self, request: Request, name: str, site: Site) -> None:
        self._request, self._site, self._method = request, site, site.subject.mover.name
        self._title = f"Probe of {name} with {self._method}"
        self._stem = re.sub(r"[^\w.]+", "-", f"{Path(name).stem}-{Path(self._method).name}")[-80:]
        self._sections: list[Section] = []
        self._can_draw = True

    def work_through(self, steps: Iterator[float]) -> None:
        for percent in self._request.track(range(1, 101)):
            any(done >= percent / 100 for done in steps)

    def add(self, name: str, headline: str, finding: Finding, story: str = "") -> str:
        """Saves the smallest scene that shows a finding, and returns its path."""
        path, given = self._request.out / f"{self._stem}-{name}.toml", self._request.options
        if finding.kind in LEAKS:
            case, options = finding.example, Options({})
            file = SceneFile(case.trial.scene, fps=case.trial.fps)
        else:
            case = self._site.shrunk(finding.example)
            options = Options({}, [self._method], rect=given.rect, form=given.form)
            file = self._site.subject.as_file(case.trial)
        write_whole(path, f"# {finding.kind} {headline}\n{scene_text(file)}".encode())
        shown = len(self._sections) < _MOST_PICTURES
        image = self.picture(lambda: options.open(str(path)).at(case.frame), (960, 540)) if shown else None
        words = [str(path), *options.arguments(Path()), "--frame", str(case.frame)]
        texts = [finding.example.fault.happened, story] if story else [case.fault.happened]
        commands, diagram = [("Open it", command_line(["hitbench", "view", *words]))], None
        if finding.kind not in LEAKS:
            finding.blame, diagram = self._site.subject.blame(case), diagram_of(case, is_3d=True)
            commands += [("Step through it", command_line(["hitbench", "explain", *words]))] * bool(finding.blame)
        section = Section(finding.kind, headline, texts, commands, case.fault.traceback, diagram, image, finding.blame)
        self._sections.append(section)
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

    def report(self, facts: dict[str, Any], coverage: str) -> Report:
        page, data = self._request.out / f"{self._stem}.html", facts | {"covered": coverage}
        return Report(self._title, [coverage], self._sections, data, page, "No fault found, which is no proof.")
