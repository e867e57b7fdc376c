"""Hands pyglet's events to ImGui, ahead of the bench."""

from typing import Any

from imgui_bundle import imgui
from pyglet.window import key, mouse

from ..render.context import in_points

_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_KEYS = {
    key.LEFT: imgui.Key.left_arrow,
    key.RIGHT: imgui.Key.right_arrow,
    key.HOME: imgui.Key.home,
    key.END: imgui.Key.end,
    key.DELETE: imgui.Key.delete,
    key.BACKSPACE: imgui.Key.backspace,
    key.ENTER: imgui.Key.enter,
    key.NUM_ENTER: imgui.Key.keypad_enter,
    key.ESCAPE: imgui.Key.escape,
    key.A: imgui.Key.a,
    key.LCTRL: imgui.Key.mod_ctrl,
    key.RCTRL: imgui.Key.mod_ctrl,
    key.LCOMMAND: imgui.Key.mod_super,  # on macOS, ImGui takes this for Ctrl
    key.RCOMMAND: imgui.Key.mod_super,
    key.LSHIFT: imgui.Key.mod_shift,
    key.RSHIFT: imgui.Key.mod_shift,
}


class ImguiInput:
    """A handler that returns True keeps the event from the bench. Releases get through even while ImGui is in use.

    On macOS, a key that pyglet has no name for, such as é, has the symbol None. Only its text is passed on.
    """

    def __init__(self, window: Any) -> None:
        self._window, self._io = window, imgui.get_io()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._io.add_mouse_pos_event(*in_points(self._window, x, y))

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        self.on_mouse_motion(x, y, 0, 0)
        self._io.add_mouse_button_event(_BUTTONS.get(button, 2), True)
        return self._io.want_capture_mouse

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._io.add_mouse_button_event(_BUTTONS.get(button, 2), False)

    def on_mouse_scroll(self, x: float, y: float, across: float, clicks: float) -> bool:
        self._io.add_mouse_wheel_event(across, clicks)
        return self._io.want_capture_mouse

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol in _KEYS:
            self._io.add_key_event(_KEYS[symbol], True)
        return symbol is None or self._io.want_text_input

    def on_key_release(self, symbol: int | None, modifiers: int) -> bool:
        if symbol in (key.LCOMMAND, key.RCOMMAND):
            self._release_keys()  # macOS sends no releases while Command is down
        elif symbol in _KEYS:
            self._io.add_key_event(_KEYS[symbol], False)
        return symbol is None

    def on_deactivate(self) -> None:
        self._release_keys()  # after Command+Tab, the releases go to another window

    def on_text(self, text: str) -> bool:
        if self._io.want_text_input and text.isprintable():
            self._io.add_input_characters_utf8(text)
        return self._io.want_text_input

    def _release_keys(self) -> None:
        for each in _KEYS.values():
            self._io.add_key_event(each, False)
