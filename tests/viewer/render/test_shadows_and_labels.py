import itertools

import numpy as np
import pytest

from hitbench.collision import Aabb, Capsule, Hull, Sphere, Triangle, Vec3
from hitbench.scenes import Drawing, View
from hitbench.scenes.palette import BODY, SOLID
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets import built_in
from hitbench.viewer.render import labels, renderer
from hitbench.viewer.render.camera import Camera, Orbit, Rect
from hitbench.viewer.render.capture import picture
from hitbench.viewer.render.pen import Pen

SIZE = (400, 300)
ORBIT = Orbit(held=View(Aabb((-4, -1, -4), (4, 4, 4)), yaw=0, pitch=35))
FLOOR = Aabb((-4, -1, -4), (4, 0, 4))


def shade(places, solids, body=None):
    """How much darker shadows make each place."""
    pictures = []
    for hidden in (frozenset(), frozenset(["shadows"])):
        drawing = Drawing(hidden=hidden, bodies=[body] * bool(body))
        for shape in [*solids, *drawing.bodies]:
            drawing.shape(shape, BODY if shape is body else SOLID)
        pictures.append(np.asarray(picture(open_script("box-box").at(0), SIZE, [drawing], False, ORBIT), float))
    area = Rect(0, 0, *SIZE)
    camera = Camera(ORBIT.held, ORBIT, area.grown(-20 * (SIZE[0] / 1280) ** 0.7), area)
    pixels = [tuple(map(round, camera.project(Vec3(*place))))[::-1] for place in places]
    return [1 - pictures[0][pixel].sum() / pictures[1][pixel].sum() for pixel in pixels]


@pytest.mark.parametrize(
    "body",
    [
        Sphere((2, 3, 1), 0.6),
        Aabb.around((2, 3, 1), (1, 1, 1)),
        Capsule.upright((2, 3, 1), 0.5, 2),
        Hull([(1, 3, 0), (3, 3, 0), (2, 3, 2), (2, 4, 1)]),
        Triangle((1, 3, 0), (3, 3, 0), (2, 3.5, 2)),
    ],
)
def test_a_shadow_falls_straight_down(body):
    below, beside = shade([(2, 0, 1), (0, 0, 1)], [FLOOR], body)
    assert below > 0.3 and beside == 0


def test_a_shadow_is_fainter_from_higher_up_and_stops_at_the_first_floor():
    near, far = (shade([(2, 0, 1)], [FLOOR], Sphere((2, height, 1), 0.5))[0] for height in (1.5, 6))
    assert near > far + 0.1
    shelf = Aabb((0.5, 2.3, -0.5), (3.5, 2.4, 2.5))
    with_body, without = (shade([(2, 2.4, 1), (2, 0, 1)], [FLOOR, shelf], b) for b in (Sphere((2, 4, 1), 0.5), None))
    assert with_body[0] > 0.3 and without[0] == 0 and with_body[1] == without[1] > 0


def test_neighbors_in_a_floor_leave_each_other_alone():
    tiles = [Aabb((-4, -1, -4), (-2, 0, 4)), Aabb((-2, -1, -4), (0, 0, 4))]
    valley = [Triangle((2, 0, -3), (2, 0, 3), (x, 1, 0)) for x in (0, 4)]
    assert shade([(-2.2, 0, 0), (-1.8, 0, 0), (1.8, 0.1, 0), (2.2, 0.1, 0)], [*tiles, *valley]) == [0] * 4


@pytest.mark.parametrize("name", built_in())
def test_no_label_covers_another_or_the_body(name, monkeypatch):
    plates, kept = [], []

    def noted(pen, texts, camera, room, kept_clear):
        kept[:] = kept_clear
        with monkeypatch.context() as patch:
            patch.setattr(Pen, "plate", lambda _, rect, *more: plates.append(rect))
            labels.draw_labels(pen, texts, camera, room, kept_clear)

    monkeypatch.setattr(renderer, "draw_labels", noted)
    for moment in itertools.islice(open_script(name).moments(), 5, 46, 40):
        plates.clear()
        [drawing] = moment.drawings()
        picture(moment, (724, 496), [drawing])
        assert len(kept) >= len(drawing.bodies) and (plates or not drawing.labels)
        for one, other in [*itertools.combinations(plates, 2), *itertools.product(plates, kept)]:
            assert min(one.right, other.right) <= max(one.x, other.x) or min(one.bottom, other.bottom) <= max(
                one.y, other.y
            )
