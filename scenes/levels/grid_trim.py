"""Takes away what surrounds a grid, such as titles and numbering, and squares off its rows."""

from collections import Counter

from ..model.errors import InputError
from ..model.limits import check_count
from .grid_text import NUMBER, WALLS, Row, is_prose
from .level import Skips


def trim(rows: list[Row], skips: Skips) -> list[list[str]]:
    numeric = _is_mostly_numeric(rows)
    rows, titles = _without_titles(rows, numeric)
    if not rows:
        raise InputError("not a grid: it has no rows of cells")
    rows, labels = _without_labels(rows)
    skips["lines above or below the grid", "they are titles, headings or comments"] = titles
    skips["rows and columns", "they number or measure the grid"] = labels
    return _padded(rows, numeric)


def squared(rows: list[Row]) -> list[list[str]]:
    """For rows that have nothing around them."""
    return _padded(rows, _is_mostly_numeric(rows))


def _padded(rows: list[Row], numeric: bool) -> list[list[str]]:
    width = max(len(row.cells) for row in rows)
    check_count(width * len(rows), "cells")
    if numeric:
        _check_lengths(rows)
    return [row.cells + [""] * (width - len(row.cells)) for row in rows]


def _is_mostly_numeric(rows: list[Row]) -> bool:
    return sum(map(_is_numeric, rows)) * 2 >= sum(any(row.cells) for row in rows)


def _is_numeric(row: Row) -> bool:
    """Most of what the row holds is numbers."""
    counts = Counter(filter(None, row.cells))
    return sum(count for cell, count in counts.items() if NUMBER.fullmatch(cell)) * 2 > counts.total()


def _without_titles(rows: list[Row], numeric: bool) -> tuple[list[Row], int]:
    def is_content(row: Row) -> bool:
        if not any(row.cells):
            return False
        if numeric:
            return _is_numeric(row) or WALLS.issuperset(row.cells)
        words = [cell or " " for cell in row.cells if cell.lower() not in ("true", "false")]
        return not is_prose("".join(words))

    first = next((index for index, row in enumerate(rows) if is_content(row)), len(rows))
    end = next((index + 1 for index in reversed(range(len(rows))) if is_content(rows[index])), len(rows))
    titles = sum(any(row.cells) for row in rows[:first] + rows[end:])
    # A spreadsheet's blank rows at the top are sky, and keep the rows below at their numbers.
    sky = first < len(rows) and all(row.cells and not any(row.cells) for row in rows[:first])
    return rows[0 if sky else first : end], titles


def _without_labels(rows: list[Row]) -> tuple[list[Row], int]:
    """Drops a first line that gives the size, and the numbering of columns and rows that pandas writes."""
    head, body = rows[0].cells, rows[1:]
    if not body or not all(row.cells for row in rows):
        return rows, 0
    width = len(body[0].cells)
    if width > 2 and sorted(head) == sorted([str(len(body)), str(width)]):
        return body, 1
    if not head[0] and _counts_up(head[1:]) and _counts_up([row.cells[0] for row in body]):
        return [Row(row.line, row.cells[1:]) for row in body], 2
    if head[0] == "0" and _counts_up(head) and not any(head[-1] in row.cells for row in body):
        return body, 1
    return rows, 0


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(start + step) for step in range(len(cells))] for start in (0, 1))


def _check_lengths(rows: list[Row]) -> None:
    """Where empty cells are written out, a row of another length has lost or gained one, and nothing says which."""
    if not any("0" in row.cells or "-1" in row.cells for row in rows):
        return
    filled = [row for row in rows if any(row.cells)]
    if len({len(row.cells) for row in filled}) == 1:
        return
    lengths = [len(row.cells) - (not row.cells[-1]) for row in filled]  # a comma may end any row
    usual = Counter(lengths).most_common(1)[0][0]
    for row, length in zip(filled, lengths, strict=True):
        if length != usual:
            raise InputError(f"line {row.line} has {length} cells, but most rows have {usual}")
