"""Compiles kernels with numba, on first use. Only this module and `simd_compiler` know about numba."""

import hashlib
import operator
import pickle
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from ..kernel import KERNELS
from ..vec import Vec3, new

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels allocate nothing, so numba need not count references to arrays, which it would do inside the inner loops.
_OPTIONS = {"forceinline": True, "error_model": "numpy", "_nrt": False}

_lock = threading.Lock()
_compiled: dict[Callable[..., Any], Any] = {}


def compiled(function: _Function) -> _Function:
    """The machine-code twin of a kernel."""
    if function not in _compiled:
        with _lock:
            _teach_types()
            for each in KERNELS:
                _register(each)
            _compiled.setdefault(function, _entry_point(function))
    return cast(_Function, _compiled[function])


def _entry_point(function: Callable[..., Any]) -> Any:
    import numba

    sources = _source_hash()

    def entry(*arguments: Any) -> Any:
        # numba's cache does not notice a change in another file, but its key does cover a closure's values.
        _ = sources
        return function(*arguments)

    entry.__qualname__ = f"{function.__module__}.{function.__name__}"  # one cache file for each kernel
    try:
        twin = numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
    except RuntimeError:  # nowhere to write a cache: compile each time instead
        twin = numba.njit(nogil=True, **_OPTIONS)(entry)

    @wraps(twin, updated=())
    def call(*arguments: Any) -> Any:
        try:
            return twin(*arguments)
        except (EOFError, pickle.UnpicklingError):  # a cache file is empty or cut short, as after a power cut
            twin.recompile()  # which empties its cache
        except OSError:  # the disk is full. The code was compiled all the same, and has not run yet
            pass
        return twin(*arguments)

    return call


@cache
def _source_hash() -> str:
    """Of all of `collision`, since a kernel may be anywhere in it."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(**_OPTIONS)(function)


@cache
def _teach_types() -> None:
    """Tell numba about SIMD lanes, and point its operators and method calls at Vec3's own methods."""
    from numba import types
    from numba.extending import overload, overload_method

    from .simd_compiler import teach_lanes

    teach_lanes()

    def teach(register: Callable[..., Any], method: Callable[..., Any]) -> None:
        def alone(self: Any) -> Any:
            return method if getattr(self, "instance_class", None) is Vec3 else None

        def with_other(self: Any, other: Any) -> Any:
            return alone(self)

        register(alone if method.__code__.co_argcount == 1 else with_other)

    options = {"jit_options": _OPTIONS, "strict": False}
    overload(new, **options)(lambda kind, parts: lambda kind, parts: Vec3(*parts))
    for name in ("add", "sub", "truediv", "neg"):
        teach(overload(getattr(operator, name), **options), getattr(Vec3, f"__{name}__"))
    teach(overload(operator.mul, **options), Vec3.__rmul__)  # the same product, without the check of the factor's type
    for name in ("dot", "cross", "length", "largest"):
        teach(overload_method(types.NamedUniTuple, name, **options), getattr(Vec3, name))
