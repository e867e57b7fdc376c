"""Judges the episodes as they come, and keeps one case for each kind of fault."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..model.blame import Blame
from ..referee import Allow
from ..referee.episodes import Tally, tallied
from .evidence import Case, case_of, case_of_failure
from .frames import Episode, Site
from .game import Game, Unrepeatable
from .jitter import Flag, grounded_flag, jitters, spells
from .mirror import Walk, drift, mirrored, walks
from .placements import Placements
from .player import Keys
from .solids import Solids
from .steps import Step, steps_of
from .suspects import Judge, Suspect
from .tolerances import GHOSTS, ROUNDING
from .traces import trace_of
from .wanted import estimate

_Group = tuple[str, Site | None]
"""Suspects of one kind at one test stand or fall together."""


class Inquiry:
    def __init__(
        self, game: Game, keys: Keys, solids: Solids, allow: Allow, only: str | None, found: Callable[[Case], None]
    ) -> None:
        self.game, self.keys, self.allow, self._found = game, keys, allow | Allow(rounding=ROUNDING), found
        self.solids = solids
        self.episodes: list[Episode] = []
        self.cases: dict[str, Case] = {}
        self.flag: Flag | None = None
        self.only = only
        self.judged = 0
        self.blind_stops = 0
        """How often the body stopped dead though no test had said yes."""
        self.is_repeatable = True
        self.is_mirrored = False
        """Whether there were walks enough to compare."""
        self.placements = Placements(self.solids)
        self._judge = Judge(self.solids, self.placements, self.allow)
        self._confirmed: set[_Group] = set()
        self._tried = defaultdict[_Group, set[tuple[Episode, int]]](set)

    @property
    def frames(self) -> int:
        return sum(len(episode.frames) - episode.first for episode in self.episodes)

    def learn(self, episode: Episode) -> None:
        self.episodes.append(episode)
        self.solids.learn(episode)
        self.placements.learn(episode)
        if (failure := episode.failure) and failure.kind not in self.allow.kinds:
            if case := self.cases.get(failure.kind):
                case.finding.count = case.episodes = case.episodes + 1
                _also_at(case, failure.blame)
            else:
                self._add(case_of_failure(episode, self.allow))

    def look_at_the_latest(self) -> None:
        """For an early word of what is wrong. Each group keeps a ghost for the end, when more is known."""
        steps = self._steps(self.episodes[-1]) if len(self.episodes) <= GHOSTS else []
        for group, suspects in self._grouped(map(self._judge.suspect, steps)).items():
            self._try(group, suspects, min(1, GHOSTS - 1 - len(self._tried[group])))

    def conclude(self) -> None:
        """Goes over all the episodes, with all that has been learned from them."""
        runs = [self._steps(episode) for episode in self.episodes]
        steps = list(itertools.chain(*runs))
        self.judged, self.flag = len(steps), self.flag or grounded_flag(steps, self.keys)
        self.blind_stops = sum(_blind_stops(spell) for run in runs for spell in spells(run, self.keys))
        pairs = list(mirrored((walk for run in runs for walk in walks(run)), self.keys))
        self.is_mirrored, uneven = bool(pairs), next(filter(None, itertools.starmap(drift, pairs)), None)
        lasting = [suspect for run in runs for suspect in jitters(run, self.keys, self.flag, self.allow)]
        groups = self._grouped([*map(self._judge.suspect, steps), *lasting, uneven and uneven[0]])
        # What was confirmed early may look different now that the solids are better known.
        kinds = {kind for kind, site in self._confirmed if (kind, site) in groups} | {"crash", "hang"}
        self.cases = {kind: case for kind, case in self.cases.items() if kind in kinds}
        for group, suspects in groups.items():
            self._try(group, suspects, GHOSTS - len(self._tried[group]))
        for kind, case in self.cases.items():
            self._count(case, [s for group in self._confirmed if group[0] == kind for s in groups.get(group, ())])
            case.trace = trace_of(case.suspect, self._steps(case.suspect.step.episode, 1), self._judge, self.flag)
        if uneven and "drift" in self.cases:
            self.cases["drift"].runs = [episode.inputs(end) for episode, end in _ends(uneven[1]).items()]

    def _steps(self, episode: Episode, first: int | None = None) -> list[Step]:
        steps = steps_of(episode, self.solids, first or episode.first) if self.solids.sites else ()
        return [step for step in steps if not self.placements.is_one(step, estimate(step))]

    def _grouped(self, suspects: Iterable[Suspect | None]) -> dict[_Group, list[Suspect]]:
        groups = defaultdict[_Group, list[Suspect]](list)
        for suspect in filter(None, suspects):
            if suspect.fault.kind not in self.allow.kinds:
                groups[suspect.fault.kind, suspect.site].append(suspect)
        # A test that stops the body short also does so beside a seam, and the seam is then not the cause.
        for site in [site for kind, site in groups if kind == "gap"]:
            groups.pop(("snag", site), None)
        return {group: found for group, found in groups.items() if self.only in (None, group[0])}

    def _try(self, group: _Group, suspects: list[Suspect], most: int) -> None:
        """The worst first, and then lesser ones at other places."""
        if group in self._confirmed or most < 1:
            return
        tried, by_place = self._tried[group], {suspect.step.start: suspect for suspect in reversed(suspects)}
        fresh = [suspect for suspect in by_place.values() if suspect.step[:2] not in tried]
        fresh.sort(key=lambda suspect: (-suspect.fault.size, suspect.step.number))
        for suspect in fresh[:: max(1, len(fresh) // most)][:most]:
            tried.add(suspect.step[:2])
            try:
                if confirmed := self._judge.confirmed(self.game, suspect):
                    case = case_of(self.game, confirmed, self.allow)
                    if first := self.cases.get(group[0]):
                        _also_at(first, case.finding.blame)
                    else:
                        self._add(case)
                    self._confirmed.add(group)
                    return
            except Unrepeatable:
                self.is_repeatable = False

    def _add(self, case: Case) -> None:
        self.cases[case.finding.kind] = case
        self._found(case)

    def _count(self, case: Case, suspects: list[Suspect]) -> None:
        if not suspects:
            return
        case.episodes, case.finding.count = 0, len(suspects)
        case.finding.from_speed = min(math.hypot(*suspect.wanted) for suspect in suspects)
        for episode in {suspect.step.episode for suspect in suspects}:
            tally: Tally = {}
            for number in sorted(suspect.step.number for suspect in suspects if suspect.step.episode is episode):
                tally = tallied(tally, number, [case.suspect.fault])
            case.episodes += tally[case.finding.kind].episodes


def _also_at(case: Case, blame: Blame | None) -> None:
    finding = case.finding
    if blame and blame.place not in (*finding.where, finding.blame and finding.blame.place):
        finding.where.append(blame.place)


def _ends(found: list[Walk]) -> dict[Episode, int]:
    """How much of each episode it takes to make those walks."""
    lasts = sorted((walk.steps[-1] for walk in found), key=lambda step: step.number)
    return {step.episode: step.number + 2 for step in lasts}


def _blind_stops(spell: list[Step]) -> int:
    """A game may act on a key a frame late, so the first frames of a spell tell nothing."""

    def is_blind(before: Step, *after: Step) -> bool:
        axes = (0, 1) if before.frame.input.keys else (1,)
        has_stopped = any(abs(before.moved[axis]) > ROUNDING and not any(s.moved[axis] for s in after) for axis in axes)
        is_met = any(probe.hits for step in (before, *after) for probe in step.frame.probes)
        return has_stopped and not is_met and not after[0].ground()

    return sum(map(is_blind, spell[2:], spell[3:], spell[4:]))
