"""Tells a preset file, which is run, from a game's source with a grid in it, which must not be."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from ..formats.files import decode, read_bytes
from ..model.errors import InputError
from .grid_python import grids_in, parse


def is_preset(path: Path) -> bool:
    try:
        text = decode(read_bytes(path))
    except InputError:
        return True  # the loader says why it cannot be read
    try:
        tree = parse(text)
    except InputError:
        return "hitbench" in text or "Preset" in text
    bases = [ast.unparse(base) for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for base in node.bases]
    from_hitbench = set(_names_from_hitbench(tree, path.parent, {path}))
    if any("Preset" in base or {"*", re.split(r"[.[]", base)[0]} & from_hitbench for base in bases):
        return True
    try:
        return bool(bases or from_hitbench) and not grids_in(tree)
    except (InputError, RecursionError):
        return False


def _parsed(path: Path) -> ast.Module | None:
    try:
        return parse(decode(read_bytes(path)))
    except InputError:
        return None


def _names_from_hitbench(tree: ast.Module, folder: Path, seen: set[Path]) -> Iterator[str]:
    """The names that it imports from hitbench, or from files beside it that do."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                if _leads_to_hitbench(module.split("."), folder, seen):
                    yield alias.asname or alias.name.partition(".")[0]


def _leads_to_hitbench(module: list[str], folder: Path, seen: set[Path]) -> bool:
    if module[0] == "hitbench":
        return True
    places = (folder.joinpath(*module[:depth]) for depth in range(1, len(module) + 1))
    for file in (file for place in places for file in (place.with_suffix(".py"), place / "__init__.py")):
        if file not in seen and (tree := _parsed(file)):
            seen.add(file)
            if any(_names_from_hitbench(tree, folder, seen)):
                seen.remove(file)  # only dead ends stay, so that the next name from this file is found too
                return True
    return False
