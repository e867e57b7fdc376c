"""What goes to and from our own `step(body, world, dt)`, which may be in the worker."""

import base64
import pickle
from dataclasses import replace
from typing import Any

from hitbench.collision import Contact
from hitbench.collision.impact import Arc
from hitbench.collision.response import Leg, Move
from hitbench.collision.vec import as_vec

from ..model.errors import InputError


def packed(*values: object) -> str:
    """Shapes must arrive with the very same bits, so they are not built again from their numbers."""
    return base64.b64encode(pickle.dumps(values)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


def checked_move(move: Any) -> Move:
    """With its vectors as Vec3s, whatever a user's code has built them of."""
    if not isinstance(move, Move):
        raise InputError(f"a step must return a Move, not {move!r:.200}")
    try:
        position, velocity = as_vec(move.position, "position"), as_vec(move.velocity, "velocity")
        path = [as_vec(point, "each point of path") for point in move.path]
    except (TypeError, ValueError) as error:
        raise InputError(f"in the Move that the step returned, {error}") from None
    return Move(position, velocity, move.contacts, bool(move.grounded), path, move.legs, bool(move.crushed), move.gait)


def plain_move(given: Any) -> Move:
    """The same with nothing of the user's own types in it, so that it can leave their process."""
    move = checked_move(given)
    try:
        contacts = [Contact(float(depth), as_vec(n, "a normal"), as_vec(p, "a point")) for depth, n, p in move.contacts]
        legs = [Leg(Arc(*(as_vec(vector, "a leg") for vector in arc)), float(duration)) for arc, duration in move.legs]
    except (TypeError, ValueError) as error:
        raise InputError(f"in the Move that the step returned, {error}") from None
    return replace(move, contacts=contacts, legs=legs)
