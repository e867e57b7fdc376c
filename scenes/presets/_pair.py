"""The base of presets that only ask whether two shapes meet: one is steered, and either can be dragged."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from hitbench.collision import Shape, Vec3, contact
from hitbench.collision.vec import ZERO

from ..aim import aim
from ..drawing import Bar
from ..palette import BODY, OTHER
from ..preset import Controls, Frame, Preset
from ..settings import Settings

__all__: list[str] = []


class Pair(NamedTuple):
    a: Vec3
    b: Vec3
    velocity: Vec3 = ZERO
    travel: float = 0.0
    steered: bool = False


class PairPreset(Preset[Pair]):
    home = ZERO
    """The middle of the line that A swings along."""
    swing = 1.0
    """How far it goes to either side."""

    @abstractmethod
    def shapes(self, state: Pair, settings: Settings) -> tuple[Shape, Shape]: ...

    def start(self, settings: Settings) -> Pair:
        return Pair(self._on_the_swing(0.0, settings), ZERO)

    def step(self, state: Pair, settings: Settings, controls: Controls) -> Pair:
        if controls.action:
            state = state._replace(steered=False)
        if state.steered or controls.steer != ZERO:
            velocity = controls.steer.normalized() * float(settings.speed)
            return state._replace(a=state.a + velocity * settings.dt, velocity=velocity, steered=True)
        travel = state.travel + settings.speed * settings.dt
        a = self._on_the_swing(travel, settings)
        return Pair(a, state.b, (a - state.a) / settings.dt, travel)

    def _on_the_swing(self, travel: float, settings: Settings) -> Vec3:
        along = self.swing - abs(travel % (4 * self.swing) - 2 * self.swing)
        return self.home + aim(settings.direction, settings.heading) * along

    def report(self, state: Pair, settings: Settings) -> Frame:
        return Frame(state.a, state.velocity)

    def stats(self, state: Pair, settings: Settings) -> dict[str, Any]:
        found = contact(*self.shapes(state, settings))
        return {"overlap": found is not None, "depth": found.depth if found else 0.0}

    def handles(self, state: Pair, settings: Settings) -> Sequence[Shape]:
        return self.shapes(state, settings)

    def dragged(self, state: Pair, settings: Settings, handle: int, center: Vec3) -> Pair:
        return state._replace(b=center, steered=True) if handle else state._replace(a=center, steered=True)


def interval_bars(a: tuple[float, float], b: tuple[float, float], reach: float) -> list[Bar]:
    """Two shadows on one axis, drawn to a scale on which `reach` is half the row."""
    middle = (min(a[0], b[0]) + max(a[1], b[1])) / 2
    reach = max(reach, max(a[1], b[1]) - middle)

    def along(value: float) -> float:
        return 0.5 + (value - middle) / (2 * reach)

    return [Bar(along(a[0]), along(a[1]), BODY), Bar(along(b[0]), along(b[1]), OTHER)]
