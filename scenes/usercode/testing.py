"""One move as a test in the user's own suite, and the text of such a test."""

import json
from collections.abc import Mapping, Sequence

from ..model.rects import Pair, Rect, Trial, tidy
from ..movers.program import TIMEOUT, Command, Function
from ..referee import Allow
from ..referee.rect_moves import Outcome
from ..search.verdict import tried

__all__ = ["assert_sound"]


def assert_sound(
    function: str = "", *, rect: Rect, move: Pair, solids: Sequence[Rect], command: str = "", allow: str = "",
    rect_type: str = "auto", plane: str = "xy", timeout: float = TIMEOUT,
) -> None:  # fmt: skip
    """Fails if the referee finds a fault in this move. The code runs in its own process, so a hang fails too."""
    __tracebackhide__ = True
    with (
        Command(command, timeout=timeout) if command else Function(function, rect=rect_type, timeout=timeout) as program
    ):
        if command:  # a program that fails at its first question is taken to be set up wrongly
            tried(program, Trial(rect, (0, 0), []), Allow())
        _, to, fault = tried(program, Trial(rect, move, solids, plane), Allow.parse([allow]))
    if fault:
        ending = f"It ended at {tuple(tidy(to))}." if to else fault.detail
        raise AssertionError(f"{fault.kind}: {fault.happened} {ending}")


def pytest_text(outcome: Outcome, function: str, options: Mapping[str, str]) -> str:
    """`options` are further arguments of `assert_sound`."""
    trial, fault = outcome.trial, outcome.fault
    assert fault
    options = {**options, "plane": "" if trial.plane == "xy" else trial.plane}
    arguments = [
        *([_quoted(function)] if function else []),
        *(f"{name}={_quoted(value)}" for name, value in options.items() if value),
        f"rect={tuple(tidy(trial.rect))}",
        f"move={tuple(tidy(trial.move))}",
        f"solids={[tuple(tidy(solid)) for solid in trial.solids]}",
    ]
    lines = [
        f"from {__name__} import assert_sound\n\n",
        f"def test_no_{fault.kind}():",
        "    assert_sound(",
        *(f"        {argument}," for argument in arguments),
        "    )\n",
    ]
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
