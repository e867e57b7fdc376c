"""Our own `step(body, world, dt)`, called in the worker."""

import base64
import pickle
from collections.abc import Sequence
from typing import Any

from hitbench.collision import Contact, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.response import Body, Leg, Move, Solid
from hitbench.collision.response.model import Gait


def packed(*values: object) -> str:
    """Shapes must arrive with the very same bits, so they are not built again from their numbers."""
    return base64.b64encode(pickle.dumps(values)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


def step_question(body: Body, solids: Sequence[Solid], dt: float) -> dict[str, Any]:
    return {"step": packed(body, solids, dt)}


def move_in(answer: dict[str, Any]) -> Move:
    return Move(
        Vec3(*answer["position"]),
        Vec3(*answer["velocity"]),
        [Contact(depth, Vec3(*normal), Vec3(*point)) for depth, normal, point in answer["contacts"]],
        answer["grounded"],
        [Vec3(*point) for point in answer["path"]],
        [Leg(Arc(*(Vec3(*vector) for vector in arc)), duration) for arc, duration in answer["legs"]],
        answer["crushed"],
        answer["gait"] and Gait(*answer["gait"]),
    )
