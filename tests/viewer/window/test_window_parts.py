"""The timeline's columns, the background probe and the sliders, without a window."""

import itertools
import random
from pathlib import Path

import pytest

from hitbench.scenes import Parameter
from hitbench.scenes.playback import session
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.search.probing.probe import Aim
from hitbench.viewer.window import keys, prober
from hitbench.viewer.window.bench import Bench
from hitbench.viewer.window.history import Column, History
from hitbench.viewer.window.prober import Prober
from hitbench.viewer.window.widgets import place_on_slider
from support.cli import ROOT


def test_remembered_columns_follow_every_change_to_the_past(monkeypatch):
    monkeypatch.setattr(session, "REMEMBERED_SECONDS", 0.5)
    bench, history, rng = Bench(open_script("box-response"), Path()), History(), random.Random(1)
    for _ in range(400):
        keys.press(bench, rng.choice([*"OOOOOOOO,,,=-RM" * 9, *"[]"]))
        entries, each = bench.session.entries, rng.choice([4] * 9 + [5])
        groups = itertools.groupby(entries, lambda entry, each=each: entry.moment.number // each)
        assert history.columns(entries, each) == [Column.of(list(group)) for _, group in groups]
    assert entries[0].moment.number > 0, "old frames never dropped off"


@pytest.fixture
def mapped(monkeypatch):
    """A bench, and its finished map of one direction."""
    monkeypatch.setattr(prober, "aims_for", lambda own, flat: [own])
    bench = Bench(open_script(ROOT / "examples/scenes/thin-wall.toml").with_settings({"method": "push-axes"}), Path())
    searcher = Prober(bench)
    searcher.shows_map = True
    searcher.work()
    while searcher.done < 1:
        searcher.work()
    return bench, searcher


def test_a_clear_cell_leads_back_from_a_fault_to_the_scene_itself(mapped):
    bench, searcher = mapped
    scene, probe = bench.now.preset, searcher.probe
    searcher.go_to(Aim(0, 0), probe.speeds[-1])
    searcher.work()
    assert bench.now.preset.name.startswith("tunnel at") and searcher.probe is probe
    searcher.go_to(Aim(0, 0), probe.speeds[0])
    searcher.work()
    assert (bench.now.preset, bench.now.settings.speed, searcher.probe) == (scene, probe.speeds[0], probe)
    assert bench.now.settings.method == "push-axes"


def test_the_map_is_made_anew_when_it_is_reopened_in_a_trial(mapped):
    _, searcher = mapped
    searcher.go_to(Aim(0, 0), searcher.probe.speeds[-1])
    searcher.shows_map = False
    searcher.work()
    unasked, searcher.shows_map = searcher.probe, True
    searcher.work()
    assert searcher.probe is not unasked


def test_a_levels_pins_stay_in_that_level():
    bench = Bench(open_script(ROOT / "examples/levels/cave.tmx"), Path())
    searcher = Prober(bench)
    searcher.shows_map = True
    searcher.work()
    assert searcher.pinned(bench.now.drawings())[0].card[0].name.startswith("Probing")
    keys.press(bench, "]")  # with the panel hidden, the prober gets no turn
    assert searcher.pinned(drawings := bench.now.drawings()) is drawings


@pytest.mark.parametrize(
    ("slider", "value", "place"), [((1, 100), 10, 0.5), ((0, 8), 2, 0.25), ((0, 8), 99, 1), ((1, 100), 0, 0)]
)
def test_a_mark_finds_its_place_on_any_slider(slider, value, place):
    assert place_on_slider(Parameter("speed", 1.0, slider=slider), value) == pytest.approx(place)
