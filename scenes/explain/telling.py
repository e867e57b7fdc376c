"""A listing in words: what stands at the end of each line, and which steps are shown where not all fit."""

from typing import Any

from ..tracing.steps import RETURNED, YIELDED, Listing, Step
from ..tracing.values import text_of
from .stills import Stills


def values_of(step: Step) -> dict[str, str]:
    """What it set, and the answers of its queries."""
    answers = {f"{query.name}()": text_of(query.answer) for query in step.queries if query.has_answer}
    return {name: text_of(value) for name, value in step.values.items()} | answers


def note_of(step: Step) -> str:
    """For the end of its line. What a helper did to an object's private fields is left to that helper's lines."""
    answers = [query.answer for query in step.queries[-1:] if query.has_answer]
    told = [] if step.branch is None else ["yes" if step.branch else "no"]
    told += ["raises"] * step.raises
    if answers and answers != [step.branch] and answers[0] not in step.values.values():
        told.append(f"{step.queries[-1].name}() gives {text_of(answers[0])}")
    for name, value in step.values.items():
        if "._" not in name or name in step.statement.targets:
            told.append(f"{name}s {text_of(value)}" if name in (RETURNED, YIELDED) else f"{name} = {text_of(value)}")
    return ";  ".join(told)


def notes_at(listing: Listing, index: int) -> dict[int, str]:
    """By line of a step's file: the latest note of each that has run in its function, or in one that called it."""
    now, calls = listing.steps[index], listing.calls_at(index)
    ran = (step for step in listing.steps[: index + 1] if step.call in calls and step.file == now.file)
    return {step.statement.last: note_of(step) for step in ran}


def printed_by(listing: Listing, index: int) -> str:
    return "".join(step.printed for step in listing.steps[: index + 1]).rstrip()


def chosen_steps(stills: Stills, most: int) -> list[int]:
    """The guilty one and the last, then those nearest the method's own function, tests and moves before others."""
    explanation, steps = stills.explanation, stills.explanation.listing.steps

    def rank(index: int) -> tuple[Any, ...]:
        return index not in (explanation.guilty, len(steps) - 1), steps[index].depth, not stills.is_notable(index)

    return sorted(sorted(range(len(steps)), key=rank)[:most])
