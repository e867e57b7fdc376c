"""Chooses the reader for a file. Each reader, with its libraries, is imported only when it is needed."""

import importlib
from pathlib import Path
from typing import Literal

from ..formats.files import START, first_line, read_bytes, reading
from ..model.errors import InputError
from .level import Level, LevelOptions

Kind = Literal["map", "mesh", "grid"]
"""A map is flat and measured in pixels. A grid is flat and measured in tiles."""

# By suffix: the module whose `read` takes the file, and the kind of level that it holds.
_READERS: dict[str, tuple[str, Kind]] = {
    **dict.fromkeys([".tmx", ".tmj", ".json"], ("tiled", "map")),
    ".obj": ("obj", "mesh"),
    ".stl": ("stl", "mesh"),
    **dict.fromkeys([".gltf", ".glb"], ("gltf", "mesh")),
    **dict.fromkeys([".csv", ".tsv", ".txt", ".grid", ".map", ".lvl"], ("grid", "grid")),
}
_DEFAULTS = LevelOptions()


def is_level(path: Path) -> bool:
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
        if not is_level(path):
            raise InputError(f"not a kind of level that hitbench reads. It reads {', '.join(_READERS)}")
        data = read_bytes(path)
        if not data or data.isspace():
            raise InputError("it is empty")
        if data.startswith(b"version https://git-lfs"):
            raise InputError("it is only a Git LFS pointer. Run `git lfs pull` to fetch the level")
        reader = importlib.import_module(f".{_reader(path, data)[0]}", __package__)
        level: Level = reader.read(data, path.parent, options)
        return level


def _reader(path: Path, data: bytes) -> tuple[str, Kind]:
    module, kind = _READERS[path.suffix.lower()]
    is_list_of_rows = kind == "map" and first_line(data).startswith("[")  # a .json file may be either
    return _READERS[".grid"] if is_list_of_rows else (module, kind)
