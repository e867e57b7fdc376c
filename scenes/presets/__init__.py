"""The presets. Each is one file in this folder that defines one `Preset`; there is no list to add it to."""

import importlib
import inspect
import pkgutil
import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..formats.files import decode, naming, read_bytes
from ..model.errors import InputError
from ..simulation.preset import Preset

TOPICS = {
    1: "Do two shapes meet?",
    2: "What to do after a hit",
    3: "Casts and sweeps",
    4: "Platformer controllers",
    5: "Many bodies at once",
}
"""In teaching order, by the hundreds of a preset's `order`."""

_USERS_FILES: set[str] = set()


@cache
def built_in() -> dict[str, Preset[Any]]:
    names = [each.name for each in pkgutil.iter_modules(__path__) if not (each.ispkg or each.name.startswith("_"))]
    presets = [_preset_in(importlib.import_module(f"{__name__}.{name}")) for name in names]
    return {preset.name: preset for preset in sorted(presets, key=lambda preset: preset.order)}


def topic_of(preset: Preset[Any]) -> str:
    return TOPICS.get(preset.order // 100, "Your own")


def load_preset_file(path: Path) -> Preset[Any]:
    """Run a user's file, which the command line named, and take the preset that it defines."""
    with naming(path):
        source = decode(read_bytes(path))
        module = sys.modules[f"hitbench_preset_{path.stem}"] = ModuleType(f"hitbench_preset_{path.stem}")
        module.__file__ = str(path)
        _USERS_FILES.add(str(path))
        if (folder := str(path.resolve().parent)) not in sys.path:
            sys.path.append(folder)
        try:
            exec(compile(source, str(path), "exec"), module.__dict__)
            preset = _preset_in(module)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(_described(error, str(path))) from None
    preset.name = preset.name or path.stem
    preset.source = {"code": path.name}
    return preset


def blame(error: BaseException) -> str | None:
    """An error that passed through a user's preset file, in one line that says where. None for any other."""
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__) if frame.filename in _USERS_FILES]
    return f"{files[-1]}: {_described(error, files[-1])}" if files else None


def _described(error: BaseException, file: str) -> str:
    lines = [f"line {frame.lineno}: " for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"{''.join(lines[-1:])}{type(error).__name__}: {error}"


def _preset_in(module: ModuleType) -> Preset[Any]:
    classes = [value for value in vars(module).values() if inspect.isclass(value) and issubclass(value, Preset)]
    own = [kind for kind in classes if kind.__module__ == module.__name__]
    if not own:
        raise InputError("it defines no preset. A preset is a subclass of hitbench.scenes.BodyPreset or Preset")
    preset: Preset[Any] = own[-1]()
    return preset
