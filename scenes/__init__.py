"""What happens on the bench: scenes, presets, the simulation, recordings and the referee. Nothing here draws."""

import sys

from .model.drawing import Drawing, View
from .model.errors import InputError
from .model.scene import Scene
from .model.settings import Parameter, Settings
from .playback.running import Run, compare, run
from .referee import Fault
from .simulation.body_preset import BodyPreset
from .simulation.preset import Controls, Frame, Preset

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

# These modules were released one folder up, and stay importable from there.
_MOVED = {"model": "drawing errors scene settings", "playback": "running", "simulation": "body_preset preset"}
for _folder, _names in _MOVED.items():
    for _name in _names.split():
        globals()[_name] = sys.modules[f"{__name__}.{_name}"] = sys.modules[f"{__name__}.{_folder}.{_name}"]
