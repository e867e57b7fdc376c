"""Text and CSV grids. A cell is one unit square, and the first row is the top."""

from pathlib import Path

import numpy as np

from ..model.errors import InputError
from .flat import FlatSolids
from .grid_text import NUMBER, WALLS, split_rows
from .grid_trim import trim
from .guards import as_text
from .level import Layer, Level, LevelOptions
from .names import Override
from .outline import Outline

_EMPTY = {*".-_·", "", "false", "FALSE", "False"}
_SPAWNS = ("@", "P", "S", "p", "s")
_BLANK = "blank"


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    solids = FlatSolids(1.0, options)
    rows = trim(split_rows(as_text(data)), solids.skips)
    spellings = {cell: _plain(cell) for cell in set().union(*rows)}
    values = sorted(set(spellings.values()), key=lambda value: (len(value), value))
    numbering = {value: index for index, value in enumerate(values)}
    codes = {cell: numbering[value] for cell, value in spellings.items()}
    cells = np.array([[codes[cell] for cell in row] for row in rows])
    counts = dict(zip(values, np.bincount(cells.ravel()).tolist(), strict=True))

    unfamiliar = sum(count for value, count in counts.items() if not _is_familiar(value))
    if not options.solid and unfamiliar * 2 > cells.size - counts.get("", 0):
        raise InputError(
            "not a grid: most of it is neither numbers nor signs such as # and a dot. "
            "If it is one, name its solid cells with the solid option"
        )
    override = Override(options.solid, (value or _BLANK for value in values), "cell value")
    verdicts = {value: override.verdict(value or _BLANK) or _by_convention(value, counts) for value in values}

    places = np.argwhere(np.array([solid for solid, _ in verdicts.values()])[cells])[:, ::-1]
    solids.add([(Outline.sized("rectangle", 1, 1), np.arange(len(places)))], places.astype(float))
    marks = (np.argwhere(cells == numbering[sign])[0] for sign in _SPAWNS if sign in counts and not verdicts[sign][0])
    spawn = next(((column + 0.5, row + 0.5) for row, column in marks), None)
    layers = [Layer(value or _BLANK, counts[value], *verdicts[value]) for value in values]
    return solids.level(layers, spawn, (cells.shape[1], cells.shape[0]))


def _plain(cell: str) -> str:
    """1, 01, +1 and 1.0 are one value."""
    return f"{float(cell) + 0.0:.15g}" if NUMBER.fullmatch(cell) else cell


def _is_familiar(value: str) -> bool:
    return value in WALLS or value in _EMPTY or value in _SPAWNS or bool(NUMBER.fullmatch(value))


def _by_convention(value: str, counts: dict[str, int]) -> tuple[bool, str]:
    if NUMBER.fullmatch(value):
        empty = "-1" if "-1" in counts else "0"  # Tiled exports CSV with -1 for no tile, and 0 for the first tile
        if value == empty:
            return False, f"{empty} is empty"
        if "#" in counts:
            return False, "# marks the walls here"
        return True, f"numbers other than {empty} are solid"
    if value in WALLS or (value == "-" and "|" in counts):
        return True, "it is a usual sign for a wall"
    if value in _SPAWNS:
        return False, "it marks the spawn"
    return False, "it is empty" if value in _EMPTY else "it is not a usual sign for a wall"
