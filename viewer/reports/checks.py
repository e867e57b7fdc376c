"""The reports of `check`."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from hitbench.scenes.model.blame import blame_as_json
from hitbench.scenes.movers.spec import CommandLine
from hitbench.scenes.playback.options import Options
from hitbench.scenes.referee.faults import NOTHING
from hitbench.scenes.search.check.case_files import write_case
from hitbench.scenes.search.check.checking import Checked
from hitbench.scenes.search.check.single_moves import outcome_of

from .diagram import diagram_of
from .pages import command_line
from .report import Report, Section, counted
from .traits import told_traits

_TOTALS = ("moves", "frames", "moves_skipped")


def of_check(checked: Checked, function: str, options: Mapping[str, Any], out: Path) -> Report:
    """`function` is empty for a command. `options` are those of `assert_sound`."""
    examinations, first = checked.examinations, checked.examinations[0]
    unit = "units" if first.fit.is_3d else "px"
    live = Options(
        {},
        [function or CommandLine(options["command"])],
        rect=options["rect_type"] or None,
        form=options["form"] or None,
    )
    sections, faults = [], {}
    for kind, finding in checked.findings.items():
        example, fault = finding.example, finding.example.fault
        case = write_case(out, finding, first.fit.is_3d, function, options)
        watch = [str(case.scene), *live.arguments(Path())]
        watch += ["--frame", str(example.frame)] * (example.trial.frames > 1)
        where = "; ".join(finding.where[:4]) + (f"; and {len(finding.where) - 4} more" if finding.where[4:] else "")
        commands = [
            ("Watch it", command_line(["hitbench", "view", *watch])),
            *[("Step through it", command_line(["hitbench", "explain", *watch]))] * bool(finding.blame),
            ("Test it", command_line(["pytest", str(case.test)])),
            ("Or paste this into your tests", case.test_text),
        ]
        singles = sum(name in first.situations for name in finding.where)
        counts = ((singles, "situation"), (len(finding.where) - singles, "course"))
        places = " and ".join(counted(count, noun) for count, noun in counts if count)
        headline = f"from {round(finding.from_speed, 3):g} {unit} a frame, in {places}"
        if finding.excuse == NOTHING:
            diagram = diagram_of(example, first.fit.is_3d)
            texts = [diagram.happened, f"Found in: {where}."]
            sections.append(Section(kind, headline, texts, commands, fault.traceback, diagram, blame=finding.blame))
        faults[kind] = {
            "count": finding.count, "episodes": len(finding.where), "from_speed": finding.from_speed,
            "size": fault.size, "situations": finding.where, "example": outcome_of(example.mark).line(),
            "case": case.scene, "frame": example.frame, "trace": case.trace, "test": case.test, "detail": fault.detail,
            "allow": str(finding.excuse) or None, "blame": blame_as_json(finding.blame),
        }  # fmt: skip
    if folded := [finding for finding in checked.findings.values() if finding.excuse != NOTHING]:
        flag = reduce(or_, (finding.excuse for finding in folded))
        headline = (
            f"its traits explain {'this' if len(folded) == 1 else 'these'}. If they are meant, say --allow {flag}"
        )
        sections.append(Section(", ".join(finding.kind for finding in folded), headline, [], []))

    moves, frames, skipped = (sum(getattr(each, name) for each in examinations) for name in _TOTALS)
    bodies = " and ".join("{:g} × {:g}".format(*each.fit.size) for each in examinations)
    intro = [
        f"{counted(moves, 'move')} in {len(first.situations)} situations and {counted(frames, 'frame')} of "
        f"{counted(len(first.courses), 'course')}, with {'bodies' if examinations[1:] else 'a body'} of {bodies}, "
        f"at up to {max(each.fit.max_speed for each in examinations):.4g} {unit} a frame.",
        *told_traits(first.traits, first.fit, unit),
        *_not_run(first.courses_skipped),
        *_skipped(skipped, "move"),
        *filter(None, [checked.hint, str(first.allow) and f"Allowed: {first.allow}."]),
    ]
    data = {"moves": moves, "frames": frames, "skipped": skipped, "courses": first.courses}
    data |= {"courses_skipped": first.courses_skipped, "traits": asdict(first.traits), "faults": faults}
    return Report(function or options["command"], intro, sections, data, out / "check.html")


def _not_run(courses: Mapping[str, str]) -> list[str]:
    by_need = {need: [name for name in courses if courses[name] == need] for need in courses.values()}
    return [f"Not run, for lack of {need}: {', '.join(names)}." for need, names in by_need.items()]


def _skipped(count: int, noun: str) -> list[str]:
    return [f"Skipped: {counted(count, noun)}, in situations where it kept hanging or ending its process."] * bool(
        count
    )
