"""The game's view of the disk: what it writes goes to a scratch folder, and names are found as Windows finds them."""

from __future__ import annotations

import builtins
import contextlib
import dbm
import io
import os
import pathlib
import shutil
import sys
from collections.abc import Callable
from typing import Any

import pygame

from .hooks import put, wrap

# pathlib would call the very functions that are replaced here.
# ruff: noqa: PTH100, PTH103, PTH110, PTH112, PTH113, PTH118, PTH120, PTH208

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_OPEN = open


class Files:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._written: set[str] = set()
        self._is_busy = False

    def install(self) -> None:
        def by_mode(mode: str = "r", *_: Any, **__: Any) -> bool:
            return bool(set(mode) & set("wax+"))

        self._redirect(builtins, "open", by_mode)
        put(io, "open", builtins.open)
        self._redirect(os, "open", lambda flags, *_, **__: bool(flags & _WRITING))
        readers = {
            os: "stat lstat listdir scandir listxattr getxattr", os.path: "exists isfile isdir", pygame.image: "load",
            getattr(pygame.mixer, "music", None): "load queue",
        }  # fmt: skip
        writers = {
            os: "mkdir remove unlink rmdir truncate utime chmod setxattr", shutil: "rmtree", dbm: "open",
            _sqlite(): "connect",
        }  # fmt: skip
        for table, writes in ((readers, lambda *_, **__: False), (writers, lambda *_, **__: True)):
            for owner, names in table.items():
                for name in names.split():
                    self._redirect(owner, name, writes)
        for name in ("rename", "replace"):
            wrap(os, name, lambda real, old, new, **named: real(self._path(old, True), self._path(new, True), **named))
        wrap(pygame.image, "save", lambda real, image, file, *rest: real(image, self._path(file, True), *rest))
        # On Windows, shutil.copy2 would write through this. Without it, it falls back on `open`.
        getattr(sys.modules.get("_winapi"), "__dict__", {}).pop("CopyFile2", None)
        # Before Python 3.11, pathlib keeps its own references to these functions.
        accessor = getattr(pathlib, "_normal_accessor", None)
        for name in f"open rename replace {readers[os]} {writers[os]}".split():
            if hasattr(accessor, name):
                setattr(accessor, name, getattr(io if getattr(accessor, name) is _OPEN else os, name))
        self._redirect_class(pygame.mixer, "Sound")
        self._redirect_class(pygame.font, "Font")

    def _redirect(self, owner: Any, name: str, writes: Callable[..., bool]) -> None:
        def call(real: Any, *args: Any, **named: Any) -> Any:
            if args and named.get("dir_fd") is None:
                args = (self._path(args[0], writes(*args[1:], **named)), *args[1:])
            elif key := next((key for key in ("file", "path", "database") if key in named), ""):
                named[key] = self._path(named[key], writes(**named))
            return real(*args, **named)

        wrap(owner, name, call)

    def _redirect_class(self, module: Any, name: str) -> None:
        def init(made: Any, *args: Any, **named: Any) -> None:
            real.__init__(made, *(self._path(arg, False) for arg in args), **named)

        with contextlib.suppress(NotImplementedError):  # this pygame was built without that module
            real = getattr(module, name)
            put(module, name, type(name, (real,), {"__init__": init}))

    def _path(self, given: Any, writes: bool) -> Any:
        path = os.fspath(given) if isinstance(given, os.PathLike) else given
        if self._is_busy or not isinstance(path, str) or path in ("", ":memory:", os.devnull):
            return given
        self._is_busy = True
        try:
            whole = _as_on_disk(os.path.abspath(path))
            if whole.startswith(self._scratch):
                return given
            copy = os.path.join(self._scratch, whole.replace(":", "").lstrip("/\\"))
            if writes and whole not in self._written:
                self._written.add(whole)
                _copy(whole, copy)
            if whole in self._written and not os.path.isdir(whole):
                return copy
            return copy if writes else given if whole == os.path.abspath(path) else whole
        finally:
            self._is_busy = False


def _sqlite() -> Any:
    with contextlib.suppress(ImportError):
        import sqlite3

        return sqlite3


def _copy(path: str, copy: str) -> None:
    if os.path.isdir(os.path.dirname(path)):
        os.makedirs(os.path.dirname(copy), exist_ok=True)
    if os.path.isdir(path):
        os.makedirs(copy, exist_ok=True)
    elif os.path.isfile(path):
        shutil.copyfile(path, copy)


def _as_on_disk(path: str) -> str:
    """Games written on Windows get the case of their names wrong, and use its slashes."""
    if os.path.exists(path):
        return path
    folder, name = os.path.split(os.path.normpath(path.replace("\\", os.sep)))
    if not name:
        return path
    folder = _as_on_disk(folder)
    with contextlib.suppress(OSError, ValueError):
        name = next((found for found in sorted(os.listdir(folder)) if found.lower() == name.lower()), name)
    return os.path.join(folder, name)
