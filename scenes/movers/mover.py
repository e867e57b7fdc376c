"""The one record through which the bench sees whatever moves a body."""

from collections.abc import Callable
from dataclasses import dataclass

from hitbench.collision.response import Body, Step

from ..referee import Allow
from ..referee.faults import NOTHING
from .replay import Replay, Traced


class UserCodeFault(Exception):
    """The code gave no answer that can be judged. It can be asked again."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(f"{kind}: {detail}")
        self.kind, self.detail = kind, detail


@dataclass(frozen=True, eq=False)
class Mover:
    name: str
    reset: Callable[[], Step]
    """Gives the step for a new run, with no state left from another. That step may raise `UserCodeFault`."""
    body: str = "any"
    """The kind of body that it can move."""
    allow: Callable[[Body], Allow] = lambda body: NOTHING
    """What it declares to be meant. The lengths may depend on the size of the body."""
    trace: Callable[[Replay], Traced] | None = None
    """None if its code is not Python."""
    pixels: Callable[[Body], float] | None = None
    """For code in pygame's terms: how many pixels it is given to a unit."""
    other_bodies: tuple[str, ...] = ()
    is_flat: bool = False
    """Whether it knows nothing of z. Its body then keeps to the plane that it is in."""
    branch: Callable[[Step], Step] = lambda step: step
    """Gives a step that goes on from the same state, and leaves that one as it is, if the mover can do that."""
    is_built_in: bool = False
    """If so, its moves are well formed, and the same frame always gets the same one, so it is not asked twice."""

    def takes(self, kind: str) -> bool:
        return self.body in ("any", kind) or kind in self.other_bodies
