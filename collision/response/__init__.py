"""What a body does about a collision. Every method is one function: `step(body, world, dt) -> Move`.

The flawed ones are exhibits. Each is an idiom found in real games, and fails exactly as that idiom does.
"""

from .methods import METHODS, Method, Step
from .model import Body, Leg, Move, Solid
from .world import World

__all__ = ["METHODS", "Body", "Leg", "Method", "Move", "Solid", "Step", "World"]
