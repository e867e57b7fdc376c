"""Reads people's own levels: Tiled maps, meshes and text grids."""

from .level import Layer, Level, LevelOptions, Skipped

__all__ = ["Layer", "Level", "LevelOptions", "Skipped"]
