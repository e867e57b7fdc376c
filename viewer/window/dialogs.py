"""Asks the bench's prompt: in the system's own file dialog, or in a box over the window."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import imgui
from imgui_bundle import portable_file_dialogs as native

from . import theme
from .bench import Bench
from .prompts import Choice, FileChoice, Prompt

_WIDTH = 420
_LINUX_HELPERS = ("zenity", "kdialog", "matedialog", "qarma")  # without one, the library answers Cancel at once


class Dialogs:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._shown: Prompt | None = None
        self._native: native.open_file | native.save_file | None = None
        self._typed = ""

    def draw(self) -> None:
        prompt, is_new = self._bench.prompt, self._bench.prompt is not self._shown
        if is_new:
            self.close()
            self._shown = prompt
            if isinstance(prompt, FileChoice):
                self._native, self._typed = _opened(prompt), str(prompt.start)
            if prompt:
                imgui.open_popup("prompt")
        if prompt is None and not is_new:
            return
        screen = imgui.get_io().display_size
        imgui.set_next_window_pos((screen.x / 2, screen.y / 2), pivot=(0.5, 0.5))
        imgui.set_next_window_size((min(_WIDTH, screen.x), 0))
        if imgui.begin_popup_modal("prompt", None, imgui.WindowFlags_.no_decoration)[0]:
            answer = self._choice(prompt) if isinstance(prompt, Choice) else None
            if isinstance(prompt, FileChoice):
                answer = self._file(prompt, is_new)
            if imgui.button("Cancel") or answer or prompt is None:
                imgui.close_current_popup()
                self._bench.prompt = None
            imgui.end_popup()
            if answer:
                with self._bench.forgiving():
                    answer()

    def close(self) -> None:
        if self._native and not self._native.ready(0):
            self._native.kill()
        self._native = None

    def _choice(self, prompt: Choice) -> Callable[[], None] | None:
        theme.wrapped(prompt.text)
        chosen = None
        for label, answer in prompt.answers.items():
            chosen = answer if imgui.button(label) else chosen
            imgui.same_line()
        return chosen

    def _file(self, prompt: FileChoice, is_new: bool) -> Callable[[], None] | None:
        theme.wrapped(prompt.title)
        if self._native:
            imgui.text_disabled("Choose a file in the dialog.")
            if not self._native.ready(0):
                return None
            result = self._native.result()
            name = result if isinstance(result, str) else "".join(result[:1])
        else:
            if is_new:
                imgui.set_keyboard_focus_here()
            imgui.set_next_item_width(-1)
            entered, self._typed = imgui.input_text("##path", self._typed, imgui.InputTextFlags_.enter_returns_true)
            is_chosen = imgui.button("OK") or entered
            imgui.same_line()
            if not is_chosen:
                return None
            name = self._typed.strip()
        return lambda: self._chosen(prompt, name)

    def _chosen(self, prompt: FileChoice, name: str) -> None:
        """The system's dialog has asked about replacing the file that it named, and about no other."""
        if not name:
            return
        path = Path(name)
        if prompt.saves and path.suffix.lower() != prompt.start.suffix.lower():
            path = Path(name + prompt.start.suffix)
        is_confirmed = self._native is not None and path == Path(name)
        if prompt.saves and prompt.replaces and path.exists() and not is_confirmed:
            self._bench.prompt = Choice(f"{path} exists already.", {"Replace": lambda: prompt.then(path)})
        else:
            prompt.then(path)


def _opened(prompt: FileChoice) -> native.open_file | native.save_file | None:
    if sys.platform == "linux" and not any(map(shutil.which, _LINUX_HELPERS)):
        return None
    start = str(prompt.start.resolve())
    if not prompt.saves:
        return native.open_file(prompt.title, start + os.sep)
    options = native.opt.none if prompt.replaces else native.opt.force_overwrite
    return native.save_file(prompt.title, start, ["TOML files", "*.toml"], options)
