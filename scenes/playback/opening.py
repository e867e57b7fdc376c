"""From what a person names as SCENE to a script that can be played."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats.files import HEAD, START, check_format, decode, first_line, naming, parse_toml, read_bytes, reading
from ..formats.scene_file import FORMAT, parse_scene
from ..levels import is_level
from ..model.errors import InputError, unknown
from ..presets import built_in, load_preset_file
from ..presets.files.scene import FilePreset
from ..presets.files.trace import is_trace, open_trace
from ..simulation.preset import Preset
from .events import Open, Set
from .recording import PNG_KEY, parse_recording
from .script import Script

if TYPE_CHECKING:
    from ..presets.files.level import LevelPreset

SceneName = str | os.PathLike[str] | Preset[Any]


class Presets:
    """Finds the preset that an `Open` event means. It never runs code on a file's say-so."""

    def __init__(self, code: Path | None = None) -> None:
        self._known: list[Preset[Any]] = [load_preset_file(code)] if code else []

    def add(self, preset: Preset[Any]) -> Preset[Any]:
        self._known.insert(0, preset)
        return preset

    def script(self, preset: Preset[Any], values: Mapping[str, Any] | None = None) -> Script:
        """One that only opens the preset."""
        return Script(Open(self.add(preset).source, preset.checked(values or {})), self)

    def __call__(self, source: dict[str, Any]) -> Preset[Any]:
        for preset in self._known:
            if preset.source == source:
                return preset
        if isinstance(table := source.get("scene"), dict):
            check_format(table.get("format", 1), FORMAT)
            return self.add(FilePreset(str(source.get("name", "scene")), parse_scene(table)))
        if isinstance(level := source.get("level"), str):
            return self.add(_level(Path(level), source))
        if isinstance(trace := source.get("trace"), str):
            with reading(Path(trace)):
                return self.add(open_trace(Path(trace)))
        if "code" in source:
            raise InputError(
                f"it was recorded with the preset in {source['code']}. To run that code, add --preset and its path"
            )
        name = str(source.get("preset"))
        if name not in built_in():
            raise unknown("preset", name, built_in())
        return built_in()[name]


def open_script(
    scene: SceneName, code: Path | None = None, folder: Path = Path(), settings: Mapping[str, Any] | None = None
) -> Script:
    """`code` is a user's preset file, for a recording that needs one. Relative paths are taken from `folder`.

    Of `settings`, only those on how to read a level matter here.
    """
    presets = Presets(code)
    if isinstance(scene, Preset):
        return presets.script(scene)
    name, path = os.fspath(scene), folder / scene
    if isinstance(scene, str) and name.lower() in built_in():
        return presets.script(built_in()[name.lower()])
    if "\0" in name or (not path.suffix and len(Path(name).parts) <= 1 and not os.path.isfile(path)):  # noqa: PTH113
        raise unknown("preset", name, built_in())
    if is_level(path) and not _is_json_lines(path):
        level = _level(path, settings or {})
        return replace(presets.script(level), warning=level.warning)
    if path.suffix.lower() == ".py":
        return presets.script(load_preset_file(path))
    with reading(path):
        script = _read(path, presets)
        _check_settings(script)
        return script


def _check_settings(script: Script) -> None:
    """Now, and not in the middle of a replay. The method is left for later, since the command line may replace it."""
    for event in (script.opening, *script.events):
        if isinstance(event, Open):
            preset = script.opener(event.source)
            preset.checked({name: value for name, value in event.settings.items() if name != "method"})
        elif isinstance(event, Set) and event.name != "method":
            with naming(f"at frame {event.frame}"):
                preset.checked({event.name: event.value})


def _read(path: Path, presets: Presets) -> Script:
    data = read_bytes(path)
    if data.startswith(b"\x89PNG"):
        return _read_picture(data, presets)
    if is_trace(first := first_line(data)):
        trace = open_trace(path, decode(data, HEAD))
        return replace(presets.script(trace), length=trace.length, warning=trace.warning)
    text = decode(data)
    if not text or text.isspace():
        raise InputError("it is empty")
    if path.suffix.lower() == ".jsonl" or first.startswith("{"):
        return parse_recording(text, presets)
    table = parse_toml(text, FORMAT)
    if "preset" not in table:
        return presets.script(FilePreset(path.name, parse_scene(table)))
    preset = presets({"preset": table.pop("preset")})
    listed = table.pop("set") if isinstance(table.get("set"), dict) else {}
    return presets.script(preset, table | listed)


def _is_json_lines(path: Path) -> bool:
    """A recording or a trace may have been saved as .json or .txt, like some levels."""
    if path.suffix.lower() not in (".json", ".txt"):
        return False
    with naming(path):
        first = first_line(read_bytes(path, START))
    return first.startswith("{") and ('"hitbench"' in first[:40] or _is_surely_a_trace(first))


def _is_surely_a_trace(first: str) -> bool:
    return is_trace(first) and ('"rect"' in first or '"format"' in first[:200])


def _level(path: Path, settings: Mapping[str, Any]) -> "LevelPreset":
    from ..presets.files.level import LevelPreset  # only here, since it needs numpy

    return LevelPreset(path, settings)


def _read_picture(data: bytes, presets: Presets) -> Script:
    from ..formats.png import open_png

    texts = {key: text for key, text in open_png(data).info.items() if isinstance(key, str) and isinstance(text, str)}
    if PNG_KEY not in texts:
        raise InputError("this picture has no recording in it. One taken with F12 has, until an editor saves it again")
    return replace(parse_recording(texts[PNG_KEY], presets), notes=texts)
