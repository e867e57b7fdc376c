"""What happens on the bench: scenes, presets, the simulation, recordings and the referee. Nothing here draws."""

from .body_preset import BodyPreset
from .drawing import Drawing, View
from .errors import InputError
from .preset import Controls, Frame, Preset
from .referee import Fault
from .running import Run, compare, run
from .scene import Scene
from .settings import Parameter, Settings

__all__ = [
    "BodyPreset",
    "Controls",
    "Drawing",
    "Fault",
    "Frame",
    "InputError",
    "Parameter",
    "Preset",
    "Run",
    "Scene",
    "Settings",
    "View",
    "compare",
    "run",
]
