"""Opens the bench's window so that it fits the screen, and closes as the system's other windows do."""

import signal
import sys
from typing import Any

from ..render.capture import Size
from ..render.context import open_window, screen_in_points

_USUAL_SIZE = 1280, 720
_BARS = 64  # points to leave above the window and below it, for the title bar, and a menu bar, taskbar or Dock


def open_bench_window(size: Size | None) -> Any:
    """Without a size, it has the usual one, or as much of that as the screen has room for."""
    window = open_window(*(size or _fitted()), resizable=True, file_drops=True, caption="hitbench")
    if sys.platform == "win32":  # which would cascade it from the corner, and so under the taskbar
        screen, (width, height) = window.screen, window.get_framebuffer_size()
        top = max(round(_BARS * window.scale), (screen.height - height) // 2)
        window.set_location(screen.x + max(0, screen.width - width) // 2, screen.y + top)
    if sys.platform == "darwin":
        _quit_by_closing()
    return window


def _fitted() -> Size:
    (width, height), (across, down) = _USUAL_SIZE, screen_in_points()
    return min(width, int(across)), min(height, int(down) - 2 * _BARS)


def _quit_by_closing() -> None:
    """On Command+Q and Ctrl+C, pyglet has Cocoa end the process at once, with a recording open or a scene unsaved."""
    import pyglet.app  # which makes the menu
    from pyglet.libs.darwin.cocoapy import ObjCClass, get_selector

    menu = ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
    if (index := menu.indexOfItemWithTarget_andAction_(None, get_selector("terminate:"))) >= 0:
        menu.itemAtIndex_(index).setAction_(get_selector("performClose:"))
    signal.signal(signal.SIGINT, lambda *_: pyglet.app.exit())
