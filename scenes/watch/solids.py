"""Tells walls and one-way platforms from coins and enemies, by what the game does when the body meets them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ..model.errors import InputError
from ..model.rects import Rect, overlap
from .frames import Episode, Partner, Probe, Site, displacement, is_inside, room
from .tolerances import ROUNDING, SLACK

Kind = Literal["solid", "one-way"]
_Outcome = Literal["stood", "stopped", "entered", "fell in"]

_ENOUGH = 2  # frames of evidence
_SURE = 3  # times as much for as against


def parse_lines(solids: str, one_way: str) -> dict[str, Kind]:
    """From lists such as "player.py:53,player.py:60"."""
    lists: dict[Kind, str] = {"one-way": one_way, "solid": solids}
    lines = {place.strip(): kind for kind, text in lists.items() for place in text.split(",") if place.strip()}
    if wrong := next((place for place in lines if not re.fullmatch(r"[^/\\]+:\d+", place)), None):
        raise InputError(f"--solids and --one-way take file names with line numbers, as in player.py:53, not {wrong!r}")
    return lines


class Solids:
    def __init__(self, lines: Mapping[str, Kind]) -> None:
        self.lines = lines
        """What the user says is tested where. If there are any, they stand for all that would be learned of lines."""
        self.sites: dict[Site, Kind] = {}
        self.masks: set[Site] = set()
        """Where masks have the last word."""
        self.given: dict[Rect, Kind] = {}
        """What a longer run has learned. A line that tests one of these is taken to test that kind."""
        self._by_site = defaultdict[Site, Counter[_Outcome]](Counter)
        # One line may test things of several kinds, so there is evidence on each rect and on each size, too.
        self._stopped, self._stood, self._ignored = (Counter[tuple[float, ...]]() for _ in range(3))
        self._tested_at = defaultdict[Rect, set[Site]](set)
        self._kinds: dict[Partner, Kind | None] = {}

    def learn(self, episode: Episode) -> None:
        for partner in set().union(*{frame.partners for frame in episode.frames[episode.first :]}):
            self._tested_at[partner.rect] |= partner.sites
        for index in range(max(1, episode.first), len(episode.frames)):
            start, frame = episode.frames[index - 1].body, episode.frames[index]
            self.masks |= frame.masks
            if start and frame.body:
                self._weigh(start, frame.probes, frame.body)
        learned = {site: _kind_of_site(seen) for site, seen in self._by_site.items()}
        for rect, kind in sorted(self.given.items(), key=lambda item: item[1] == "solid"):
            learned |= {site: kind for site in self._tested_at.get(rect, ()) if learned.get(site) != "solid"}
        if self.lines:
            learned = {site: self.lines.get(site.place) for site in set().union(*self._tested_at.values())}
        self.sites = {site: kind for site, kind in learned.items() if kind and site not in self.masks}
        self._kinds = {}

    def kind(self, partner: Partner) -> Kind | None:
        if partner not in self._kinds:
            self._kinds[partner] = self._kind(partner.rect, partner.sites | self._tested_at.get(partner.rect, set()))
        return self._kinds[partner]

    def is_sure(self, partner: Partner) -> bool:
        """Whether this very one has stopped the body, or else its lines test nothing that lets the body through."""
        if partner.rect in self.given or self._stopped[partner.rect] or self._stood[partner.rect]:
            return True
        entered = ((rect, sites) for rect, sites in self._tested_at.items() if self._ignored[rect])
        return all(self._kind(rect, sites) == "solid" for rect, sites in entered if sites & partner.sites)

    def sites_of(self, kind: Kind) -> set[Site]:
        """A line that only feels for the ground below tests solids too."""
        found = (sites for rect, sites in self._tested_at.items() if self._kind(rect, sites) == kind)
        return set().union(*found) & self.sites.keys()

    def _kind(self, rect: Rect, sites: Iterable[Site]) -> Kind | None:
        kinds = {self.sites.get(site) for site in sites}
        known_as = rect if self._stopped[rect] or self._ignored[rect] else rect[2:]
        if "solid" in kinds and self._ignored[known_as] < max(_ENOUGH, self._stopped[known_as] + 1):
            return "solid"
        return "one-way" if kinds - {None} else None

    def _weigh(self, start: Rect, probes: Sequence[Probe], end: Rect) -> None:
        met = [(probe, hit.rect, _outcome(start, probe.rect, end, hit.rect)) for probe in probes for hit in probe.hits]
        is_held = any(outcome == "stood" for *_, outcome in met)
        for probe, rect, outcome in met:
            if not outcome and not is_held and _rests_in(start, end, rect):
                outcome = "stood"
            if outcome:
                self._by_site[probe.site][outcome] += 1
            if outcome in ("stopped", "stood"):
                (self._stopped if outcome == "stopped" else self._stood).update((rect, rect[2:]))
            elif is_inside(end, rect, ROUNDING) and _is_on_the_way(start, probe.rect, end):
                self._ignored.update((rect, rect[2:]))


def _kind_of_site(seen: Counter[_Outcome]) -> Kind | None:
    if seen["stopped"] >= max(_ENOUGH, _SURE * seen["entered"]):
        return "solid"
    return "one-way" if seen["stood"] >= max(_ENOUGH, _SURE * seen["fell in"]) else None


def _outcome(start: Rect, probe: Rect, end: Rect, partner: Rect) -> _Outcome | None:
    """What came of a test that said yes."""
    tried, moved = displacement(start, probe), displacement(start, end)
    for axis in (1, 0):
        way, slack = tried[axis], SLACK * end[axis + 2]
        before, after = (room(rect, partner, axis, way) for rect in (start, end))
        is_short = (tried[axis] - moved[axis]) * way > 0 and -slack <= after <= max(before, 0) + ROUNDING
        if way and before >= -slack and is_short:
            return "stood" if axis == 1 and way > 0 else "stopped"
    if overlap(start, partner):
        return None
    if not overlap(end, partner):  # pushed out, though not the way that it came
        return "stopped" if any(room(end, partner, axis, way) == 0 for axis in (0, 1) for way in (-1, 1)) else None
    return "fell in" if room(start, partner, 1, 1) >= 0 else "entered"


def _rests_in(start: Rect, end: Rect, partner: Rect) -> bool:
    """Some games put the rect right only in the next frame, and so are always seen a pixel into the ground."""
    before, after = room(start, partner, 1, 1), room(end, partner, 1, 1)
    return max(before, -2 * ROUNDING) <= after < 0


def _is_on_the_way(start: Rect, probe: Rect, end: Rect) -> bool:
    """Whether the body moved, and got at least as far as where it was tested."""
    tried, moved = displacement(start, probe), displacement(start, end)
    return any(tried) and all((made - asked) * asked >= 0 for asked, made in zip(tried, moved, strict=True))
