"""A listing in words: what stands at the end of each line, and which steps are shown where not all fit."""

from typing import Any

from ..tracing.steps import RETURNED, Listing, Query, Step
from ..tracing.values import Record, text_of
from .explanation import Explanation
from .stills import Stills


def values_of(step: Step) -> dict[str, str]:
    """What it set, and the answers of its queries."""
    answers = {f"{query.name}()": _answer(query) for query in step.queries if query.has_answer}
    return {name: text_of(value) for name, value in step.values.items()} | answers


def note_of(step: Step) -> str:
    """For the end of its line."""
    answered = [query.answer for query in step.queries if query.has_answer]
    told = [f"{query.name}: {_answer(query)}" for query in step.queries[-1:] if query.has_answer]
    if step.branch is not None:
        told = [*told * (answered[-1:] != [step.branch]), "yes" if step.branch else "no"]
    for name, value in step.values.items():
        text = "it" if isinstance(value, Record) and any(value == answer for answer in answered) else text_of(value)
        told.append(f"returns {text}" if name == RETURNED else f"{name} = {text}")
    return ";  ".join(told)


def notes_at(listing: Listing, index: int) -> dict[int, str]:
    """By line of a step's file: the latest note of each that has run in its function, or in one that called it."""
    now, calls = listing.steps[index], listing.calls_at(index)
    ran = (step for step in listing.steps[: index + 1] if step.call in calls and step.file == now.file)
    return {step.statement.last: note_of(step) for step in ran}


def printed_by(listing: Listing, index: int) -> str:
    return "".join(step.printed for step in listing.steps[: index + 1]).rstrip()


def chosen_steps(explanation: Explanation, stills: Stills, most: int) -> list[int]:
    """The guilty one and the last, then those nearest the method's own function, tests and moves before others."""
    steps = explanation.listing.steps

    def rank(index: int) -> tuple[Any, ...]:
        return index not in (explanation.guilty, len(steps) - 1), steps[index].depth, not stills.is_notable(index)

    return sorted(sorted(range(len(steps)), key=rank)[:most])


def _answer(query: Query) -> str:
    match query.answer:
        case None:
            return "nothing"
        case Record(type="Overlap", separation=found):
            return f"a solid, {text_of(-found.gap)} deep along {text_of(found.normal)}"
        case Record(type="CastHit" | "Hit" | "Impact", time=time, normal=normal):
            return f"a hit at time {text_of(time)} with normal {text_of(normal)}"
    return text_of(query.answer)
