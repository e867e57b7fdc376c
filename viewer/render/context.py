"""Gets an OpenGL 3.3 context, with or without a display, or says what to install."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from hitbench.scenes import InputError

# Elsewhere pyglet can work in points. On X11 it then gets the height of a drag wrong, so there we convert.
_SCALES_ITSELF = sys.platform == "linux"
_INSTALL_MESA = (
    "Install Mesa. On Debian or Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri. "
    "On Fedora: sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers."
)


@cache
def has_display() -> bool:
    """Asked of X itself, because pyglet cannot try a display and then go on without one."""
    if sys.platform != "linux":
        return True
    if not os.environ.get("DISPLAY") or (x11 := _library("libX11.so.6")) is None:
        return False
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = x11.XOpenDisplay(None)
    if display:
        x11.XCloseDisplay(ctypes.c_void_p(display))
    return bool(display)


@contextmanager
def _using_pyglet() -> Iterator[Any]:
    try:
        import pyglet

        pyglet.options.shadow_window = False
        pyglet.options.debug_gl = False  # PyOpenGL makes its own checks
        pyglet.options.dpi_scaling = "real" if _SCALES_ITSELF else "stretch"
        yield pyglet
    except Exception as error:  # pyglet and the drivers fail in many types, some without a word
        advice = _INSTALL_MESA if sys.platform == "linux" else "Install your graphics card's current driver."
        reason = str(error).strip() or type(error).__name__
        raise InputError(f"OpenGL 3.3 is not available ({reason}). {advice} `hitbench run` works without it.") from None


def open_window(width: int, height: int, **options: Any) -> Any:
    with _using_pyglet() as pyglet:
        depth = 24 if options.get("visible", True) else None
        config = pyglet.gl.Config(
            major_version=3, minor_version=3, forward_compatible=True, double_buffer=True, depth_size=depth
        )
        if pyglet.options.headless:
            config = _for_any_egl(pyglet.display.get_display().get_default_screen().get_best_config(config))
        scale = units_a_point() if options.get("visible", True) else 1
        window = pyglet.window.Window(round(width * scale), round(height * scale), config=config, **options)
        import OpenGL.GL  # noqa: F401  It looks for the current context's library when it is first imported
    return window


def screen_in_points() -> tuple[float, float]:
    with _using_pyglet() as pyglet:
        screen = pyglet.display.get_display().get_default_screen()
        scale = 1.0 if sys.platform == "darwin" else screen.get_scale()  # only macOS gives it in points
        return screen.width / scale, screen.height / scale


@cache
def units_a_point() -> float:
    """Of the units in which pyglet gives a window's size and the mouse's place."""
    import pyglet

    return float(pyglet.display.get_display().get_default_screen().get_scale()) if _SCALES_ITSELF else 1.0


def in_points(window: Any, x: float, y: float) -> tuple[float, float]:
    """The mouse's place, from the top left."""
    return x / units_a_point(), (window.height - y) / units_a_point()


@cache
def hidden_window() -> Any:
    """The one context in which all of a process's pictures are drawn."""
    can_go_headless = sys.platform == "linux" and "pyglet.window" not in sys.modules
    if can_go_headless and (_library("libEGL.so.1") or not has_display()):
        import pyglet

        pyglet.options.headless = True
    return open_window(64, 64, visible=False)


def _for_any_egl(config: Any) -> Any:
    """pyglet always passes two attributes of EGL 1.5, and a driver with 1.4, such as softpipe, refuses them."""
    from pyglet.libs.egl import egl

    version_only = egl.EGL_CONTEXT_MAJOR_VERSION, 3, egl.EGL_CONTEXT_MINOR_VERSION, 3, egl.EGL_NONE
    config._context_attrib_array = (egl.EGLint * len(version_only))(*version_only)
    return config


def _library(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None
