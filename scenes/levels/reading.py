"""Chooses the reader for a file. Each reader, with its libraries, is imported only when it is needed."""

import importlib
from pathlib import Path

from ..formats.files import read_bytes, reading
from ..model.errors import InputError
from .level import Level, LevelOptions

_READERS = {
    **dict.fromkeys([".tmx", ".tmj", ".json"], "tiled"),
    ".obj": "obj",
    ".stl": "stl",
    **dict.fromkeys([".gltf", ".glb"], "gltf"),
    **dict.fromkeys([".csv", ".tsv", ".txt", ".grid", ".map", ".lvl"], "grid"),
}
_DEFAULTS = LevelOptions()


def is_level(path: Path) -> bool:
    return path.suffix.lower() in _READERS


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
        reader = importlib.import_module(f".{_READERS[path.suffix.lower()]}", __package__)
        level: Level = reader.read(data, path.parent, options)
        return level
