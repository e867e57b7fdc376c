"""Cuts a grid into rows of cells, whether it was saved by a spreadsheet, drawn in text or pasted from code."""

import csv
import re
from typing import NamedTuple

from hitbench.collision.limits import MOST_TRIANGLES

from ..model.errors import InputError
from ..model.limits import check_count
from .level import Skips

NUMBER = re.compile(r"[-+]?\d+(\.\d*)?([eE][-+]?\d+)?")
WALLS = {*"#XxWwB=+|█▓■", "true", "TRUE", "True"}
_COMMENT = re.compile(r"/\*(?:[^*]|\*(?!/))*+(?:\*/|\Z)|(?://|#\s|--\s).*")
_STRING = re.compile(r'"[^"\n]*"' r"|'[^'\n]*'")
_STRING_OR_COMMENT = re.compile(f"({_STRING.pattern})|{_COMMENT.pattern}")
_INNERMOST_LIST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_NESTED_LIST = re.compile(r"[\[{(]\s*[\[{(]\s*[-\w\"']")
COLOR = re.compile(r"#(?:[\dA-Fa-f]{2}){3,4}")
_DRAWN_LIST = re.compile(r"""[\[{]\s*(["'])(?=[^"'\n]*[#X ])[^"'\n]{3,}+\1\s*,\s*["']""")
_BETWEEN_ROWS = re.compile(r"[\s,+]*")
_MOST_LETTERS_A_CELL = 32


class Row(NamedTuple):
    line: int
    cells: list[str]
    """An empty string is a blank cell."""


def split_rows(text: str, skips: Skips) -> list[Row]:
    check_count(len(text) // _MOST_LETTERS_A_CELL, "cells")
    check_count(max(map(text.count, ",;\t\n")), "cells")
    check_count(len(text.split(maxsplit=MOST_TRIANGLES)), "cells")
    code = _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    rows = _list_rows(code, skips) or _string_rows(code, skips)
    if rows or _NESTED_LIST.search(code):
        outside = _STRING.sub("", code)
        if sum(map(outside.count, "[{(")) != sum(map(outside.count, "]})")):
            raise InputError("its brackets do not match, so it may be cut short")
    return rows or plain_rows(text)


def plain_rows(text: str) -> list[Row]:
    """Of a text that is not code."""
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if not re.fullmatch(r"sep=.", line)}
    return _delimited_rows(lines) or _spaced_rows(lines) or _drawn_rows(lines)


def is_prose(line: str) -> bool:
    """A row of a drawing may have letters too, but seldom many different ones side by side, with no wall around."""
    words, text = re.findall(r"[^\W\d_]+", line), line.replace(" ", "")
    varied = any(len(set(word.lower())) > 2 for word in words)
    return varied and sum(map(len, words)) * 2 > len(text) and text[0] != text[-1]


def _list_rows(code: str, skips: Skips) -> list[Row]:
    """The rows of a nested list, in any of the usual languages."""
    nested = _NESTED_LIST.search(code)
    lists = [
        found for found in _INNERMOST_LIST.finditer(code, nested.start() if nested else 0) if len(_items(found)) > 1
    ]
    one_on_most_lines = len(lists) > 1 and len(lists) * 2 > code.strip().count("\n")
    if not (nested or (one_on_most_lines and not _DRAWN_LIST.search(code))):
        return []
    return [
        Row(line, [cell.strip().strip("\"'").strip() for cell in _items(found)])
        for line, found in _longest_run(code, lists, skips)
    ]


def _items(found: re.Match[str]) -> list[str]:
    return found[1].strip().rstrip(",").split("," if "," in found[1] else None)


def _string_rows(code: str, skips: Skips) -> list[Row]:
    """A drawing with each row in quotes."""
    lines = [line for line in code.split("\n") if line.strip()]
    one_on_most_lines = sum(len(_STRING.findall(line)) == 1 for line in lines) * 2 >= len(lines)
    if not ("[" in lines[0] if len(lines) == 1 else one_on_most_lines or _DRAWN_LIST.search(code)):
        return []
    strings = _longest_run(code, list(_STRING.finditer(code)), skips)
    check_count(sum(len(found[0]) - 2 for _, found in strings), "cells")
    return [Row(line, letters(found[0][1:-1])) for line, found in strings]


def _longest_run(code: str, found: list[re.Match[str]], skips: Skips) -> list[tuple[int, re.Match[str]]]:
    """Code holds other lists and strings too. The rows are those that follow one another, each with its line."""
    runs: list[list[tuple[int, re.Match[str]]]] = []
    line, last = 1, None
    for each in found:
        line += code.count("\n", last.start() if last else 0, each.start())
        if not (last and _BETWEEN_ROWS.fullmatch(code, last.end(), each.start())):
            runs.append([])
        runs[-1].append((line, each))
        last = each
    runs = [run for run in runs if not all(COLOR.fullmatch(each[0][1:-1]) for _, each in run)]
    longest = max(runs, key=lambda run: sum(len(each[0]) for _, each in run), default=[])
    rows = longest if len(longest) > 1 else [row for run in runs for row in run]  # each row is a statement of its own
    skips["strings and lists", "they are not rows of the grid"] += len(found) - len(rows)
    return rows


def _delimited_rows(lines: dict[int, str]) -> list[Row]:
    filled = [line for line in lines.values() if line.strip()]
    # A tab in front of a row indents it. Commas come last, since they may be decimal marks beside the others.
    for mark in "\t;,":
        if sum(mark in line.strip() for line in filled) * 2 >= len(filled) or _is_sparse_table(filled, mark):
            return [Row(number, _split(line, mark, number)) for number, line in lines.items() if line.strip(" ")]
    return []


def _is_sparse_table(lines: list[str], mark: str) -> bool:
    """A spreadsheet writes as many marks in every row, even in those that are blank."""
    return len({line.count(mark) for line in lines}) == 1 and any(mark in line.strip() for line in lines)


def _split(line: str, mark: str, number: int) -> list[str]:
    try:
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
    if mark == "," or "," not in line or sum(map(bool, cells)) < 2:
        return cells
    return [pointed if NUMBER.fullmatch(pointed := cell.replace(",", ".")) else cell for cell in cells]


def _spaced_rows(lines: dict[int, str]) -> list[Row]:
    """Cells with spaces between them. In a drawing the spaces are cells, and some row is unbroken or uneven."""
    rows = [Row(number, line.split()) for number, line in lines.items() if line.strip()]
    body = [row.cells for row in rows if not is_prose(lines[row.line])]
    words = {word for cells in body for word in cells}
    if len(words) < 2 or any(len(cells) < 2 for cells in body):
        return []
    are_cells = all(len(word) == 1 or NUMBER.fullmatch(word) for word in words)
    spells_out_air = any(float(word) <= 0 for word in words if NUMBER.fullmatch(word))
    return rows if are_cells and (spells_out_air or len(set(map(len, body))) == 1) else []


def _drawn_rows(lines: dict[int, str]) -> list[Row]:
    check_count(sum(map(len, lines.values())), "cells")
    return [Row(number, letters(line.rstrip().expandtabs())) for number, line in lines.items()]


def letters(line: str) -> list[str]:
    return [letter.strip() for letter in line]
