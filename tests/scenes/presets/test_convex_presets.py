"""The presets gjk, ray-cast and spinning."""

import math

import numpy as np
import pytest

from hitbench.collision import Vec3
from hitbench.scenes import Drawing, InputError, run
from hitbench.scenes.palette import FAULT, GOOD
from hitbench.scenes.presets import built_in
from hitbench.scenes.simulation.preset import Controls
from hitbench.scenes.tracing.tracer import Tracer
from support.reference import Forbidden

BOX = "0 0 0 2 2 2"


def opened(name, frames=0, **values):
    preset = built_in()[name]
    settings = preset.settings(values)
    state = preset.start(settings)
    for _ in range(frames):
        state = preset.step(state, settings, Controls())
    return preset, state, settings


def drawn(preset, state, settings):
    preset.draw(state, settings, drawing := Drawing())
    return drawing


@pytest.mark.parametrize("place", [(0, 3, 0), (0.5, 1, 0), (0, 0, 0)])
def test_dragged_and_turned_hulls_are_measured_truly(place):
    preset, state, settings = opened("gjk", a_turn_z=40, b_turn_x=-25)
    state = preset.dragged(state, settings, 0, Vec3(*map(float, place)))
    stats, truth = preset.stats(state, settings), Forbidden(*preset.handles(state, settings)).distance()
    assert stats["distance"] - stats["depth"] == pytest.approx(truth)
    assert drawn(preset, state, settings).verdict[1] == (GOOD if truth < 0 else FAULT)


@pytest.mark.parametrize(
    ("name", "frames", "values", "captions"),
    [
        ("gjk", 1, {}, ["The simplex is a point.", "The distance is between", "The distance is 1.2"]),
        ("gjk", 170, {}, ["The simplex holds the origin", "The polytope holds", "The depth is 0.48"]),
        ("gjk", 0, {"pair": "sphere 0 0 0 1; sphere 0 0 0 1"}, ["The simplex holds the origin"]),
        ("gjk", 0, {"pair": f"sphere 3 3 3 1; box {BOX}"}, ["The distance of the cores is 1.732"]),
        ("ray-cast", 30, {}, ["The green part", "The ray against the sphere.", "The ray against the hull."]),
        ("spinning", 2, {}, ["The bar is safe until 0.00%", "The bar is safe until 29.1"]),
    ],
)
def test_every_step_can_be_drawn(name, frames, values, captions):
    preset, state, settings = opened(name, frames, **values)
    question, tracer = preset.question(state, settings), Tracer([each.__file__ for each in preset.stepped_through])
    tracer.run(question.ask)
    told = []
    for index in range(len(tracer.listing.steps)):
        question.draw(drawing := Drawing(), tracer.listing.scope(index))
        told.append(drawing.verdict[0])
    assert [caption for caption in captions if not any(text.startswith(caption) for text in told)] == []


@pytest.mark.parametrize(
    ("ray", "told"),
    [
        ("1 -3 -1  0 1 0.5", "The y slab decides: it is entered last, at t = 3"),
        ("1 1 1  1 0 0", "starts inside"),
        ("-1 3 1  1 0 0", "The y slab decides: the ray runs along it"),
        ("3 1 1  1 0 0", "The x slab decides: it lies behind"),
        ("-4 1 1  1 1 0", "leaves the y slab at t = 1, before it enters x at 4"),
        ("-4 1 1  0 0 0", "The x slab decides"),
    ],
)
def test_the_deciding_slab_is_named(ray, told):
    assert told in drawn(*opened("ray-cast", pair=f"{ray} {BOX}")).verdict[0]


def test_the_swinging_ray_meets_each_shape():
    preset, state, settings = opened("ray-cast", speed=15)
    seen = set()
    for _ in range(20):
        state = preset.step(state, settings, Controls())
        seen |= {name for name, time in preset.stats(state, settings).items() if time}
    assert seen == {"box", "sphere", "hull"}


def test_overlap_misses_the_fast_bar_and_sees_the_slow_one():
    fast, slow = (run("spinning", frames=frames, speed=speed).frames[-1].stats for frames, speed in ((2, 12), (40, 2)))
    assert (fast["hits"], fast["missed_by_overlap"], slow["hits"], slow["missed_by_overlap"]) == (1, 1, 2, 0)
    touching = math.atan2(2.6, 1) - math.asin((0.35 + 0.06) / np.hypot(2.6, 1))
    assert fast["time_of_impact"] == pytest.approx((touching - math.radians(5)) / 3 - 0.25, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "values", "told"),
    [
        ("gjk", {"pair": "1 2 3"}, "two shapes"),
        ("gjk", {"pair": f"cone 1; box {BOX}"}, "cone"),
        ("gjk", {"pair": f"sphere 1 2; box {BOX}"}, "4 numbers"),
        ("gjk", {"pair": f"hull 0 0 0 1 1 1 2 2 2; box {BOX}"}, "one line"),
        ("gjk", {"answer": "1 2"}, "three numbers"),
        ("ray-cast", {"pair": "1 2 3"}, "12 numbers"),
        ("ray-cast", {"answer": "soon"}, "answer must be a number"),
    ],
)
def test_bad_shapes_are_refused(name, values, told):
    with pytest.raises(InputError, match=told):
        run(name, **values)
