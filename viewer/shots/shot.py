"""What a shot is, and the file that lists them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from hitbench.scenes import InputError
from hitbench.scenes.formats.files import convert, naming, read_toml, reading
from hitbench.scenes.playback.options import Options
from hitbench.scenes.playback.script import Script
from hitbench.scenes.presets import built_in

from ..render.capture import DEFAULT_FRAME, Size, parse_hidden, parse_size
from ..reports.pages import command_line

FORMAT = 2  # it added `camera`, `hide`, `command` and `timeout`
DEFAULT_SIZE = "640x360"
_DEFAULT_PIXELS = parse_size(DEFAULT_SIZE)
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*%]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)
_LONGEST_NAME = 200  # bytes. File systems allow 255
_NOT_OPTIONS = ("name", "scene", "frame", "size", "camera", "hide")


@dataclass(frozen=True)
class Shot:
    name: str
    scene: str
    options: Options
    folder: Path
    """Scenes are found from here, and baselines are kept under it."""
    frame: int | None = None
    size: Size = _DEFAULT_PIXELS
    root: Path | None = None
    """The project's. Code that is not in `folder` is looked for there."""
    camera: str | None = None
    hidden: frozenset[str] = frozenset()

    @property
    def baseline(self) -> Path:
        return self.folder / "baselines" / f"{file_name(self.name)}.png"

    def open(self) -> tuple[Script, int]:
        scene, options, folder = self._located()
        script = options.open(scene, folder)
        return script, script.frame_count(self.frame, DEFAULT_FRAME, "frame")

    def command(self, frame: int) -> str:
        """Opens that very frame in the window, from any folder."""
        scene, options, folder = self._located()
        scene = scene if scene.lower() in built_in() else str((folder / scene).resolve())
        return command_line(["hitbench", "view", scene, *options.arguments(folder.resolve()), "--frame", str(frame)])

    def _located(self) -> tuple[str, Options, Path]:
        """Code from the root is also run there, as its game would be. What lies in `folder` then needs a full path."""
        folder, root, methods = self.folder, self.root, self.options.methods
        if not (root and any(_has_code(root, method) and not _has_code(folder, method) for method in methods)):
            return self.scene, self.options, folder
        scene = str(folder / self.scene) if (folder / self.scene).is_file() else self.scene
        methods = [str(folder / method) if (folder / _place(method)).is_file() else method for method in methods]
        return scene, replace(self.options, methods=methods), root


def _place(method: object) -> str:
    """The file of "game.py:move", or the module of "game.physics:move". Other methods have none."""
    return method.rpartition(":")[0] if isinstance(method, str) else ""


def _has_code(folder: Path, method: object) -> bool:
    module = _place(method).replace(".", "/")
    return bool(module) and any((folder / path).exists() for path in (_place(method), module, f"{module}.py"))


def file_name(name: str) -> str:
    """A name as one file's name on any system. What could lead elsewhere is escaped, as in a URL."""
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", unicodedata.normalize("NFC", name))
    if not name.strip() or len(safe.encode(errors="replace")) > _LONGEST_NAME:
        raise InputError(f"name must not be empty or longer than {_LONGEST_NAME} bytes")
    return safe


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    scene: str
    frame: int | None = None
    size: str | list[int] = DEFAULT_SIZE
    method: str | list[str] = []
    command: str | list[str] = []
    timeout: float | None = None
    speed: float | None = None
    direction: float | None = None
    heading: float | None = None
    fps: float | list[float] = []
    allow: str | list[str] = []
    set: dict[str, Any] | list[str] | str = {}
    preset: str | None = None
    form: str | None = None
    rect: str | None = None
    start: str | list[float] | None = None
    body_size: str | None = None
    solid: str | None = None
    one_way: str | None = None
    map: str | None = None
    up: str | None = None
    scale: float | None = None
    camera: str | list[float] | None = None
    hide: str | list[str] = []


class _File(msgspec.Struct, forbid_unknown_fields=True):
    shot: list[_Entry] = []
    format: int = FORMAT


def entries_in(table: dict[str, Any]) -> list[_Entry]:
    return convert(table, _File).shot


def read_shots(path: Path) -> list[Shot]:
    with reading(path):
        entries = entries_in(read_toml(path, FORMAT))
        if not entries:
            raise InputError("it lists no [[shot]]")
        shots: dict[str, Shot] = {}
        for entry in entries:
            with naming(f"shot {entry.name!r}"):
                # Windows and macOS do not tell file names apart by case.
                if (key := file_name(entry.name).casefold()) in shots:
                    raise InputError(f"duplicate name: there is already a shot {shots[key].name!r}")
                given = {key: value for key, value in asdict(entry).items() if key not in _NOT_OPTIONS}
                options = Options.of(values=given.pop("set"), code=given.pop("preset"), **given)
                size = parse_size(entry.size if isinstance(entry.size, str) else "x".join(map(str, entry.size)))
                scene = entry.scene.replace("\\", "/")  # the file may have been written on Windows
                camera = " ".join(map(str, entry.camera)) if isinstance(entry.camera, list) else entry.camera
                hidden = parse_hidden([entry.hide] if isinstance(entry.hide, str) else entry.hide)
                shots[key] = Shot(entry.name, scene, options, path.parent, entry.frame, size, None, camera, hidden)
        return list(shots.values())
