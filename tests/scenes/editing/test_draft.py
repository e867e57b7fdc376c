"""Editing a scene, without a window."""

import math
import random
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from hitbench.collision import Aabb, Capsule, Hull, Obb, Sphere, Triangle, Vec3, contact
from hitbench.scenes import BodyPreset, InputError, run
from hitbench.scenes.editing import grips, shapes, stock
from hitbench.scenes.editing.draft import BODY, Draft, file_of
from hitbench.scenes.editing.preview import Preview
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets import built_in
from hitbench.scenes.presets.files.scene import FilePreset
from support.cli import ROOT

WITH_A_BODY = [name for name, preset in built_in().items() if isinstance(preset, BodyPreset)]
SHAPES = [
    Aabb((1, 2, 3), (2, 4, 7)),
    Obb((1, 2, 3), (0.5, 1, 2), Rotation.from_euler("xyz", (10, 20, 30), degrees=True).as_matrix().T),
    Triangle((0, 0, 0), (2, 1, 0), (0, 3, 1)),
    Hull([(0, 0, 0), (2, 0, 0), (0, 3, 0), (0, 0, 1), (1, 1, 1)]),
    Capsule((0, 0, 0), (1, 2, 0), 0.5),
    Sphere((1, 2, 3), 2),
]


def draft_of(scene, **settings):
    moment = open_script(scene).with_settings(settings).at(0)
    return Draft(file_of(moment.preset, moment.settings), "mine.toml")


def ahead(draft):
    preset = FilePreset(draft.name, draft.file)
    preview = Preview(preset, preset.settings({}))
    preview.work()
    return preview


@pytest.mark.parametrize("shape", SHAPES)
def test_a_turn_is_scipys(shape):
    rng = random.Random(1)
    for axis, degrees in [(1, 90), (2, 180), *((rng.randrange(3), rng.uniform(-180, 180)) for _ in range(10))]:
        turn, center = Rotation.from_euler("xyz"[axis], degrees, degrees=True), shape.center
        turned = shapes.turned(shape, axis, degrees)
        for way in np.random.default_rng(2).normal(size=(8, 3)):
            seen = turned.extent(Vec3(*turn.apply(way).tolist()), center)
            assert seen == pytest.approx(shape.extent(Vec3(*way.tolist()), center), abs=1e-7)


@pytest.mark.parametrize("shape", SHAPES)
def test_dragging_a_side_leaves_the_other_where_it_was(shape):
    for axis, along in enumerate(shapes.axes_of(shape)):
        low, high = shape.extent(along)
        assert shapes.stretched(shape, axis, 1, 6.0).extent(along) == pytest.approx((low, low + 6))
        assert shapes.stretched(shape, axis, -1, 6.0).extent(along) == pytest.approx((high - 6, high))


@pytest.mark.parametrize("name", WITH_A_BODY)
def test_every_preset_is_a_starting_point_and_takes_every_kind_of_solid(name):
    draft = draft_of(name)
    draft.save(Path("same.toml"))
    if name != "jump":  # which jumps by itself on its first frame
        assert run("same.toml", frames=1).frames[0].position == run(name, frames=1).frames[0].position
    for kind in stock.SOLIDS:
        draft.add(kind, draft.scene.bounds)
    draft.save(Path("more.toml"))
    assert draft_of("more.toml").file == draft.file


@pytest.mark.parametrize("kind", stock.SOLIDS)
def test_a_new_solid_stands_on_the_floor_clear_of_the_rest(kind):
    draft = Draft(stock.NEW, "new.toml")
    draft.add("box", draft.scene.bounds)
    draft.add(kind, draft.scene.bounds)
    others = [draft.scene.shape.moved(draft.scene.position), *(solid.shape for solid in draft.scene.solids[1:-1])]
    assert not any(found.depth > 1e-6 for other in others if (found := contact(draft.shape, other)))
    assert -0.2 < draft.shape.bounds.min.y < 1e-6  # a ramp's foot is sunk, so that it has no lip


def test_thinning_a_wall_lets_the_path_through():
    draft = draft_of(ROOT / "examples/scenes/thick-wall.toml", method="push-axes", speed=120)
    assert not ahead(draft).marks
    draft.selected = 0
    far_side = grips.resize_grips(draft, draft.shape)[0]
    far_side.drag(Vec3(-100, 0, 0), 0.1)
    assert shapes.size_of(draft.shape).x == 0.1
    draft.selected = BODY
    grips.move_grip(draft).drag(Vec3(draft.scene.solids[0].shape.min.x - draft.scene.position.x - 2.7, 0, 0), 0)
    assert [(kind, frame) for kind, (frame, _) in ahead(draft).marks.items()] == [("tunnel", 2)]


