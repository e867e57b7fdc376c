"""LDtk projects, and levels that were saved in files of their own."""

from .worlds import read

__all__ = ["read"]
