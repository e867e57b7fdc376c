import cProfile
import sys

import pygame
import pytest

from hitbench.collision import Aabb, Vec3, overlaps
from hitbench.scenes.explain.telling import note_of, values_of
from hitbench.scenes.tracing import tracer
from hitbench.scenes.tracing.tracer import TooLong, Tracer
from hitbench.scenes.tracing.values import Rect


def traced(function, *arguments, **options):
    tracing = Tracer([__file__], **options)
    tracing.run(function, *arguments)
    return tracing.listing


def told(listing):
    return [(listing.source(step).strip(), step.depth, note_of(step)) for step in listing.steps]


def double(number):
    return 2 * number


def test_each_line_shows_what_it_set_and_helpers_are_entered():
    def function(a):
        b = double(a)
        if b > 5:
            b = [b,
                 a]  # fmt: skip
        return overlaps(Aabb((0, 0, 0), (1, 1, 1)), (a, 0, 0))

    assert told(traced(function, 3)) == [
        ("b = double(a)", 0, ""),
        ("return 2 * number", 1, "returns 6"),
        ("b = double(a)", 0, "b = 6"),
        ("if b > 5:", 0, "yes"),
        ("b = [b,", 0, "b = (6, 3)"),
        ("return overlaps(Aabb((0, 0, 0), (1, 1, 1)), (a, 0, 0))", 0, "returns False"),
    ]
    assert values_of(traced(function, 1).steps[-1])["overlaps()"] == "True"


def test_a_rect_made_only_for_pygames_test_is_seen():
    def function(rect, wall):
        if rect.move(5, 0).colliderect(wall):
            rect.x = 1

    test, change = traced(function, pygame.Rect(0, 0, 4, 4), pygame.Rect(8, 0, 4, 4)).steps
    assert test.branch and test.queries[0].arguments == {"self": Rect(5, 0, 4, 4)}
    assert (change.known["rect"], change.values["rect"]) == (Rect(0, 0, 4, 4), Rect(1, 0, 4, 4))


def test_looking_at_values_runs_none_of_their_code_and_prints_stay_with_their_line(capsys):
    class Player:
        reads, position = 0, None

        def __repr__(self):
            raise AssertionError

        @property
        def speed(self):
            self.reads += 1
            return 2.0

        def step(self, steps):
            self.position = Vec3(self.speed, 0, 0)
            print("at", next(steps))

    player, steps = Player(), iter("ab")
    setting, printing = traced(player.step, steps).steps
    assert values_of(setting) == {"self.reads": "1", "self.position": "(2, 0, 0)"}
    assert (printing.printed, capsys.readouterr().out, next(steps), player.reads) == ("at a\n", "", "b", 1)


def test_a_long_frame_is_cut_short_and_still_runs_to_its_end(monkeypatch):
    def function():
        total = 0
        for number in range(100_000):
            total += number
        return total

    monkeypatch.setattr(tracer, "MOST_STEPS", 50)
    listing = traced(function)
    assert listing.is_cut and len(listing.steps) == 51
    assert listing.steps[-1].values["return"] == sum(range(100_000))
    with pytest.raises(TooLong):
        traced(function, hangs=True)


def test_nothing_is_left_switched_on_even_after_an_error():
    before = sys.gettrace(), sys.getprofile()
    with pytest.raises(TypeError):
        traced(double, None)
    assert (sys.gettrace(), sys.getprofile()) == before


def test_odd_values_and_a_generator_left_over_from_the_cut_raise_nothing(monkeypatch):
    class Proxy:
        __slots__ = ("rect",)

        def __getattr__(self, name):
            return getattr(self.rect, name)

    def function():
        odd = Proxy(), pygame.Vector2().elementwise()
        for _ in (each for each in odd):
            for _ in range(50):
                pass
        return 7

    monkeypatch.setattr(tracer, "MOST_STEPS", 20)
    assert traced(function).steps[-1].values["return"] == 7


def test_an_error_is_placed_where_it_began():
    def function():
        try:
            double(None)
        finally:
            double(1)

    tracing = Tracer([__file__])
    with pytest.raises(TypeError):
        tracing.run(function)
    assert tracing.listing.source(tracing.listing.steps[tracing.listing.raised]).strip() == "return 2 * number"


def test_a_frame_can_be_traced_while_a_profiler_runs():
    profile = cProfile.Profile()
    assert len(profile.runcall(traced, double, 1).steps) == 1