def test_the_path_ahead_is_what_the_saved_file_does():
    draft = draft_of("slopes", method="exact")
    draft.add("hull", draft.scene.bounds)
    grips.aim_grip(draft).drag(Vec3(0.3, 2.0, 0.0), 0.1)
    assert draft.scene.drive is None and draft.scene.velocity.y > 0, "held input cannot point up"
    draft.save(Path("mine.toml"))
    assert ahead(draft).positions[1:] == [frame.position for frame in run("mine.toml", frames=60).frames]


@pytest.mark.parametrize("speed", [0, 0.5, 18, 6000])
def test_the_arrows_tip_follows_the_mouse(speed):
    draft = draft_of("box-response", speed=speed)
    grip, offset = grips.aim_grip(draft), Vec3(0.4, 0.7, 0.0)
    grip.drag(offset, 0)
    assert grips.aim_grip(draft).place == pytest.approx(grip.place + offset, abs=1e-2)
    grip.drag(offset, 0.1)
    x, y, _ = draft.scene.drive
    assert math.remainder(math.degrees(math.atan2(y, x)), 5) == pytest.approx(0, abs=1e-5)


def test_any_edits_save_reopen_and_undo():
    draft, rng = Draft(stock.NEW, "new.toml"), random.Random(3)

    def offset():
        return Vec3(*(rng.uniform(-3, 3) for _ in range(3)))

    edits = [
        lambda: draft.add(rng.choice(list(stock.SOLIDS)), draft.scene.bounds),
        lambda: grips.move_grip(draft).drag(offset(), rng.choice([0, 0.1])),
        lambda: rng.choice(grips.resize_grips(draft, draft.shape)).drag(offset(), rng.choice([0, 0.1])),
        lambda: draft.reshape(shapes.turned, rng.randrange(3), rng.choice([90, 15, 33.3])),
        lambda: grips.aim_grip(draft).drag(offset(), 0.1),
        lambda: draft.change_body(rng.choice(list(stock.BODIES))),
        lambda: draft.solid and draft.change_solid(one_way=True, velocity=offset()),
        lambda: draft.hold(rng.random() < 0.5),
        draft.duplicate,
        draft.delete,
    ]
    versions = [draft.file]
    for _ in range(150):
        draft.selected = rng.choice([BODY, rng.randrange(BODY, len(draft.scene.solids))])
        rng.choice(edits)()
        draft.settle()
        versions += [draft.file] * (draft.file != versions[-1])
        draft.save(Path("new.toml"))
        assert draft_of("new.toml").file == draft.file
    assert len(versions) > 90
    for version in reversed(versions[:-1]):
        draft.undo()
        assert draft.file == version and draft.is_unsaved
    for version in versions[1:]:
        draft.redo()
        assert draft.file == version
    assert not draft.is_unsaved


def test_a_whole_drag_is_one_step_and_a_new_edit_ends_redo():
    draft = Draft(stock.NEW, "new.toml")
    draft.selected = 1
    grip = grips.move_grip(draft)
    for far in (0.04, 0.33, 1.26):
        grip.drag(Vec3(far, 0, 0), 0.1)
    assert draft.shape.center == (8.8, 2.5, 0)
    draft.undo()
    assert draft.file == stock.NEW and not draft.can_undo and not draft.is_unsaved
    draft.selected = 1
    draft.delete()
    draft.settle()
    assert not draft.can_redo


@pytest.mark.parametrize(
    ("selected", "edit"),
    [(0, (shapes.moved, Vec3(2e9, 0, 0))), (0, (shapes.resized, 0, -1)), (BODY, (shapes.moved, Vec3(math.nan, 0, 0)))],
)
def test_what_no_file_could_hold_is_refused(selected, edit):
    draft = Draft(stock.NEW, "new.toml")
    draft.selected = selected
    with pytest.raises(InputError):
        draft.reshape(*edit)
    assert draft.file == stock.NEW


def test_a_ray_picks_the_nearest_solid_and_the_body_even_behind_one():
    draft = Draft(stock.NEW, "new.toml")
    assert draft.at(Vec3(7.5, 20, 0), Vec3(0, -50, 0), 0.01) == 1
    assert draft.at(Vec3(7.5, -20, 0), Vec3(0, 50, 0), 0.01) == 0
    assert draft.at(Vec3(-5, -20, 0), Vec3(0, 50, 0), 0.01) == BODY
    assert draft.at(Vec3(0, 3, 20), Vec3(0, 0, -50), 0.01) is None
