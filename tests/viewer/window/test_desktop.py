"""The window on other people's desktops: a scaled screen, and the events that macOS sends."""

import signal
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from imgui_bundle import imgui

from hitbench.viewer.render import context
from hitbench.viewer.window import desktop


def test_the_window_fits_a_screen_at_150_percent(window):
    plain = window()
    assert plain.place("timeline")[2:] == [1280, 720]
    plain.quit()
    dpi = ["xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 144"]
    subprocess.run(dpi, env=plain.env, check=True)
    right, bottom = window().place("timeline")[2:]
    assert 1300 < right <= 1400 and 600 < bottom <= 900 - 1.5 * (48 + 32)  # a taskbar and a title bar


@pytest.fixture
def mac(monkeypatch):
    """A slider that behaves as on macOS, and the handler of its events."""
    context.hidden_window()  # before pyglet.window is imported
    from pyglet.window import key, mouse

    from hitbench.viewer.render.renderer import Renderer
    from hitbench.viewer.window.imgui_input import ImguiInput

    monkeypatch.setattr(context, "units_a_point", lambda: 1.0)
    renderer = Renderer()
    imgui.get_io().config_mac_osx_behaviors = True
    mac = SimpleNamespace(key=key, mouse=mouse, input=ImguiInput(SimpleNamespace(height=64)), value=1.0)

    def draw():
        for _ in range(4):
            renderer.begin(64, 64)
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size((64, 64))
            imgui.begin("panel", None, imgui.WindowFlags_.no_decoration)
            mac.value = imgui.slider_float("##speed", mac.value, 0, 100)[1]
            imgui.end()
            renderer.finish()

    mac.draw = draw
    draw()
    return mac


def test_command_click_types_into_a_slider_and_command_a_works_twice(mac):
    def command(event, *arguments):
        mac.input.on_key_press(mac.key.LCOMMAND, mac.key.MOD_COMMAND)
        event(*arguments, mac.key.MOD_COMMAND)
        mac.draw()
        mac.input.on_key_release(mac.key.LCOMMAND, 0)
        mac.input.on_mouse_release(20, 48, mac.mouse.LEFT, 0)
        mac.draw()

    command(mac.input.on_mouse_press, 20, 48, mac.mouse.LEFT)
    for text in ("7", "8", "42.5"):
        assert mac.input.on_text(text)
        mac.draw()
        command(mac.input.on_key_press, mac.key.A)  # macOS never tells of its release
    mac.input.on_key_press(mac.key.ENTER, 0)
    mac.draw()
    assert mac.value == 42.5


def test_command_is_not_left_down_by_switching_windows(mac):
    mac.input.on_key_press(mac.key.LCOMMAND, mac.key.MOD_COMMAND)
    mac.draw()
    assert imgui.get_io().key_ctrl
    mac.input.on_deactivate()
    mac.draw()
    assert not imgui.get_io().key_ctrl


def test_a_key_without_a_symbol_is_kept_from_the_bench(mac):
    assert mac.input.on_key_press(None, 0) and mac.input.on_key_release(None, 0)
    assert not mac.input.on_key_press(mac.key.P, 0) and not mac.input.on_key_release(mac.key.P, 0)


def test_command_q_and_ctrl_c_go_through_our_own_closing(monkeypatch):
    """Cocoa is a stand-in here, so this shows only what it is asked to do."""
    pyglet, handlers = MagicMock(), {}
    cocoa = pyglet.libs.darwin.cocoapy
    cocoa.get_selector = str
    menu = cocoa.ObjCClass().sharedApplication().mainMenu().itemAtIndex_().submenu()
    items = {"hide:": Mock(), "terminate:": Mock()}
    menu.indexOfItemWithTarget_andAction_ = lambda target, action: list(items).index(action)
    menu.itemAtIndex_ = list(items.values()).__getitem__
    for name, module in {"pyglet": pyglet, "pyglet.app": pyglet.app, "pyglet.libs.darwin.cocoapy": cocoa}.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(desktop, "open_window", Mock())
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    desktop.open_bench_window((64, 64))
    items["terminate:"].setAction_.assert_called_once_with("performClose:")
    handlers[signal.SIGINT]()
    pyglet.app.exit.assert_called_once()
