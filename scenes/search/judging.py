"""Judges a whole trace in format 1. The moves that need the referee are shared out among the cores."""

import copy
import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ..formats.trace import Logged
from ..referee import Allow, Fault
from ..referee.history.streaks import History
from ..referee.rect_moves import Outcome
from ..referee.trace_judge import Suspect, TraceJudge, fault_in
from .crew import Crew

_BLOCK, _BATCH = 2000, 25  # moves that are read ahead, and suspects to a job
_WORTH_HELP = 250  # suspects in a block. Fewer take no longer than reading it does
_MOST_HELPERS = 3  # more would only wait for the reading

_Block = list[tuple[int, Outcome | Suspect]]


def outcomes_of(moves: Iterable[Logged], allow: Allow) -> Iterator[tuple[int, Outcome]]:
    """Each with its line."""
    judge = TraceJudge(allow)
    if judge.looks_back:
        history: History = ()
        for line, asked, to in moves:
            outcome, history = judge.following(history, asked, to)
            yield line, outcome
        return
    screened = ((line, judge.screened(asked, to)) for line, asked, to in moves)
    with Crew(allow) as crew:
        earlier: Iterable[tuple[int, Outcome]] = ()
        while block := list(itertools.islice(screened, _BLOCK)):
            suspects = list(dict.fromkeys(move for _, move in block if isinstance(move, Suspect)))
            if len(suspects) >= _WORTH_HELP and len(block) == _BLOCK:
                crew.start(_MOST_HELPERS, partial(copy.copy, allow))
            jobs = [partial(_faults, suspects[first : first + _BATCH]) for first in range(0, len(suspects), _BATCH)]
            # The helpers have this block to go on with while the last is finished, and the next is read.
            latest = _settled(block, suspects, crew.results(jobs, patient=False))
            yield from earlier
            earlier = latest
        yield from earlier


def _faults(suspects: Sequence[Suspect], allow: Allow) -> list[Fault | None]:
    return [fault_in(suspect, allow) for suspect in suspects]


def _settled(
    block: _Block, suspects: Sequence[Suspect], verdicts: Iterable[list[Fault | None]]
) -> Iterator[tuple[int, Outcome]]:
    faults = dict(zip(suspects, itertools.chain.from_iterable(verdicts), strict=True))
    for line, move in block:
        yield line, Outcome(*move, faults[move]) if isinstance(move, Suspect) else move
