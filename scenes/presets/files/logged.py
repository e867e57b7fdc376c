"""What the presets of both formats of trace share. Frame N shows the Nth move."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hitbench.collision.response import Move

from ...model.errors import InputError
from ...model.settings import Parameter, Settings
from ...movers.mover import Mover
from ...referee import Allow
from ...simulation.preset import Preset, State

WIDEST_VIEW = 30
"""In body sizes. Of a trace that goes farther, a part is shown at a time."""
TRAIL = 40
REST = 1.5
"""Seconds for which a fault stays marked, and the last move stays in sight."""
AS_LOGGED = Mover("as logged", lambda: lambda body, world, dt: Move(body.position, body.velocity))
"""For drawing a motion that no method made."""


class LoggedPreset(Preset[State]):
    hint = "Press N for the next fault, P to pause, and , or . to go back and forward."

    def __init__(self, path: Path, length: int, warning: str) -> None:
        self.name, self.source = path.name, {"trace": str(path)}
        self.length, self.warning = length, warning

    def shared_parameters(self) -> list[Parameter]:
        allow = Parameter("allow", "", "such as skin=0.01,gap: what the referee lets pass", restarts=True)
        return [*super().shared_parameters(), allow]

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        if "method" in values:
            raise InputError("a trace plays the moves that were logged, so it takes no method")
        checked = super().checked(values)
        Allow.parse([checked.get("allow", "")])
        return checked

    def method_name(self, settings: Settings) -> str:
        return AS_LOGGED.name
