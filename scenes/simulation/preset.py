"""What every scene on the bench provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from hitbench.collision import Shape, Vec3
from hitbench.collision.vec import ZERO

from ..model.drawing import Drawing, View
from ..model.errors import unknown
from ..model.settings import Parameter, Settings, motion_parameters
from ..movers.registry import name_of
from ..referee import Fault

State = TypeVar("State")
NO_METHOD = "overlap"
"""The method's name in a preset that has none to choose."""


class Controls(NamedTuple):
    """The keys, as one frame sees them."""

    steer: Vec3 = ZERO
    """Right, up, and toward the viewer: each -1, 0 or 1."""
    action: bool = False
    """Whether Space was pressed since the last frame."""


class Switch(NamedTuple):
    """A check box in the panel. A click gives the setting `name` the value `value`."""

    label: str
    is_on: bool
    tip: str
    name: str
    value: Any


class Question(NamedTuple):
    """A call of the library that can be stepped through."""

    ask: Callable[[], object]
    draw: Callable[[Drawing, Mapping[str, Any]], None]
    """Draws the scene at one line, given the variables there by name."""


@dataclass(frozen=True)
class Frame:
    """How one step ended."""

    position: Vec3
    velocity: Vec3
    faults: tuple[Fault, ...] = ()
    stats: Mapping[str, Any] = field(default_factory=dict)


class Preset(ABC, Generic[State]):
    """A scene that can be stepped and drawn.

    States are immutable, and a step depends on nothing but its arguments. That is what makes replays exact, and
    lets the window go back in time.
    """

    name = ""
    summary = ""
    hint = ""
    """One line on what to try."""
    order = 1000
    """Its place in the list. The hundreds say under which of the `presets.TOPICS` it stands."""

    speed, direction, heading, fps = 6.0, 0.0, 0.0, 60.0
    parameters: Sequence[Parameter] = ()
    """Its own, beyond those four."""
    method_parameter = ""
    """The parameter that `--method` sets and the M key cycles, if there is one."""
    comes_back = False
    """Whether it starts again by itself once the body is lost. If not, the window does that."""
    stepped_through: Sequence[ModuleType] = ()
    """Modules of the library whose lines are shown when a frame is explained, beside the method's own."""
    is_slow = False
    """Whether drawing may have to wait, for the compiler or a long search."""

    @abstractmethod
    def start(self, settings: Settings) -> State: ...

    @abstractmethod
    def step(self, state: State, settings: Settings, controls: Controls) -> State: ...

    @abstractmethod
    def report(self, state: State, settings: Settings) -> Frame:
        """Asked after every step, so it must be quick."""

    @abstractmethod
    def draw(self, state: State, settings: Settings, drawing: Drawing) -> None: ...

    @abstractmethod
    def view(self, settings: Settings) -> View: ...

    def stats(self, state: State, settings: Settings) -> dict[str, Any]:
        """Figures for `run`, asked only when they are wanted."""
        return {}

    def question(self, state: State, settings: Settings) -> Question | None:
        """What to explain, where a frame moves no body."""
        return None

    def changed(self, state: State, settings: Settings, name: str) -> State:
        """The state once a setting has been changed live."""
        return self.start(settings) if self.all_parameters[name].restarts else state

    def handles(self, state: State, settings: Settings) -> Sequence[Shape]:
        """The shapes that the mouse can drag."""
        return ()

    def dragged(self, state: State, settings: Settings, handle: int, center: Vec3) -> State:
        return state

    def switches(self, settings: Settings) -> Iterable[Switch]:
        return ()

    def ignored(self, settings: Settings) -> Iterable[str]:
        """The parameters that make no difference to the chosen method."""
        return ()

    def is_lost(self, state: State) -> bool:
        """Whether the body has left for good, so that the window should start again."""
        return False

    def shared_parameters(self) -> list[Parameter]:
        return motion_parameters(self.speed, self.direction, self.heading, self.fps)

    @cached_property
    def all_parameters(self) -> dict[str, Parameter]:
        return {parameter.name: parameter for parameter in (*self.shared_parameters(), *self.parameters)}

    @cached_property
    def source(self) -> dict[str, Any]:
        """What a recording stores in order to open this again."""
        return {"preset": self.name}

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Settings as a person gave them, under their own names and of their own types."""
        checked = {}
        for given, value in values.items():
            name = given.strip().lower().replace("-", "_")
            name = self.method_parameter if name == "method" and self.method_parameter else name
            if name not in self.all_parameters:
                raise unknown(f"setting for {self.name}:", given, self.all_parameters)
            checked[name] = self.all_parameters[name].check(value)
        return checked

    def settings(self, values: Mapping[str, Any]) -> Settings:
        return Settings(
            {name: parameter.default for name, parameter in self.all_parameters.items()} | self.checked(values)
        )

    def method_name(self, settings: Settings) -> str:
        return name_of(settings.get(self.method_parameter, NO_METHOD))
