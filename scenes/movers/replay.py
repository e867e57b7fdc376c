"""A frame made again under the tracer. Code may keep state, so the frames before it are made again too."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from hitbench.collision.response import Body, Move, Step, World
from hitbench.collision.tolerances import SLOP

from ..tracing.steps import Listing
from ..tracing.tracer import Tracer
from .remote_step import checked_move

Numbers = Sequence[float]


class Call(NamedTuple):
    body: Body
    world: World
    dt: float


class Replay(NamedTuple):
    calls: Sequence[Call]
    """Since the mover was reset. The last is traced."""
    move: Move | None = None
    """What came of the last one before. None if it failed."""
    hangs: bool = False
    files: Collection[str] = ()
    """Of the library, to be entered as if they were the method's own."""

    def ends_as(self, traced: "Traced") -> bool:
        if not (self.move and traced.move):
            return self.move is traced.move
        return (self.move.position - traced.move.position).length() <= SLOP * self.calls[-1].body.size


class Traced(NamedTuple):
    listing: Listing
    move: Move | None
    """None if it failed."""
    start: Numbers
    wanted: Numbers
    end: Numbers
    """Where it was, its move and where it ended, in the code's own terms: a center, or a rect's corner in pixels."""
    solids: Sequence[Numbers] = ()
    """The rects that code in pygame's terms was given."""
    failure: tuple[str, str] | None = None
    """A kind of fault, and its detail."""

    @staticmethod
    def of(listing: Listing, call: Call, move: Move | None) -> "Traced":
        body, _, dt = call
        wanted = (body.velocity + body.acceleration * dt) * dt
        return Traced(listing, move, body.position, wanted, move.position if move else body.position)


def traced_here(reset: Callable[[], Step], files: Collection[str], replay: Replay) -> Traced:
    """For a step that runs in this process."""
    step, tracer, (*earlier, last) = reset(), Tracer([*files, *replay.files]), replay.calls
    for call in earlier:
        step(*call)
    move = checked_move(tracer.run(step, *last))
    return Traced.of(tracer.listing, last, move)
