"""Reads people's own levels: Tiled maps, LDtk projects, meshes and grids."""

from .level import Layer, Level, LevelOptions, Skipped
from .reading import is_level, read_level

__all__ = ["Layer", "Level", "LevelOptions", "Skipped", "is_level", "read_level"]
