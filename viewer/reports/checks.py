"""The reports of `check` and `judge`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hitbench.scenes.playback.options import Options
from hitbench.scenes.referee import KINDS
from hitbench.scenes.referee.rect_moves import Outcome
from hitbench.scenes.search.case_files import write_case, write_pairs
from hitbench.scenes.search.checking import Checked
from hitbench.scenes.search.queries import HAPPENED, Asked, fields_of
from hitbench.scenes.search.single_moves import outcome_of, sighting_of
from hitbench.scenes.search.stock import Fit

from .diagram import diagram_of
from .pages import command_line
from .report import Report, Section, counted


def of_check(checked: Checked, fit: Fit, function: str, options: Mapping[str, str], out: Path) -> Report:
    """`function` is empty for a command. `options` are those of `assert_sound`."""
    unit = "units" if fit.is_3d or fit.pixel != 1 else "px"
    sections, faults = [], {}
    for kind, finding in checked.findings.items():
        example, fault = finding.example, finding.example.fault
        case = write_case(out, example, function, options)
        live = Options({}, [function], rect=options["rect_type"] or None, form=options["form"] or None)
        watch = [str(case.scene), *live.arguments(Path())] if function else [str(case.trace)]
        where = "; ".join(finding.where[:4]) + (f"; and {len(finding.where) - 4} more" if finding.where[4:] else "")
        sections.append(
            Section(
                kind,
                f"{counted(finding.count, 'move')}, from {round(finding.from_speed, 3):g} {unit} a frame",
                [fault.explained, f"Found in: {where}."],
                [
                    ("Watch it", command_line(["hitbench", "view", *watch])),
                    ("Test it", command_line(["pytest", str(case.test)])),
                    ("Or paste this into your tests", case.test_text),
                ],
                fault.detail,
                diagram_of(example),
            )
        )
        faults[kind] = {
            "count": finding.count, "from_speed": finding.from_speed, "size": fault.size, "situations": finding.where,
            "example": outcome_of(example).line(), "case": case.scene, "trace": case.trace, "test": case.test,
            "detail": fault.detail,
        }  # fmt: skip
    intro = [
        f"{counted(checked.moves, 'move')} in {checked.situations} situations, with a {fit.size[0]:g} × "
        f"{fit.size[1]:g} body at up to {fit.max_speed:g} {unit} a frame.",
        *_skipped(checked.skipped, "move"),
        *filter(None, [checked.hint, options.get("allow") and f"Allowed: {options['allow']}."]),
    ]
    data = {"moves": checked.moves, "skipped": checked.skipped, "faults": faults}
    return Report(function or options["command"], intro, sections, data, out / "check.html")


def of_query(asked: Asked, name: str, query: str, out: Path) -> Report:
    paths, sections, faults = write_pairs(out, query, asked.wrong), [], {}
    for kind, happened in HAPPENED.items():
        found = [(wrong, path) for wrong, path in zip(asked.wrong, paths, strict=True) if wrong.kind == kind]
        if not found:
            continue
        families, firsts = Counter(wrong.family for wrong, _ in found), {w.family: path for w, path in found[::-1]}
        blocks = [
            (f"{family.capitalize()} ({count})", command_line(["hitbench", "view", str(firsts[family])]))
            for family, count in families.most_common()
        ]
        first = found[0][0]
        sections.append(Section(kind, counted(len(found), "pair"), [happened], blocks, detail=first.detail))
        faults[kind] = {
            "count": len(found), "situations": list(families), "detail": first.detail, "case": found[0][1],
            "example": {"query": query, "a": fields_of(first.a), "b": fields_of(first.b)},
            "cases": [path for _, path in found],
        }  # fmt: skip
    intro = [
        f"{counted(asked.pairs, 'pair')} for {query}. For {asked.borderline:,} that touch or all but touch, "
        "either answer passes.",
        *_skipped(asked.skipped, "pair"),
    ]
    if asked.leaks:
        leaks = counted(asked.leaks, "segment")
        intro.append(f"Not counted as a fault: {leaks} through a shared edge missed both of the triangles.")
    data = {"pairs": asked.pairs, "borderline": asked.borderline, "skipped": asked.skipped, "leaks": asked.leaks}
    return Report(name, intro, sections, data | {"faults": faults}, out / "check.html")


def of_trace(outcomes: Iterable[tuple[int, Outcome]], trace: Path, allow: str, out: Path) -> Report:
    """The outcomes come with their lines. Only the faults are kept, and one whole move of each kind."""
    moves, faults, largest = 0, list[dict[str, Any]](), dict[str, tuple[float, int, int, Outcome]]()
    for moves, (line, outcome) in enumerate(outcomes, 1):
        if fault := outcome.fault:
            faults.append({"line": line, "kind": fault.kind, "size": fault.size})
            if fault.kind not in largest or fault.size > largest[fault.kind][0]:
                largest[fault.kind] = fault.size, line, moves, outcome
    sections = []
    for kind in (kind for kind in KINDS if kind in largest):
        _, line, frame, outcome = largest[kind]
        assert outcome.fault
        lines = [str(fault["line"]) for fault in faults if fault["kind"] == kind]
        watch = ["hitbench", "view", str(trace), "--frame", str(frame), *(["--allow", allow] if allow else [])]
        texts = [
            f"That is line {line}, the worst. {outcome.fault.explained}",
            f"Lines: {', '.join(lines[:12])}{f' and {len(lines) - 12:,} more' * (len(lines) > 12)}.",
        ]
        blocks = [("Watch it", command_line(watch))] * (str(trace) != "-")
        sections.append(
            Section(kind, counted(len(lines), "move"), texts, blocks, diagram=diagram_of(sighting_of(outcome)))
        )
    intro = [f"{counted(moves, 'move')}, {len(faults):,} with a fault."]
    return Report(str(trace), intro, sections, {"moves": moves, "faults": faults}, out / "judge.html")


def _skipped(count: int, noun: str) -> list[str]:
    return [f"Skipped: {counted(count, noun)}, in situations where it kept hanging or ending its process."] * bool(
        count
    )
