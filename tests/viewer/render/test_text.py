"""Labeled pictures show every text, and a baseline's picture shows none. Nothing here depends on how a font looks."""

import pytest

from hitbench.collision import Vec3
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets import built_in
from hitbench.viewer.render.capture import picture
from hitbench.viewer.render.pen import Pen
from hitbench.viewer.shots.pixels import BAD_PIXELS_ALLOWED, bad_pixels

SIZE = (640, 360)
PLACES = ("name", "method", "hint", "label", "strong label", "heading", "row", "value", "verdict", "lane")


def drawn(monkeypatch, labeled, texts):
    """With the word "bench" wherever a text can stand, except as `texts` says."""
    text = dict.fromkeys(PLACES, "bench") | texts
    moment = Options.of(method=["stop", "exact"] if "lane" in texts else None).open("box-response").at(0)
    monkeypatch.setattr(moment.preset, "name", text["name"] + "!")
    monkeypatch.setattr(moment.preset, "hint", text["hint"])
    monkeypatch.setattr(moment.preset, "method_name", lambda _: text["lane" if "lane" in texts else "method"])
    drawings = moment.drawings()
    first, here = drawings[0], moment.frame.position
    first.label(here, text["label"])
    first.label(here, text["strong label"], side=(0, -1), strong=True)
    first.heading(text["heading"])
    first.row(text["row"], text["value"])
    first.verdict = text["verdict"], (1.0, 1.0, 1.0, 1.0)
    return picture(moment, SIZE, drawings, labeled)


@pytest.mark.parametrize("place", PLACES)
def test_a_labeled_picture_shows_the_letters(place, monkeypatch):
    """The same letters in another order take the same room, so plates and layout stay as they are."""
    one, other = (drawn(monkeypatch, True, {place: word}) for word in ("MMMM....", "....MMMM"))
    assert bad_pixels(one, other).sum() > BAD_PIXELS_ALLOWED


@pytest.mark.parametrize("place", PLACES)
def test_no_rewording_changes_a_pixel_of_a_baseline(place, monkeypatch):
    one, other = (drawn(monkeypatch, False, {place: words}) for words in ("", "a text of several lines " * 20))
    assert one == other


@pytest.mark.parametrize("name", built_in())
def test_a_baseline_needs_no_letter_and_no_plate(name, monkeypatch):
    moment = Options.of().open(name).at(1)
    [drawing] = moment.drawings()
    drawing.followed = Vec3(1e4, 0.0, 0.0)  # the arrow to a body out of sight has a word too
    whole = picture(moment, SIZE, [drawing], labeled=False)
    for method in ("text", "size_of", "plate"):
        monkeypatch.delattr(Pen, method)
    drawing.labels, drawing.card, drawing.verdict = [], [], None
    assert picture(moment, SIZE, [drawing], labeled=False) == whole
