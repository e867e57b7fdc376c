"""Each function has a planted fault, and a comment on the line that should be blamed for it."""

import itertools
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS, Move
from hitbench.scenes.explain.explanation import explain
from hitbench.scenes.explain.stills import Stills
from hitbench.scenes.playback.options import Options
from support.cli import ROOT

WALL = ROOT / "examples/scenes/thick-wall.toml"


def first_fault(scene, method, kind, **settings):
    moments = []
    for moment in itertools.islice(Options.of(method, **settings).open(scene).moments(), 200):
        moments.append(moment)
        if any(fault.kind == kind for fault in moment.frame.faults):
            return explain(moments, kind)
    raise AssertionError(f"no {kind}")


def pushes_too_far(rect, movement, solids):
    rect.x += movement[0]
    for wall in solids:
        if rect.colliderect(wall):
            rect.right = wall.left - 8  # gap
    rect.y += movement[1]
    return rect


def drops_the_move(rect, movement, solids):
    dx, dy = movement
    for wall in solids:
        if rect.move(dx, 0).colliderect(wall):
            dx = 0  # gap
    rect.move_ip(dx, dy)


def refuses(rect, movement, solids):
    moved = pygame.Rect(rect).move(movement)
    if moved.collidelist(solids) >= 0:  # gap
        return rect
    return moved


def works_on_copies(rect, movement, solids):
    x, y = rect.x + movement[0], rect.y + movement[1]
    for wall in solids:
        if x + rect.w > wall.left:
            x = wall.left - rect.w + 3  # sink
    rect.topleft = x, y


def feels_too_far_ahead(rect, movement, solids):
    for _ in range(int(movement[0])):
        if rect.move(6, 0).collidelist(solids) >= 0:  # gap
            break
        rect.x += 1


def shortens_wrongly(rect, movement, solids):
    room = min([movement[0], *(wall.left - rect.right - 7 for wall in solids)])  # gap
    rect.x += room
    rect.y += movement[1]


class Player(pygame.sprite.Sprite):
    def update(self, movement, solids):
        self.pos = pygame.Vector2(self.rect.center) + movement
        for wall in solids:
            if self.pos.x + self.rect.w / 2 > wall.left:
                self.pos.x = wall.left - self.rect.w / 2 - 8  # gap
        self.rect.center = self.pos


def as_a_sprite(rect, movement, solids):
    player = Player()
    player.rect = rect.copy()
    player.update(movement, solids)
    return player.rect


def as_a_dict(rect, movement, solids):
    player = {"rect": rect.move(movement), "lives": 3}
    for wall in solids:
        if player["rect"].colliderect(wall):
            player["rect"].right = wall.left - 8  # gap
    return player["rect"]


def pushed_out(position, overlap):
    return position + overlap.normal * overlap.depth / 2  # sink


def in_a_helper(body, world, dt):
    position = body.position + body.velocity * dt
    for overlap in world.overlapping(body.at(position)):
        position = pushed_out(position, overlap)
    return Move(position, body.velocity)


class Flickers:
    is_down = False

    def __call__(self, body, world, dt):
        self.is_down = not self.is_down  # jitter
        move = METHODS["exact"].step(body, world, dt)
        return Move(move.position, move.velocity, grounded=self.is_down)


def keeps_falling(body, world, dt):
    velocity = body.velocity + body.acceleration * dt  # windup
    move = METHODS["exact"].step(replace(body, velocity=velocity, acceleration=Vec3(0, 0, 0)), world, dt)
    return Move(move.position, velocity)


@pytest.mark.parametrize(
    ("function", "kind", "scene"),
    [
        *(
            (each, "gap", WALL)
            for each in (pushes_too_far, drops_the_move, refuses, feels_too_far_ahead, shortens_wrongly)
        ),
        (as_a_sprite, "gap", WALL),
        (as_a_dict, "gap", WALL),
        (works_on_copies, "sink", WALL),
        (in_a_helper, "sink", WALL),
        (Flickers, "jitter", "seams"),
        (keeps_falling, "windup", "seams"),
    ],
)
def test_the_planted_line_is_blamed(function, kind, scene):
    blame = first_fault(scene, function, kind, **{"speed": 0} if scene == "seams" else {}).blame
    assert Path(blame.file).read_text().splitlines()[blame.line - 1].endswith(f"# {kind}"), blame


@pytest.mark.parametrize(
    ("scene", "method", "kind", "settings", "source"),
    [
        ("box-response", "push-both", "fling", {"direction": -30}, "box.position = box.position.with_axis("),
        ("seams", "push-shortest", "snag", {}, "step.position += overlap.normal * overlap.depth"),
        ("sphere-sphere", "sphere-overlap", "tunnel", {}, "step.position += step.velocity * dt"),
        (WALL, "stop", "gap", {}, "walls = ["),
    ],
)
def test_the_exhibits(scene, method, kind, settings, source):
    assert first_fault(scene, method, kind, **settings).blame.source.strip().startswith(source)


def test_the_picture_follows_the_code_in_its_own_units():
    explanation = first_fault(WALL, pushes_too_far, "gap")
    stills, steps = Stills(explanation), explanation.listing.steps
    test = next(index for index, step in enumerate(steps) if step.branch)
    depth = steps[test].known["rect"].x + steps[test].known["rect"].w - steps[test].known["wall"].x

    def labels(index):
        return {label.text for label in stills.at(index).drawing.labels}

    assert f"{depth} px deep" in labels(test) and stills.at(test).shaded
    assert {f"moved by ({-depth - 8}, 0)", "gap 8 px", "right place"} <= labels(explanation.guilty)
    assert [index for index in range(len(steps)) if stills.is_notable(index)] == [0, test, explanation.guilty]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_traced_without_a_change_and_drawn(method):
    moments = list(itertools.islice(Options.of(method, speed=48).open("box-response").moments(), 9))
    explanation = explain(moments)
    assert explanation.subject.end == moments[-1].frame.position and not explanation.note
    stills = Stills(explanation)
    assert all(stills.at(index).drawing.filled for index in range(0, len(explanation.listing.steps), 5))


@pytest.mark.parametrize(
    ("preset", "file"),
    [("obb-obb", "obb_obb.py"), ("box-box", "aabb_aabb.py"), ("segment-triangle", "segment_triangle.py")],
)
def test_presets_step_through_their_own_algorithm(preset, file):
    explanation = explain(list(itertools.islice(Options.of().open(preset).moments(), 20)))
    assert file in {Path(each).name for each in explanation.listing.sources}
    assert Stills(explanation).at(len(explanation.listing.steps) - 1).drawing.filled
