"""Methods that jitter."""

from dataclasses import replace

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS


def shaking(body, world, dt):
    """Pushes clear of the floor by more than a frame's fall."""
    move = METHODS["push-axes"].step(body, world, dt)
    return replace(move, position=move.position + Vec3(0.0, 0.016, 0.0) * move.grounded)


def flickering(body, world, dt):
    move = METHODS["push-axes"].step(body, world, dt)
    return replace(move, grounded=round(body.position.x * 10) % 2 == 0)
