"""The File and View menus at the head of the panel."""

from collections.abc import Callable, Iterable
from functools import partial

from imgui_bundle import imgui

from hitbench.scenes.model.drawing import OVERLAYS

from . import theme
from .editor import Editor
from .files import Files

_Item = tuple[str, str, Callable[[], None]]


def draw_menus(editor: Editor, files: Files) -> None:
    bench = editor.bench
    file: list[_Item] = [
        ("New", "Ctrl+N", files.new),
        ("Open…", "Ctrl+O", files.choose),
        ("Save", "Ctrl+S", files.save),
        ("Save as…", "Ctrl+Shift+S", partial(files.save, asks=True)),
    ]
    view: list[_Item] = [("Frame the fault", "F", bench.frame_fault), ("Reset the camera", "Home", editor.reset_camera)]
    for title, items in (("File", file), ("View", view)):
        if imgui.button(title):
            imgui.open_popup(title)
        if imgui.begin_popup(title):
            chosen = _chosen(items)
            if title == "View":
                imgui.separator_text("Show")
                for name, meaning in OVERLAYS.items():
                    if imgui.checkbox(name, name not in bench.hidden)[0]:
                        bench.hidden ^= {name}
                    theme.tip(meaning.capitalize())
            imgui.end_popup()
            with bench.forgiving():
                for action in chosen:
                    action()
        imgui.same_line()


def _chosen(items: Iterable[_Item]) -> list[Callable[[], None]]:
    return [action for label, keys, action in items if imgui.menu_item(label, keys, False)[0]]
