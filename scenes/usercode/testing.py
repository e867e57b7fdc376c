"""One move as a test in the user's own suite."""

from collections.abc import Sequence

from ..model.rects import Pair, Rect, RectMove, tidy
from ..movers.program import TIMEOUT, Command, Function
from ..movers.spec import Calling
from ..referee import Allow
from ..search.single_moves import tried

__all__ = ["assert_sound"]


def assert_sound(
    function: str = "", *, rect: Rect, move: Pair, solids: Sequence[Rect], command: str = "", allow: str = "",
    rect_type: str = "auto", plane: str = "xy", timeout: float = TIMEOUT, form: str = "auto",
) -> None:  # fmt: skip
    """Fails if the referee finds a fault in this move. The code runs in its own process, so a hang fails too."""
    __tracebackhide__ = True
    calling = Calling(form=form, rect=rect_type)
    with Command(command, timeout=timeout) if command else Function(function, calling, timeout=timeout) as program:
        if command:  # a program that fails at its first question is taken to be set up wrongly
            tried(program, RectMove(rect, (0, 0), []), Allow())
        _, to, fault = tried(program, RectMove(rect, move, solids, plane), Allow.parse([allow]))
    if fault:
        ending = f"It ended at {tuple(tidy(to))}." if to else fault.detail
        raise AssertionError(f"{fault.kind}: {fault.happened} {ending}")
