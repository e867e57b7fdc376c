"""Chooses the reader for a file. Each reader, with its libraries, is imported only when it is needed."""

import importlib
import re
from pathlib import Path
from typing import Literal

from ..formats.files import HEAD, START, decode, read_bytes, reading
from ..model.errors import InputError
from .choosing import ONE_MAP
from .level import Level, LevelOptions

Kind = Literal["map", "mesh", "grid"]
"""A map is flat and measured in pixels. A grid is flat and measured in tiles."""

# By suffix: the module and function that take the file, and the kind of level that it holds.
_READERS: dict[str, tuple[str, Kind]] = {
    **dict.fromkeys([".tmx", ".tmj", ".json"], ("tiled.read", "map")),
    **dict.fromkeys([".ldtk", ".ldtkl"], ("ldtk.read", "map")),
    ".obj": ("obj.read", "mesh"),
    ".stl": ("stl.read", "mesh"),
    **dict.fromkeys([".gltf", ".glb"], ("gltf.read", "mesh")),
    **dict.fromkeys([".csv", ".tsv", ".txt", ".grid", ".map", ".lvl"], ("grid.read", "grid")),
    ".py": ("grid.read_python", "grid"),
}
_DEFAULTS = LevelOptions()


def is_level(path: Path) -> bool:
    """By its suffix. A Python file may be a preset instead, which is told without running it."""
    if path.suffix.lower() == ".py":
        from .python_presets import is_preset

        return not is_preset(path)
    return path.suffix.lower() in _READERS


def level_kind(path: Path) -> Kind | None:
    """From the start of the file alone. None if it is not a level."""
    with reading(path):
        return _reader(path, read_bytes(path, START))[1] if is_level(path) else None


def read_level(path: Path, options: LevelOptions = _DEFAULTS) -> Level:
    """Raises InputError, naming the file and the cause, if the file cannot be used."""
    import numpy as np

    # Overflow and NaN need no warning on the way, since every reader checks the coordinates that it ends with.
    with reading(path), np.errstate(all="ignore"):
        if path.suffix.lower() not in _READERS:
            raise InputError(f"not a kind of level that hitbench reads. It reads {', '.join(_READERS)}")
        data = read_bytes(path)
        if not data or data.isspace():
            raise InputError("it is empty")
        if data.startswith(b"version https://git-lfs"):
            raise InputError("it is only a Git LFS pointer. Run `git lfs pull` to fetch the level")
        module, function = _reader(path, data)[0].split(".")
        if options.map and module not in ("ldtk", "grid"):
            raise InputError(ONE_MAP)
        level: Level = getattr(importlib.import_module(f".{module}", __package__), function)(data, path.parent, options)
        return level


def _reader(path: Path, data: bytes) -> tuple[str, Kind]:
    suffix = path.suffix.lower()
    if _READERS[suffix][1] == "map":  # a .json file may be any of three
        start = decode(data[:START], HEAD).lstrip()
        if start.startswith("["):
            suffix = ".grid"
        elif start.startswith("{") and re.search(r'"(jsonVersion|layerInstances)"\s*:', start):
            suffix = ".ldtk"
    return _READERS[suffix]
