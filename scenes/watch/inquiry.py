"""Judges the episodes as they come, and keeps one case for each kind of fault."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from ..referee import Allow
from ..referee.episodes import Tally, tallied
from .evidence import Case, case_of, case_of_failure
from .frames import Episode, Site
from .game import Game
from .lasting import Flag, drift, grounded_flag, jitters, walks
from .player import Keys
from .solids import Solids
from .steps import Leaps, Step, steps_of
from .suspects import Judge, Suspect, Unrepeatable
from .tolerances import GHOSTS, ROUNDING
from .traces import trace_of

_Group = tuple[str, Site | None]
"""Suspects of one kind at one test stand or fall together."""


class Inquiry:
    def __init__(self, game: Game, keys: Keys, allow: Allow, found: Callable[[Case], None]) -> None:
        self.game, self.keys, self.allow, self._found = game, keys, allow | Allow(rounding=ROUNDING), found
        self.solids = Solids()
        self._leaps = Leaps(self.solids)
        self._judge = Judge(self.solids, self._leaps, self.allow)
        self.episodes: list[Episode] = []
        self.cases: dict[str, Case] = {}
        self.flag: Flag | None = None
        self.only: str | None = None
        """The one kind to look for, apart from crashes and hangs."""
        self.judged = 0
        self.is_repeatable = True
        self._confirmed: dict[_Group, Suspect] = {}
        self._tried = defaultdict[_Group, set[tuple[Episode, int]]](set)

    def learn(self, episode: Episode) -> None:
        self.episodes.append(episode)
        self.solids.learn(episode)
        self._leaps.learn(episode)
        ending = episode.ending
        if ending and ending.kind not in ("quit", *self.allow.kinds):
            if ending.kind in self.cases:
                self.cases[ending.kind].finding.count += 1
                self.cases[ending.kind].episodes += 1
            else:
                self._add(case_of_failure(episode, self.allow))

    def look_at(self, episode: Episode) -> None:
        """For an early word of what is wrong. Only faults of one move, and only once the solids are known."""
        for group, suspects in self._suspects(self._steps(episode)).items():
            self._try(group, suspects, 1)

    def conclude(self) -> None:
        """Goes over all the episodes again, with all that has been learned from them."""
        groups = defaultdict[_Group, list[Suspect]](list)
        all_steps = [self._steps(episode) for episode in self.episodes]
        self.judged = sum(map(len, all_steps))
        self.flag = self.flag or grounded_flag([step for steps in all_steps for step in steps])
        for steps in all_steps:
            for group, suspects in self._suspects(steps).items():
                groups[group] += suspects
            for suspect in jitters(steps, self.keys, self.flag, self.allow):
                groups["jitter", None].append(suspect)
        uneven = drift([walk for steps in all_steps for walk in walks(steps)], self.keys)
        if uneven:
            groups["drift", None] = [uneven[0]]
        for group, suspects in groups.items():
            self._try(group, suspects, GHOSTS)
        for kind, case in list(self.cases.items()):
            if not case.suspect.fault.is_failure:
                suspects = [s for group in self._confirmed if group[0] == kind for s in groups.get(group, ())]
                self._count(case, suspects) if suspects else self.cases.pop(kind)
            case.trace = trace_of(case.suspect, self._steps(case.suspect.step.episode, 1), self._judge, self.flag)
        if uneven and "drift" in self.cases:
            lasts = {
                w.steps[0].episode: max(
                    v.steps[-1].number for v in uneven[1] if v.steps[0].episode is w.steps[0].episode
                )
                for w in uneven[1]
            }
            self.cases["drift"].runs = [episode.inputs(last + 2) for episode, last in lasts.items()]

    def _steps(self, episode: Episode, first: int | None = None) -> list[Step]:
        steps = steps_of(episode, self.solids, first or episode.first) if self.solids.sites else ()
        return [step for step in steps if not self._judge.is_placement(step)]

    def _suspects(self, steps: Sequence[Step]) -> dict[_Group, list[Suspect]]:
        groups = defaultdict[_Group, list[Suspect]](list)
        for suspect in filter(None, map(self._judge.suspect, steps)):
            groups[suspect.fault.kind, suspect.site].append(suspect)
        # A test that stops the body short also does so beside a seam, and the seam is then not the cause.
        return {
            (kind, site): found
            for (kind, site), found in groups.items()
            if kind != "snag" or ("gap", site) not in groups
        }

    def _try(self, group: _Group, suspects: list[Suspect], most: int) -> None:
        """The worst first, and then those at other places."""
        kind, tried = group[0], self._tried[group]
        if group in self._confirmed or kind in self.allow.kinds or self.only not in (None, kind):
            return
        by_place = {suspect.step.start: suspect for suspect in reversed(suspects)}
        fresh = [s for s in by_place.values() if (s.step.episode, s.step.number) not in tried]
        fresh.sort(key=lambda suspect: (-suspect.fault.size, suspect.step.number))
        for suspect in fresh[:: max(1, len(fresh) // most)][: min(most, GHOSTS - len(tried) - (most == 1))]:
            tried.add((suspect.step.episode, suspect.step.number))
            try:
                if confirmed := self._judge.confirmed(self.game, suspect):
                    if kind not in self.cases:
                        self._add(case_of(self.game, confirmed, self.allow))
                    self._confirmed[group] = confirmed
                    return
            except Unrepeatable:
                self.is_repeatable = False

    def _add(self, case: Case) -> None:
        self.cases[case.finding.kind] = case
        self._found(case)

    def _count(self, case: Case, suspects: list[Suspect]) -> None:
        tally: Tally = {}
        for frame, suspect in sorted(
            ((self.episodes.index(s.step.episode) * 10**9 + s.step.number, s) for s in suspects),
            key=lambda each: each[0],
        ):
            tally = tallied(tally, frame, [suspect.fault])
        case.episodes, case.finding.count, _ = tally[case.finding.kind]
        case.finding.from_speed = min(math.hypot(*suspect.wanted) for suspect in suspects)
