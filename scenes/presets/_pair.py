"""The base of presets that only ask whether two shapes meet: one is steered, and either can be dragged."""

import dataclasses
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from hitbench.collision import Aabb, Hull, Obb, Segment, Shape, Sphere, Triangle, Vec3, contact
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.vec import ZERO

from ..model.aim import aim
from ..model.drawing import Bar
from ..model.errors import InputError, unknown
from ..model.settings import Parameter, Settings, parse_numbers
from ..palette import BODY, OTHER
from ..simulation.preset import Controls, Frame, Preset

PAIR = Parameter("pair", "", "the numbers of two shapes to show instead, as `check --query` writes them", restarts=True)
ANSWER = Parameter("answer", "", "the wrong answer that `check --query` got for them", restarts=True)
_NAMED: dict[str, type] = {"hull": Hull, "box": Aabb, "obb": Obb, "sphere": Sphere}
_VECTORS: dict[type, int] = {Aabb: 2, Obb: 5, Segment: 2, Sphere: 1, Triangle: 3}
_A = TypeVar("_A", bound=Shape)
_B = TypeVar("_B", bound=Shape)
_Kind = TypeVar("_Kind", Aabb, Obb, Shape)


class Pair(NamedTuple):
    a: Vec3
    b: Vec3
    velocity: Vec3 = ZERO
    travel: float = 0.0
    steered: bool = False


class PairPreset(Preset[Pair], Generic[_Kind]):
    home = ZERO
    """The middle of the line that A swings along."""
    swing = 1.0
    """How far it goes to either side."""
    kind: type[_Kind]

    @abstractmethod
    def own_shapes(self, state: Pair, settings: Settings) -> tuple[_Kind, _Kind]:
        """What it shows unless the `pair` setting gives others."""

    def given(self, text: str) -> tuple[_Kind, _Kind]:
        return parse_pair(text, self.kind, self.kind)

    def shapes(self, state: Pair, settings: Settings) -> tuple[_Kind, _Kind]:
        if not settings.pair:
            return self.own_shapes(state, settings)
        a, b = self.given(settings.pair)
        return a.moved(state.a - a.center), b.moved(state.b - b.center)

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        checked = super().checked(values)
        if checked.get("pair"):
            self.given(checked["pair"])
        return checked

    def start(self, settings: Settings) -> Pair:
        if settings.pair:
            a, b = self.given(settings.pair)
            return Pair(a.center, b.center, steered=True)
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


def pair_text(*shapes: Shape) -> str:
    """Every number of each shape, in the order of its fields."""
    return _spelled(tuple(map(dataclasses.astuple, shapes)))


def _spelled(value: Any) -> str:
    return " ".join(map(_spelled, value)) if isinstance(value, tuple) else repr(value)


def parse_pair(text: str, first: type[_A], second: type[_B]) -> tuple[_A, _B]:
    counts = [3 * _VECTORS[kind] + (kind is Sphere) for kind in (first, second)]
    try:
        numbers = tuple(float(word) for word in text.replace(",", " ").split())
        if len(numbers) != sum(counts) or not all(abs(number) <= LARGEST_COORDINATE for number in numbers):
            raise ValueError(f"it needs {sum(counts)} numbers within the limit of 1e9")
        return _shape(first, numbers[: counts[0]]), _shape(second, numbers[counts[0] :])
    except ValueError as error:
        raise InputError(f"pair: {error}") from None


def named_text(*shapes: Shape) -> str:
    """For a preset that takes any shapes: "sphere 0 0 0 1; hull 0 0 0 ..."."""
    names = {kind: name for name, kind in _NAMED.items()}
    return "; ".join(
        f"{names[type(shape)]} {_spelled(shape.points) if isinstance(shape, Hull) else pair_text(shape)}"
        for shape in shapes
    )


def parse_named(text: str) -> tuple[Shape, Shape]:
    parts = [part.strip().partition(" ") for part in text.split(";")]
    if len(parts) != 2:
        raise InputError('pair: it needs two shapes, as in "sphere 0 0 0 1; box 0 0 0 2 2 2"')
    a, b = (_named_shape(name, tuple(parse_numbers(numbers, "pair", "0 0 1"))) for name, _, numbers in parts)
    return a, b


def _named_shape(name: str, numbers: tuple[float, ...]) -> Any:
    if (kind := _NAMED.get(name.lower())) is None:
        raise unknown("shape in pair:", name, _NAMED)
    try:
        if kind is not Hull and len(numbers) != (count := 3 * _VECTORS[kind] + (kind is Sphere)):
            raise ValueError(f"it needs {count} numbers for the {name}")
        return _shape(kind, numbers)
    except ValueError as error:
        raise InputError(f"pair: {error}") from None


def _shape(kind: Any, numbers: tuple[float, ...]) -> Any:
    vectors = [numbers[start : start + 3] for start in range(0, len(numbers), 3)]
    if kind is Hull:
        return Hull(vectors)
    if kind is Sphere:
        return Sphere(vectors[0], numbers[3])
    return Obb(vectors[0], vectors[1], vectors[2:]) if kind is Obb else kind(*vectors)


def around(*shapes: Shape) -> Aabb:
    """What a view of them must hold."""
    bounds = shapes[0].bounds.joined(shapes[1].bounds)
    return bounds.grown(max(bounds.half.largest() / 4, 0.1))


def interval_bars(a: tuple[float, float], b: tuple[float, float], reach: float) -> list[Bar]:
    """Two projections on one axis, drawn to a scale on which `reach` is half the row."""
    middle = (min(a[0], b[0]) + max(a[1], b[1])) / 2
    reach = max(reach, max(a[1], b[1]) - middle)

    def along(value: float) -> float:
        return 0.5 + (value - middle) / (2 * reach)

    return [Bar(along(a[0]), along(a[1]), BODY), Bar(along(b[0]), along(b[1]), OTHER)]
