"""Finds the rows of cells in a grid, whether it was saved by a spreadsheet, drawn in text or pasted from code."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from ..errors import InputError
from .guards import check_count
from .level import Skipped

__all__: list[str] = []

NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
_CODE_COMMENT = re.compile(r"/\*.*?\*/|(?://|#|--) [^\n\"']*$|//\w[^\n\"']*$", re.DOTALL | re.MULTILINE)
_CODE_ROW = re.compile(r"[\[{(]([^\[\]{}()]*,[^\[\]{}()]*|\s*-?\d+(?:\s+-?\d+)+\s*)[\]})]")
_CODE_START = re.compile(r"[\[{(]\s*[\[{(]")
_STRING_ROW = re.compile(r"""^[^"'\n]*?(["'])(.{2,}?)\1\s*[,\])};]*\s*$""")
_WORD = re.compile(r"[^\W\d_]{2}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def parse_rows(text: str) -> tuple[list[list[str]], list[Skipped]]:
    """Rows of equal length, in which an empty string is a blank cell."""
    check_count(len(text) // 16, "cells")  # before the text is cut up
    rows = _code_rows(text) or _text_rows(text)
    rows, titles = _without_titles(rows)
    rows, labels = _without_labels(rows)
    if not rows:
        raise InputError("not a grid: it has no rows of cells")
    width = max(len(row.cells) for row in rows)
    check_count(width * len(rows), "cells")
    _check_lengths(rows)
    skipped = [
        Skipped("lines above or below the grid", titles, "they are titles, headings or comments"),
        Skipped("rows and columns", labels, "they number or measure the grid"),
    ]
    return [row.cells + [""] * (width - len(row.cells)) for row in rows], skipped


def _code_rows(text: str) -> list[Row]:
    """The rows of a nested list in any of the usual languages."""
    code = _CODE_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    start = _CODE_START.search(code)
    rows, line, position = [], 1, 0
    for found in _CODE_ROW.finditer(code, start.start() if start else 0):
        line += code.count("\n", position, found.start())
        position = found.start()
        cells = found[1].strip().rstrip(",").split("," if "," in found[1] else None)
        rows.append(Row(line, [cell.strip().strip("\"'").strip() for cell in cells]))
    if not rows or not (start or len(rows) * 2 > len(code.strip().split("\n"))):
        return []
    if sum(map(code.count, "[{(")) != sum(map(code.count, "]})")):
        raise InputError("its brackets do not match, so it may be cut short")
    return rows


def _text_rows(text: str) -> list[Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if not re.fullmatch(r"sep=.", line)]
    filled = [line for _, line in lines if line.strip()]
    counts = {mark: sum(mark in line for line in filled) for mark in "\t;,"}
    strings = [(number, found[2]) for number, line in lines if (found := _string_row(line))]
    if len(strings) * 2 >= len(filled) > 0:
        return [Row(number, [cell.strip() for cell in line]) for number, line in strings]
    mark = max(
        "\t;,", key=lambda mark: (counts[mark] * 2 > len(filled), sum(line.strip().count(mark) for line in filled))
    )
    if any(mark in line.strip() for line in filled) and counts[mark] * 2 >= len(filled):
        return [Row(number, _split(line, mark, number)) for number, line in lines if line.strip()]
    if sum(map(_is_spaced, filled)) * 2 > len(filled) and _evenly_spaced(filled):
        return [Row(number, line.split()) for number, line in lines if line.strip()]
    if len(filled) > 2 and not any(line.strip() for _, line in lines[1::2]):  # double-spaced by a change of line ends
        lines = lines[::2]
    return [Row(number, [cell.strip() for cell in line.rstrip().expandtabs()]) for number, line in lines]


def _string_row(line: str) -> re.Match[str] | None:
    """A row drawn inside one pair of quotes."""
    return _STRING_ROW.match(line) if line.count('"') == 2 or line.count("'") == 2 else None


def _split(line: str, mark: str, number: int) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None


def _is_spaced(line: str) -> bool:
    words = line.split()
    return len(words) > 1 and all(len(word) == 1 or NUMBER.fullmatch(word) for word in words)


def _evenly_spaced(lines: list[str]) -> bool:
    """Tells "# . #" from a drawing whose rows are "#   #" below a solid top."""
    return not any(len(line.strip()) > 2 and " " not in line.strip() and not _is_prose(list(line)) for line in lines)


def _is_prose(cells: list[str]) -> bool:
    """A row of a drawing may be full of letters too, but seldom of many different ones side by side."""
    text = "".join(cell or " " for cell in cells)
    if all(len(cell) <= 1 for cell in cells):
        letters = [letter for letter in text if letter.isalpha()]
        worded = any(len(set(word.lower())) > 2 for word in re.findall(r"[^\W\d_]+", text))
        return worded and len(letters) * 2 > len(text.replace(" ", "")) and text.strip()[0] != text.strip()[-1]
    return any(_WORD.search(cell) and cell.lower() not in ("true", "false") for cell in cells)


def _without_titles(rows: list[Row]) -> tuple[list[Row], int]:
    numeric = sum(map(_is_numeric, rows)) * 2 >= sum(any(row.cells) for row in rows)

    def is_title(row: Row) -> bool:
        return _is_prose(row.cells) or (numeric and not any(map(NUMBER.fullmatch, row.cells)))

    first = next((index for index, row in enumerate(rows) if any(row.cells) and not is_title(row)), len(rows))
    end = next(
        (
            index
            for index in range(len(rows), first, -1)
            if any(rows[index - 1].cells) and not is_title(rows[index - 1])
        ),
        first,
    )
    # Blank rows at the top are sky, and keep the rows below at their numbers. After a title they are only a gap.
    titles = sum(any(row.cells) for row in rows[:first] + rows[end:])
    if not any(any(row.cells) for row in rows[:first]):
        first = next((index for index, row in enumerate(rows[:first]) if row.cells), first)
    return rows[first:end], titles


def _is_numeric(row: Row) -> bool:
    values = set(row.cells) - {""}
    return bool(values) and all(map(NUMBER.fullmatch, values))


def _without_labels(rows: list[Row]) -> tuple[list[Row], int]:
    """Drops a first line that gives the size, and the numbering of columns and rows that pandas writes."""
    if len(rows) < 2:
        return rows, 0
    head, body = rows[0].cells, rows[1:]
    size = sorted([str(len(body)), str(len(body[0].cells))])
    if len(body[0].cells) > 2 and sorted(head) == size:
        return body, 1
    if not head[:1] or (
        not head[0] and _counts_up(head[1:]) and _counts_up([row.cells[0] for row in body if row.cells])
    ):
        return ([Row(row.line, row.cells[1:]) for row in body], 2) if head else (rows, 0)
    if _counts_up(head) and head[0] == "0" and head[-1] not in {cell for row in body for cell in row.cells}:
        return body, 1
    return rows, 0


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(start + step) for step in range(len(cells))] for start in (0, 1))


def _check_lengths(rows: list[Row]) -> None:
    """Where empty cells are written out as numbers, a short row has lost a cell, and there is no telling which."""
    if not any("0" in row.cells or "-1" in row.cells for row in rows) or not all(map(_is_numeric, rows[:1])):
        return
    lengths = {row.line: len(",".join(row.cells).rstrip(",").split(",")) for row in rows if any(row.cells)}
    usual = Counter(lengths.values()).most_common(1)[0][0]
    for row in rows:
        if (any(row.cells) and len(row.cells) < usual) or lengths.get(row.line, 0) > max(usual, len(rows[0].cells)):
            raise InputError(f"line {row.line} has {lengths[row.line]} cells, but most rows have {usual}")
