"""New, Open and Save, asking before work is lost, and reading the open file again when it is saved elsewhere."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from hitbench.scenes import BodyPreset, InputError
from hitbench.scenes.editing.stock import NEW
from hitbench.scenes.formats.files import decode, read_bytes, stamp
from hitbench.scenes.levels import is_level
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.playback.script import Script
from hitbench.scenes.presets.files.scene import FilePreset

from .editor import Editor
from .prompts import Choice, FileChoice


class Files:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._bench = editor, editor.bench
        self._stamp = self._bench.own_path and stamp(self._bench.own_path)
        self._asked_about = self._stamp
        self._bench.leaving = self.leaving

    @property
    def is_unsaved(self) -> bool:
        return self._editor.draft is not None and self._editor.draft.is_unsaved

    @property
    def folder(self) -> Path:
        return self._bench.own_path.parent if self._bench.own_path else Path()

    @property
    def problem(self) -> str:
        """Why the scene that is shown is not the one in its file."""
        return self._bench.problem if self._shows_the_file else ""

    @property
    def _shows_the_file(self) -> bool:
        """Or a draft of it."""
        bench, draft = self._bench, self._editor.draft
        is_drafted = draft is not None and draft.path == bench.own_path and self._editor.is_playing_the_draft
        return is_drafted or bench.now.preset is bench.own

    def leaving(self, action: Callable[[], None]) -> None:
        """Do something that ends the draft, once it is saved or given up. If that fails, the draft stays."""

        def go_on() -> None:
            action()
            if self._editor.draft is draft:
                self._editor.drop()

        if (draft := self._editor.draft) and draft.is_unsaved:
            answers = {"Save": lambda: self.save(then=go_on), "Discard": go_on}
            self._bench.prompt = Choice(f"{draft.name} has changes that are not saved.", answers)
        else:
            go_on()

    def new(self) -> None:
        def begin() -> None:
            self._editor.drop()
            self._bench.enter(FilePreset("scene", NEW))
            self._editor.enter()

        self.leaving(begin)

    def choose(self) -> None:
        self._bench.prompt = FileChoice("Open a scene, a level or a recording", self.folder, self.open)

    def open(self, path: Path) -> None:
        if self.is_unsaved:
            _read(path)  # a file that cannot be used is no reason to ask about saving

        def switch() -> None:
            saved = stamp(path)
            self._bench.play(_read(path), path)  # anew, since the answer may have been to save over it
            self._stamp = saved

        self.leaving(switch)

    def save(self, asks: bool = False, then: Callable[[], None] | None = None) -> None:
        draft = self._editor.draft if self.is_unsaved else None
        if draft is None:
            was_on, draft = self._editor.is_on, self._editor.enter()
            if not was_on:
                self._editor.leave()

        def write(path: Path) -> None:
            draft.save(path)
            self._editor.show()
            self._bench.own, self._bench.own_path, self._stamp = self._bench.now.preset, path, stamp(path)
            self._bench.problem = ""
            self._bench.say(f"Saved {path}")
            if then:
                then()

        loss = self._loss(draft.path) if draft.path else ""
        if draft.path and not (asks or loss):
            write(draft.path)
        else:
            self._bench.prompt = FileChoice(
                f"Save the scene{loss}", draft.path or self.folder / draft.name, write, True
            )

    def _loss(self, path: Path) -> str:
        """What saving over the file would cost, if anything."""
        if not path.is_file():
            return ""
        if stamp(path) != self._stamp or self._bench.problem:
            return f". {path.name} has been changed by another program"
        return f". The comments in {path.name} cannot be kept" if "#" in decode(read_bytes(path)) else ""

    def reload_if_saved(self) -> None:
        """Unsaved work is replaced only on request."""
        bench, path = self._bench, self._bench.own_path
        if path is None or bench.prompt or not self._shows_the_file:
            return
        if (saved := stamp(path)) in (self._stamp, self._asked_about, None):
            return
        if self.is_unsaved:
            self._asked_about, text = saved, f"{path.name} has changed on disk. Reloading it discards your changes."
            bench.prompt = Choice(text, {"Reload": lambda: self._reload(path)})
        else:
            self._reload(path)

    def _reload(self, path: Path) -> None:
        """The settings that were changed here, the camera and the body's place stay."""
        bench = self._bench
        old, start, self._stamp = bench.now, bench.start, stamp(path)
        if "code" in old.preset.source:
            return
        changed = {
            name: value for name, value in old.settings.items() if value != old.preset.all_parameters[name].default
        }
        try:
            script = _read(path, {**old.preset.source, **changed})
            preset = script.opener(script.opening.source)
            was_editing, held = self._editor.is_on, bench.view
            bench.show(preset, script.fitting(script.opening, changed) | script.opening.settings, keeps_rivals=True)
        except InputError as error:
            bench.problem = f"{error}\nThe scene from before is still shown."
            return
        self._editor.drop()
        bench.own, bench.problem, bench.paused = preset, "", False
        bench.say(f"Reloaded {path.name}.")
        if isinstance(preset, FilePreset):
            bench.orbit = bench.orbit._replace(held=held)
            if was_editing:
                self._editor.enter()
        elif isinstance(old.preset, BodyPreset) and old.state.steered:
            bench.drag(0, old.state.motion.move.position)
            bench.grabbed, bench.start = None, start


def _read(path: Path, settings: dict[str, Any] | None = None) -> Script:
    if path.suffix.lower() == ".py" and not is_level(path):
        raise InputError(f"Code runs only when the command line names it: hitbench view {path.name}")
    script = open_script(path, settings=settings)
    script.at(0)  # some mistakes show only once the scene is built
    return script
