"""Grids in text, CSV and Python. A cell is one unit square, and the first row is the top."""

from pathlib import Path

import numpy as np

from ..model.errors import InputError
from .choosing import ONE_MAP, Choices, choose_map, listed
from .flat import FlatSolids
from .grid_python import grids_in, grids_in_any_text, parse
from .grid_text import NUMBER, WALLS, Row, split_rows
from .grid_trim import squared, trim
from .guards import as_text
from .level import Layer, Level, LevelOptions
from .outline import Outline

_EMPTY = {*".-_·", "", "false", "FALSE", "False", "None"}
_SPAWNS = ("@", "P", "S", "p", "s")
_BLANK = "blank"
_MOST_PLAYERS = 4


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    text, solids = as_text(data), FlatSolids(1.0, options)
    if grids := grids_in_any_text(text):
        return _level(_chosen(grids, options, solids), options, solids)
    if options.map:
        raise InputError(ONE_MAP)
    return _level(trim(split_rows(text, solids.skips), solids.skips), options, solids)


def read_python(data: bytes, folder: Path, options: LevelOptions) -> Level:
    solids = FlatSolids(1.0, options)
    if not (grids := grids_in(parse(as_text(data)))):
        raise InputError(
            "no grid is written out in it: a list of strings, a list of rows, or a string of several lines. "
            "The file is not run, so save a level that it computes as CSV"
        )
    return _level(_chosen(grids, options, solids), options, solids)


def _chosen(grids: dict[str, list[Row]], options: LevelOptions, solids: FlatSolids) -> list[list[str]]:
    name = choose_map(options, grids)[0]
    if others := [other for other in grids if other != name]:
        solids.skips[f"other grids ({listed(others)})", f"{name} is read"] = len(others)
        if not options.map:
            solids.warnings.append(
                f"of its {len(grids)} grids, {name} is read. Choose another with --map: {listed(others)}"
            )
    return squared(grids[name])


def _level(rows: list[list[str]], options: LevelOptions, solids: FlatSolids) -> Level:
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
    choices = Choices(options, (value or _BLANK for value in values), "cell value")
    verdicts = {value: choices.solid([value or _BLANK]) or _by_convention(value, counts) for value in values}

    is_solid = np.array([solid for solid, _ in verdicts.values()])[cells]
    is_one_way = np.array([bool(choices.one_way([value or _BLANK])) for value in values])[cells[is_solid]]
    stamps = [(Outline.sized("rectangle", 1, 1, way), np.flatnonzero(is_one_way == way)) for way in (False, True)]
    solids.add(stamps, np.argwhere(is_solid)[:, ::-1].astype(float))
    marks = (np.argwhere(cells == numbering[sign])[0] for sign in _SPAWNS if sign in counts and not verdicts[sign][0])
    spawn = next(((column + 0.5, row + 0.5) for row, column in marks), None)
    layers = [Layer(value or _BLANK, counts[value], *verdicts[value]) for value in values]
    return solids.level(layers, spawn, (0, 0, cells.shape[1], cells.shape[0]))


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
    if value == "P" and counts[value] > _MOST_PLAYERS and not any(v in WALLS or NUMBER.fullmatch(v) for v in counts):
        return True, "with no other sign for a wall, it stands for a platform"
    if value in _SPAWNS:
        return False, "it marks the spawn"
    return False, "it is empty" if value in _EMPTY else "it is not a usual sign for a wall"
