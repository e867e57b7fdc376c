"""The command that searches for faults."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from .shared import (
    OUT,
    Allow,
    Code,
    Direction,
    Heading,
    Json,
    Methods,
    Out,
    Rates,
    Scene,
    Speed,
    Values,
    answering,
    progress,
    warn,
)

if TYPE_CHECKING:
    from hitbench.scenes.probing.shrink import Case

    from ..probe_report import Finding

__all__: list[str] = []

_Fastest = Annotated[str | None, Option("--max-speed", metavar="N", help="[default: 64 body sizes a frame]")]


def probe(
    scene: Scene, method: Methods = None, speed: Speed = None, direction: Direction = None, heading: Heading = None,
    fps: Rates = None, values: Values = None, allow: Allow = None, code: Code = None, fastest: _Fastest = None,
    seed: Annotated[int, Option("--seed", metavar="N")] = 0, out: Out = OUT, json: Json = False,
) -> None:  # fmt: skip
    """Find the speed at which each kind of fault begins, and a small scene that shows it."""
    from hitbench.scenes import InputError, Parameter
    from hitbench.scenes.options import Options
    from hitbench.scenes.probing.search import Aim, Probe, aims_for
    from hitbench.scenes.probing.shrink import shrink
    from hitbench.scenes.probing.trial import Subject

    from ..probe_report import fault_map, write_probe_report

    with answering() as answer:
        options = Options.of(method, speed, direction, heading, fps, values, allow, code)
        if len(options.variants) > 1:
            raise InputError("probe takes one --method and one --fps")
        limit = None if fastest is None else Parameter("max-speed", 1.0, limits=(1e-6, 1e9)).check(fastest)
        moment = options.open(scene).at(0)
        preset, settings = moment.preset, moment.settings
        subject, name = Subject.of(preset, settings), preset.method_name(settings)
        stem = re.sub(r"[^\w.]+", "-", f"{Path(preset.name).stem}-{name}")[-120:]

        search = Probe(
            subject, aims_for(Aim(settings.direction, settings.heading), preset.view(settings).flat), seed, limit
        )
        _work_through(search.steps())
        findings, faults = [], dict[str, Any]()
        for kind, onset in sorted(search.onsets.items(), key=lambda item: item[1].speed):
            title = f"{kind} at every speed tried" if onset.at_any_speed else f"{kind} from speed {onset.speed:,.4g}"
            findings.append(_finding(title, shrink(subject, onset.sighting), path := out / f"{stem}-{kind}.toml", name))
            faults[kind] = {"from_speed": onset.speed, "at_any_speed": onset.at_any_speed, "case": str(path)}
        report = out / f"{stem}.html"
        write_probe_report(report, f"Probe of {preset.name} with {name}", search.coverage, fault_map(search), findings)

        if json:
            answer({"faults": faults, "covered": search.coverage, "report": str(report)})
            return
        for finding in findings:
            answer(f"{finding.title}\n  {finding.case.fault.sentence}\n  {finding.command}")
        answer(f"{'' if findings else 'No fault found, which is no proof. '}Covered {search.coverage}\nSee {report}")


def _work_through(steps: Iterator[float]) -> None:
    for percent in progress("Probing")(range(1, 101)):
        any(done >= percent / 100 for done in steps)


def _finding(title: str, case: Case, path: Path, method: str) -> Finding:
    """Saves the case, and draws it if there is OpenGL."""
    from hitbench.scenes import InputError
    from hitbench.scenes.files import write_whole
    from hitbench.scenes.options import Options
    from hitbench.scenes.scene_file import scene_text

    from ..capture import picture
    from ..pages import command_line
    from ..probe_report import Finding

    write_whole(path, f"# {title}. {case.fault.happened}\n{scene_text(case.file)}".encode())
    try:
        image = picture(Options.of(method).open(str(path)).at(case.frame), (960, 540))
    except InputError as error:
        warn(f"the report has no picture of it: {error}")
        image = None
    return Finding(
        title,
        case,
        command_line(["hitbench", "view", str(path), "--method", method, "--frame", str(case.frame)]),
        image,
    )
