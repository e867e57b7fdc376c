"""Draws the source around a step, with line numbers, and values at the ends of the lines."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from hitbench.scenes.explain.explanation import Explanation
from hitbench.scenes.explain.telling import notes_at, printed_by
from hitbench.scenes.palette import BODY, FAULT, MUTED, TEXT, WANTED, faded
from hitbench.scenes.tracing.steps import Step

from .camera import Rect
from .highlighting import Token, highlighted
from .pen import Pen

_SIZE, _ROW, _MARGIN = 13, 18, 12
_GUTTER, _HANGING = 5, 6  # in letters
_MOST_PRINTED = 4


class _Row(NamedTuple):
    line: int
    tokens: list[Token]
    is_first: bool


def draw_listing(pen: Pen, area: Rect, explanation: Explanation, index: int, scroll: int = 0) -> None:
    """`scroll` is in lines, from where the step is best seen."""
    listing, row_height = explanation.listing, _ROW * pen.scale
    step, inner = listing.steps[index], area.inset(_MARGIN * pen.scale, 8 * pen.scale, _MARGIN * pen.scale)
    pen.text(inner[:2], f"{Path(step.file).name}, in {step.function.replace('.<locals>', '')}", 14, MUTED)
    inner = inner.inset(top=26 * pen.scale)
    if printed := printed_by(listing, index).splitlines()[-_MOST_PRINTED:]:
        inner = inner.inset(bottom=(len(printed) + 1.5) * row_height)
        pen.text((inner.x, inner.bottom + row_height / 4), "Printed", 14, MUTED)
        for number, text in enumerate(printed, 1):
            pen.code((inner.x, inner.bottom + (number + 0.25) * row_height), text, _SIZE, TEXT)

    letter = pen.letter_width(_SIZE)
    rows = _rows(
        explanation, index, max(20, int(inner.width / letter) - _GUTTER), int(inner.height / row_height), scroll
    )
    blame = explanation.blame
    for number, row in enumerate(rows):
        top = inner.y + number * row_height
        band = Rect(area.x, top - 2 * pen.scale, area.width, row_height)
        is_guilty = blame is not None and (blame.file, blame.line) == (step.file, row.line)
        if step.line <= row.line <= step.statement.last:
            pen.plate(band, faded(FAULT if index == explanation.guilty else BODY, 0.25))
        if is_guilty:
            pen.plate(band._replace(width=5 * pen.scale), FAULT)
        if row.is_first:
            pen.code((inner.x, top), f"{row.line:{_GUTTER - 1}}", _SIZE, FAULT if is_guilty else faded(MUTED, 0.7))
        column = _GUTTER
        for text, color in row.tokens:
            pen.code((inner.x + column * letter, top), text, _SIZE, color)
            column += len(text)


def _rows(explanation: Explanation, index: int, columns: int, count: int, scroll: int) -> list[_Row]:
    """From the head of the step's function if that leaves the step in sight, so that the text stays still."""
    listing = explanation.listing
    step, notes = listing.steps[index], notes_at(listing, index)
    lines = highlighted(listing.sources[step.file]) or [[]]
    rows = []
    for line in range(max(1, step.line + scroll - count), min(len(lines), step.line + scroll + count) + 1):
        color = WANTED if line == step.statement.last else faded(WANTED, 0.65)
        wrapped = _wrapped(lines[line - 1], (notes.get(line, ""), color), columns)
        rows += [_Row(line, tokens, is_first=not number) for number, tokens in enumerate(wrapped)]
    head, now = (sum(row.line < line + scroll for row in rows) for line in (_head_of(step, lines), step.line))
    first = max(0, now - count * 2 // 3, min(head - 1, max(len(rows) - count, head - count // 3))) * (len(rows) > count)
    return rows[first : first + count]


def _head_of(step: Step, lines: list[list[Token]]) -> int:
    name = [part for part in ("", *step.function.split(".")) if not part.startswith("<")][-1]
    texts = ("".join(text for text, _ in tokens) for tokens in lines[: step.line])
    heads = (line for line, text in enumerate(texts, 1) if re.match(rf"\s*def {re.escape(name)}\b", text))
    return max(heads, default=1)


def _wrapped(tokens: list[Token], note: Token, columns: int) -> list[list[Token]]:
    whole = "".join(text for text, _ in tokens)
    indent = " " * min(len(whole) - len(whole.lstrip()) + _HANGING, columns // 2)
    rows, used = [list[Token]()], 0
    for text, color in tokens:
        for word in re.findall(rf"\S{{1,{columns // 2}}}|\s+", text):
            if used + len(word) > columns and not word.isspace():
                rows, used = [*rows, [(indent, color)]], len(indent)
            if rows[-1] and rows[-1][-1][1] == color:
                rows[-1][-1] = rows[-1][-1][0] + word, color
            else:
                rows[-1].append((word, color))
            used += len(word)
    if used + 3 + len(note[0]) <= columns:
        return [*rows[:-1], [*rows[-1], (f"   {note[0]}", note[1])]]
    return rows + [[(indent + text, note[1])] for text in textwrap.wrap(note[0], columns - len(indent), max_lines=3)]
