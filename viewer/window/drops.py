"""Mends pyglet 2.1 on X11, which crashes when what is dragged over the window offers three types or fewer."""

from typing import Any


def mend_drops(window: Any) -> None:
    if not (enter := getattr(window, "_event_drag_enter", None)):
        return

    def entered(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # there are more than fit in the message
            enter(event)
            return
        files = window._xdnd_atoms["text/uri-list"]
        window._xdnd_source, window._xdnd_version = source, flags >> 24
        window._xdnd_format = files if files in types else None

    window._event_drag_enter = entered
