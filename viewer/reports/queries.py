"""The report of `check --query`."""

from collections import Counter
from pathlib import Path

from hitbench.scenes.model.blame import blame_as_json
from hitbench.scenes.movers.query_forms import QUERY_FORMS
from hitbench.scenes.search.queries.asking import Asked, Wrong, question_of
from hitbench.scenes.search.queries.case_files import write_cases
from hitbench.scenes.search.queries.cases import arguments_of
from hitbench.scenes.search.queries.judging import text_of

from .pages import command_line
from .report import Report, Section, counted

_HAPPENED = {
    "false-hit": "It said yes to shapes that are apart.",
    "miss": "It said no to shapes that meet.",
    "wrong-contact": "It saw the hit, and gave a wrong time, normal or depth.",
    "leak": "A segment through the very edge that two triangles share missed both, with nothing to round.",
    "hang": "It gave no answer in time.",
    "crash": "It raised an error, or gave an answer that cannot be read.",
}
_OF_CROWDS = {"false-hit": "It gave a pair that does not meet.", "miss": "It left out a pair that meets."}
_LONGEST_EXAMPLE = 400


def of_query(asked: Asked, name: str, query: str, out: Path) -> Report:
    paths, sections, faults = write_cases(out, query, asked.wrong), [], {}
    noun = "crowd" if query.endswith("-pairs") else "pair"
    for kind in _HAPPENED:
        found = [(wrong, path) for wrong, path in zip(asked.wrong, paths, strict=True) if wrong.kind == kind]
        if not found:
            continue
        families, firsts = Counter(wrong.family for wrong, _ in found), {w.family: path for w, path in found[::-1]}
        commands = [
            (f"{family.capitalize()} ({count})", command_line(["hitbench", "view", str(firsts[family])]))
            for family, count in families.most_common()
        ]
        first, blame = found[0][0], asked.blames.get(kind)
        texts, is_failure = _texts(query, [wrong for wrong, _ in found]), kind in ("hang", "crash")
        detail = first.verdict.told
        sections.append(
            Section(
                kind,
                counted(len(found), noun),
                texts + [detail] * (not is_failure),
                commands,
                detail * is_failure,
                blame=blame,
            )
        )
        faults[kind] = {
            "count": len(found), "situations": list(families), "detail": detail, "case": found[0][1],
            "example": question_of(query, first.case), "cases": [path for _, path in found],
            "blame": blame_as_json(blame),
        }  # fmt: skip
    data = {name: getattr(asked, name) for name in ("pairs", "borderline", "measured", "skipped", "leaks")}
    traits = {name: count for name, count in (("leak", asked.leaks), ("repeats", asked.repeats)) if count}
    return Report(
        name, _intro(asked, query, noun), sections, data | {"traits": traits, "faults": faults}, out / "check.html"
    )


def _texts(query: str, wrong: list[Wrong]) -> list[str]:
    happened = (_HAPPENED | _OF_CROWDS if query.endswith("-pairs") else _HAPPENED)[wrong[0].kind]
    if all(each.verdict.is_reversed for each in wrong):
        happened += " Each of these pushes is the right one, reversed."
    names, values = QUERY_FORMS[query].split(", "), arguments_of(wrong[0].case)
    example = ", ".join(f"{name} = {text_of(value)}" for name, value in zip(names, values, strict=True))
    return [happened, *[f"For example: {example}."] * (len(example) <= _LONGEST_EXAMPLE)]


def _intro(asked: Asked, query: str, noun: str) -> list[str]:
    lines = [f"{counted(asked.pairs, noun)} for {query}."]
    if noun == "pair":
        lines[0] += f" For {asked.borderline:,} that touch or all but touch, either answer passes."
        judged = f"The contact of {counted(asked.measured, 'hit')} was judged too."
        lines.append(judged if asked.measured else "Only yes or no was judged: it gave no time or push for a hit.")
    if asked.skipped:
        lines.append(f"Skipped: {counted(asked.skipped, noun)}, where it kept hanging or ending its process.")
    if asked.leaks and all(wrong.kind != "leak" for wrong in asked.wrong):
        leaks = counted(asked.leaks, "segment")
        lines.append(f"Trait: {leaks} through a slanted shared edge missed both triangles, which rounding can cause.")
    if asked.repeats:
        lines.append(f"Trait: in {counted(asked.repeats, noun)}, it listed a pair more than once.")
    return lines
