"""Adds the frame that is on the bench to a shots file."""

import itertools
import os
import re
from pathlib import Path
from typing import Any

from hitbench.scenes import InputError
from hitbench.scenes.formats.files import decode, naming, parse_toml, read_bytes, toml_value, write_whole
from hitbench.scenes.movers.registry import admitted, command_of
from hitbench.scenes.movers.spec import Spec, relocated
from hitbench.scenes.playback.recording import recording_text
from hitbench.scenes.playback.session import Session

from ..render.camera import Orbit
from .shot import FORMAT, entries_in, file_name


def add_shot(path: Path, session: Session, scene: Path | None, orbit: Orbit, hidden: frozenset[str]) -> str:
    """Returns the shot's name. `scene` is the file that the preset came from, if it did.

    A run with no input names its preset or file, so that a change to that file fails the shot. Any other is stored as
    a recording beside the shots file. The rest of the file, with its comments, stays as it is.
    """
    text = decode(read_bytes(path)) if path.exists() else ""
    with naming(path):
        taken = {file_name(entry.name).casefold() for entry in entries_in(parse_toml(text, FORMAT))}
    now, (events, frame), folder = session.now, session.up_to_now(), path.parent
    stem = f"{Path(now.preset.name).stem}-{frame}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
    name = next(n for n in names if file_name(n).casefold() not in taken and not _recording(folder, n).exists())

    entry: dict[str, Any] = {"name": name}
    source, parameters = now.preset.source, now.preset.all_parameters
    is_plain = len(events) == 1 and ("preset" in source or scene is not None)
    if is_plain:
        entry["scene"] = source.get("preset") or _relative(scene or folder, folder)
        changed = {
            key: value for key, value in now.settings.items() if value != parameters[key].default or key in source
        }
        entry["set"] = {key: value for key, value in changed.items() if value not in admitted()}
    else:
        entry["scene"] = _relative(_recording(folder, name), folder)
        entry["preset"] = _relative(scene, folder) if scene and "code" in source else None
    methods = [lane.settings.get("method") for lane in now.lanes]
    if own := next((admitted()[method] for method in methods if method in admitted()), None):
        entry["method"] = [_method(method, folder) for method in dict.fromkeys(methods) if not command_of(method)]
        entry["command"] = [_command(method, folder) for method in dict.fromkeys(methods) if command_of(method)]
        entry |= {key: way for key in ("form", "rect") if (way := getattr(own.calling, key)) != "auto"}
    entry |= {"camera": str(orbit) if orbit != Orbit() else None, "hide": sorted(hidden)}

    lines = [f"{key} = {toml_value(value)}" for key, value in entry.items() if value]
    head = (
        re.sub(r"(?m)^(format\s*=\s*)1\b", rf"\g<1>{FORMAT}", text, count=1) if text.strip() else f"format = {FORMAT}"
    )
    text = "\n".join([head.rstrip(), "", "[[shot]]", *lines, f"frame = {frame}", ""])
    try:
        parse_toml(text, FORMAT)
    except InputError:
        raise InputError(f"{path} lists its shots in a way that a [[shot]] table cannot be added to") from None
    if not is_plain:
        write_whole(_recording(folder, name), recording_text(events, frame).encode())
    write_whole(path, text.encode())
    return name


def _recording(folder: Path, name: str) -> Path:
    return folder / "recordings" / f"{file_name(name)}.jsonl"


def _method(name: Any, folder: Path) -> str:
    if name not in admitted() or not Spec.parse(name).is_file:
        return str(name)
    file, _, function = name.rpartition(":")
    return f"{_relative(admitted()[name].calling.folder / file, folder)}:{function}"


def _command(name: Any, folder: Path) -> str:
    return relocated(command_of(name), admitted()[name].calling.folder, lambda file: _relative(file, folder))


def _relative(path: Path, folder: Path) -> str:
    path, folder = path.resolve(), folder.resolve()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
