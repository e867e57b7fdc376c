"""Marks the functions that run both as plain Python and, inside `batch`, compiled.

The mark only records the function, so a single call needs no compiler and can be stepped through in a debugger.
A kernel keeps to what numba compiles with the same bits: floats, Vec3s, tuples and arrays, no `**` and no `hypot`.
It makes no arrays or lists: its caller hands it the room to work in.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])

KERNELS: list[Callable[..., Any]] = []


def kernel(function: _Function) -> _Function:
    KERNELS.append(function)
    return function
