"""One body of `check`, with a process of its own: it is measured, makes the single moves, and runs the courses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from hitbench.collision import Aabb, Vec3
from hitbench.collision.vec import highest, lowest

from ...model.blame import Blame
from ...model.rects import FPS, RectMove
from ...movers.asking import asking_mover
from ...movers.border import Pixels
from ...movers.conversation import Conversation
from ...movers.mover import Mover
from ...movers.program import PATIENCE, Command, Function, Program
from ...movers.rounding import ALLOWANCE
from ...referee import Allow
from ..shrink import Simplification, at_origin, fewer_solids, shorter, shrink, trimmed
from ..trial import Sighting, Subject, Trial
from .courses import COURSES, Course
from .fit import Fit
from .ground import Ground
from .mirror import both_ways
from .single_moves import first_move, in_3d, sighting_of, tried
from .stock import stock_moves
from .traits import body_of, measure

_SHRINKING_PATIENCE = 2.0


def mover_of(program: Program, rounding: float = 0.0, whole_moves: bool = False) -> Mover:
    """It gets the numbers of a trial as they are, however small the body."""
    if isinstance(program, Command) and program.hello:
        return Conversation(program).mover(program.name)
    grid = 1.0 if program.rect == "rect" else rounding
    pixels = Pixels(program.rect, grid, whole_moves, is_scaled=False)
    return asking_mover(program.name, program.ask, program.form, pixels, isinstance(program, Function))


class Examination:
    def __init__(self, program: Program, fit: Fit, allow: Allow, whole_moves: bool, kind: str | None) -> None:
        hello = program.hello
        self.program, self.allow = program, allow | hello.declared(fit.body) if hello else allow
        self.traits, self.fit = measure(
            mover_of(program), replace(fit, is_flat=bool(hello and hello.flat)), kind, hello
        )
        self._granted = self.traits.granted(self.fit)
        self._mover = mover_of(program, self._granted.rounding / ALLOWANCE, whole_moves)
        self.sightings: list[tuple[str, Sighting]] = []
        self.moves = self.frames = self.moves_skipped = 0
        self.situations: list[str] = []
        self.courses: list[str] = []
        self.courses_skipped: dict[str, str] = {}
        """Each with what it needs."""
        self.was_to_move = self.ever_moved = False

    def parts(self) -> list[Callable[[], None]]:
        """All the work, in pieces for a progress bar."""
        if self.traits.rounding and self.program.rect != "rect":
            self.program.close()  # a remainder may be kept in its globals, and single moves must start without one
        singles = [partial(self._situation, name, moves) for name, moves in stock_moves(self.fit).items()]
        return [*singles, *(partial(self._course, course) for course in COURSES)]

    def _situation(self, name: str, moves: list[RectMove]) -> None:
        lost, allow = self.program.lost, self.allowed(self.allow, frames=1)
        self.situations.append(name)
        for done, asked in enumerate(moves, 1):
            self.moves += 1
            self.sightings += [(name, sighting) for sighting in self._single(asked, allow)]
            if self.program.lost - lost > PATIENCE:
                self.moves_skipped += len(moves) - done
                break

    def _single(self, asked: RectMove, allow: Allow) -> list[Sighting]:
        if self.fit.is_3d:
            return list(Subject(self._mover, allow).run(in_3d(asked, self.fit)).values())
        outcome = tried(self.program, asked, allow)
        self.was_to_move |= any(asked.move)
        self.ever_moved |= outcome.to != asked.rect[:2]
        return [sighting_of(outcome)] if outcome.fault else []

    def _course(self, course: Course) -> None:
        handles = self.traits.handles if self.fit.is_3d else ["gravity"]  # which the bench adds for it
        if missing := [need for need in course.needs if need not in handles]:
            self.courses_skipped[course.name] = missing[0]
            return
        subject, gait = self._subject(self.allow), self.allow | self.traits.undeclared(self.fit, self.allow)
        assert subject.top_speed
        for fit in self._bodies(course):
            if not (trial := course.layout(Ground(fit), gait)):
                self.courses_skipped[course.name] = "steps lower than a tile"
                return
            trial = trial.changed(jump=min(trial.scene.jump, subject.top_speed.max.y * FPS))
            frames, sightings = both_ways(subject, trial, course.is_even)
            self.frames += frames
            self.sightings += [(course.name, sighting) for sighting in sightings]
            if frames < trial.frames and not sightings:  # less than half of it, in both directions together
                self.courses_skipped[course.name] = "a higher top speed"
                return
        self.courses.append(course.name)

    def _bodies(self, course: Course) -> Iterator[Fit]:
        yield self.fit
        kind = "capsule" if self.fit.size[1] > self.fit.size[0] else "sphere"
        if course.for_round and kind != self.fit.kind and kind in self.traits.bodies:
            yield replace(self.fit, **body_of(self.fit, kind))  # type: ignore[arg-type]

    def allowed(self, declared: Allow, frames: int) -> Allow:
        """A single move in whole pixels has nothing to round."""
        return declared | (replace(self._granted, rounding=0.0) if frames == 1 and self.fit.is_whole else self._granted)

    def _subject(self, declared: Allow) -> Subject:
        limit = Vec3(1.0, 1.0, 1.0) * (self.fit.max_speed / 2**0.5)
        top_speed = self.fit.top_speed or Aabb(-limit, limit)
        within = Aabb.of(highest(top_speed.min, -limit), lowest(top_speed.max, limit))
        return Subject(self._mover, self.allowed(declared, frames=2), within)

    def again(self, found: Sighting, declared: Allow, trial: Trial) -> Sighting | None:
        """The same kind of fault in another trial like that one, or with another allowance."""
        seen: Iterable[Sighting]
        if found.trial.frames > 1:
            subject = self._subject(declared)
            seen = both_ways(subject, trial, True)[1] if found.is_uneven else subject.run(trial).values()
        elif not self.fit.can_ask(asked := first_move(trial)):
            return None
        elif self.fit.is_3d:
            seen = Subject(self._mover, self.allowed(declared, frames=1)).run(trial).values()
        else:
            seen = self._single(asked, self.allowed(declared, frames=1))
        return next((sighting for sighting in seen if sighting.fault.kind == found.fault.kind), None)

    def blame(self, found: Sighting, allow: Allow) -> Blame | None:
        return Subject(self._mover, allow).blame(found)

    def shrunk(self, found: Sighting, declared: Allow, least: float) -> Sighting:
        lost, fit = self.program.lost, self.fit

        def attempt(trial: Trial) -> Sighting | None:
            return None if self.program.lost - lost > _SHRINKING_PATIENCE else self.again(found, declared, trial)

        ways: list[Simplification] = [fewer_solids]
        if found.trial.frames == 1:
            ways = [partial(at_origin, fit.tile), fewer_solids, partial(shorter, fit.pixel)]
            ways += [] if fit.tile else [partial(trimmed, fit.pixel)]
        return shrink(found, attempt, ways, least)
