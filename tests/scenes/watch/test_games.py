"""Sound games are cleared, and a bug that is planted in one is named with its line."""

from pathlib import Path

import pytest

from hitbench.scenes.watch.replay import Hold
from hitbench.scenes.watch.watching import Request, watch_again
from support.watching import MENDED, game, watched


@pytest.mark.parametrize(
    ("name", "body", "jump", "flag"),
    [
        ("scroller", "player.rect", "space", ("player.in_air", False)),
        ("lifts", "player.hitbox", "w", ("player.on_floor", True)),
        ("maze", "hero.rect()", None, None),
    ],
)
def test_a_sound_game_is_cleared(name, body, jump, flag):
    path = game(name)
    result = watched(path)
    inquiry = result.inquiry
    assert (inquiry.cases, inquiry.game.body, result.jump, inquiry.flag) == ({}, body, jump, flag)
    assert inquiry.judged >= 0.95 * inquiry.frames == 0.95 * 600 and inquiry.is_repeatable
    assert bool(inquiry.solids.sites_of("one-way")) == (name == "lifts")
    assert list(Path("my game").iterdir()) == [path]
    # Only lifts moves by the clock.
    assert (len(set(result.jump_heights.values())) > 1) == (name == "lifts")


def test_a_game_seen_from_above_has_no_grounded_flag():
    resting = ("    hero.walk(5 * across", "    hero.is_resting = not down\n    hero.walk(5 * across")
    assert watched(game("maze", resting)).inquiry.flag is None


CUT = ("dx = wall.left - self.rect.right if dx > 0 else wall.right - self.rect.left", "dx = 0")
TOGETHER = ("self.rect.y += round(self.vy)", "self.rect.move_ip(self.vx, round(self.vy))")
BUGS = {
    "gap": ("corner", [MENDED, CUT, ("32, 5, 13", "32, 7, 13")], "dx = 0"),
    "fling": ("scroller", [TOGETHER], "= block.rect."),
    "jitter": ("scroller", [("round(self.vy)", "int(self.vy)")], "self.in_air = not"),
    "drift": ("maze", [("self.x += dx", "self.x = int(self.x + dx / 2)")], "self.x = int("),
    "tunnel": (
        "lifts",
        [("min(self.fall + 1300 * dt, 500)", "self.fall + (1300 if self.fall < 99 else 9e4) * dt")],
        "box.y +=",
    ),
}


@pytest.mark.parametrize("kind", BUGS)
def test_a_bug_is_named_with_its_line_and_replayed(kind):
    name, edits, line = BUGS[kind]
    result = watched(game(name, *edits), 1200 if kind == "drift" else 600, only=kind)
    case = result.inquiry.cases[kind]
    assert line in case.finding.blame.source
    again = watch_again(Request(result.inquiry.game), result.replay_of(case))
    assert list(again.inquiry.cases) == [kind]


def test_a_replay_whose_keys_lead_elsewhere_looks_anew():
    result = watched(game("corner"))
    replay = result.replay_of(result.inquiry.cases["sink"])
    replay.runs, replay.at = [[Hold(30)]], (0, 0, 1, 1)
    again = watch_again(Request(result.inquiry.game, frames=600), replay)
    assert not again.is_reached and list(again.inquiry.cases) == ["sink"]


def test_a_test_that_only_looks_ahead_is_no_gap():
    """The estimate takes it for the wanted move. The ghost shows that it was not."""
    look = "self.sees = self.rect.move(3 * dx, 0).collidelist(WALLS)\n        self.on_ground = False\n        for"
    path = game("corner", MENDED, ("self.on_ground = False\n        for", look))
    assert watched(path).inquiry.cases == {}


def test_lines_that_the_user_names_stand_for_those_learned():
    inquiry = watched(game("corner"), lines={"game.py:41": "one-way"}).inquiry
    assert {site.line: kind for site, kind in inquiry.solids.sites.items()} == {41: "one-way"}
    assert inquiry.cases == {}
