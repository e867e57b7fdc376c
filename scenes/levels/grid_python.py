"""Finds the grids that are written out in Python source. The source is parsed, and never run."""

import ast
import re
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from ..model.errors import InputError
from ..model.limits import check_count
from . import names
from .grid_text import COLOR, NUMBER, Row, is_prose, letters, plain_rows

_MOST_LETTERS = 2_000_000
"""A syntax tree takes some hundreds of times the memory of its source."""
_MOST_MADE = 20_000_000
"""Cells that + and * may make, and that may be looked at, in all."""
_ASSIGNMENT = re.compile(r"""^[ \t]*[\w.]+[ \t]*(?::[^=\n]*)?=\s*[\w\[({"'\\]""", re.MULTILINE)
_LEVEL = re.compile(r"(map|level|lvl|maze|world|grid|layout|board|room|stage|dungeon|tile)(s|data)?\b")
_KEEP_THEIR_ARGUMENT = {"array", "asarray", "list", "tuple"}
_ON_STRINGS = {"strip", "lstrip", "rstrip", "split", "splitlines"}


class _Name(str):
    """A name whose value is not written out. It stands for itself in a cell."""


def parse(text: str) -> ast.Module:
    check_count(len(text), "letters of Python", _MOST_LETTERS)
    try:
        with warnings.catch_warnings(action="ignore"):  # a drawing with a \ in it has "invalid escapes"
            return ast.parse(text)
    except SyntaxError as error:
        raise InputError(f"line {error.lineno}: not valid Python 3: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"not valid Python 3: {error}") from None


def grids_in_any_text(text: str) -> dict[str, list[Row]]:
    """Empty unless the text is Python."""
    try:
        tree = parse(text) if _ASSIGNMENT.search(text[:_MOST_LETTERS]) else None
    except InputError:
        return {}
    return grids_in(tree) if tree else {}


def grids_in(tree: ast.Module) -> dict[str, list[Row]]:
    """By name, the likeliest level first: one that is called so, and then the largest."""
    literals = _Literals()
    literals.visit(tree)
    grids: dict[str, list[Row]] = {}
    for name, node, rows in literals.grids():
        grids[f"{name}:{node.lineno}" if name in grids else name] = rows

    def rank(name: str) -> tuple[bool, bool, int]:
        counts = Counter(cell for row in grids[name] for cell in row.cells)
        return len(counts) > 1, _is_called_a_level(name), counts.total()

    return {name: grids[name] for name in sorted(grids, key=rank, reverse=True)}


class _Literals(ast.NodeVisitor):
    """Works out what is written as literals, names, + and *, in the order of the source. Anything else is None."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._written: list[tuple[str, ast.expr, Any]] = []
        self._made = 0

    def grids(self) -> Iterator[tuple[str, ast.expr, list[Row]]]:
        seen: set[int] = set()

        def within(name: str, node: ast.expr, value: Any) -> Iterator[tuple[str, ast.expr, list[Row]]]:
            if id(value) in seen or not isinstance(value, str | list | dict):
                return
            seen.add(id(value))
            is_spelled_out = isinstance(node, ast.List | ast.Tuple) and len(node.elts) == len(value)
            nodes = node.elts if is_spelled_out else [node] * len(value)  # type: ignore[attr-defined]
            self._spend(sum(len(row) for row in value if isinstance(row, str | list)))
            rows = _rows(value, [each.lineno for each in nodes])
            if _is_a_level(rows, _is_called_a_level(name)):
                yield name, node, rows
            elif not isinstance(value, str):
                entries = value.items() if isinstance(value, dict) else enumerate(value)
                for inner, (key, entry) in zip(nodes, entries, strict=True):
                    yield from within(f"{name}[{key}]", inner, entry)

        for written in self._written:
            yield from within(*written)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._assign(node.targets, node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._assign([node.target], node.value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.op, ast.Add):
            self._extend(node.target, self._value(node.value))

    def visit_Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Call(ast.Attribute(target, "append"), [row]) if isinstance(self._value(target), list):
                self._extend(target, [self._value(row)])
            case ast.Constant():
                pass  # a docstring
            case _:
                self._note("grid", node.value)

    def visit_Return(self, node: ast.Return) -> None:
        if node.value:
            self._note("grid", node.value)

    def _assign(self, targets: list[ast.expr], node: ast.expr) -> None:
        value = self._note(_name(targets[0]) or "grid", node)
        for target in targets:
            if not isinstance(target, ast.Tuple):
                self._values[_name(target)] = value
            elif isinstance(value, list):
                self._values.update(zip(map(_name, target.elts), value, strict=False))

    def _extend(self, target: ast.expr, more: Any) -> None:
        if isinstance(rows := self._values.get(_name(target)), list) and isinstance(more, list):
            self._spend(len(more))
            rows.extend(more)

    def _note(self, name: str, node: ast.expr) -> Any:
        """Its value. If it has none, a grid may still be inside it, as in Level([...])."""
        value = self._value(node)
        if value is not None:
            self._written.append((name, node, value))
        if value is None or isinstance(node, ast.List | ast.Tuple | ast.Dict):
            for inner in _parts(node):
                if value is None or isinstance(inner, ast.Call):
                    self._note(name, inner)
        return value

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(None):
                return _Name("None")
            case ast.Constant(str() | int() | float() as value):
                return value if isinstance(value, str) or abs(value) < 2**63 else None
            case ast.Name(name) | ast.Attribute(_, name):
                return _Name(name) if self._values.get(name) is None else self._values[name]
            case ast.List(entries) | ast.Tuple(entries):
                return list(map(self._value, entries))
            case ast.Dict(keys, entries):
                labels = (key.value if isinstance(key, ast.Constant) else index for index, key in enumerate(keys))
                return dict(zip(labels, map(self._value, entries), strict=True))
            case ast.UnaryOp(ast.USub(), operand):
                return -number if isinstance(number := self._value(operand), int | float) else None
            case ast.BinOp(left, ast.Add() | ast.Mult() as operator, right):
                return self._combined(self._value(left), operator, self._value(right))
            case ast.Call(function, arguments):
                return self._called(function, arguments)
        return None

    def _combined(self, left: Any, operator: ast.operator, right: Any) -> Any:
        if isinstance(left, int):
            left, right = right, left
        if type(left) not in (str, list) or type(right) is not (int if isinstance(operator, ast.Mult) else type(left)):
            return None
        size = len(left) * max(0, right) if isinstance(right, int) else len(left) + len(right)
        if size > _MOST_LETTERS:  # a buffer of some kind
            return None
        self._spend(size)
        return left * right if isinstance(right, int) else left + right

    def _called(self, function: ast.expr, arguments: list[ast.expr]) -> Any:
        name = _name(function)
        if name in _KEEP_THEIR_ARGUMENT and arguments:
            return self._value(arguments[0])
        if name == "dedent" and arguments and type(text := self._value(arguments[0])) is str:
            return textwrap.dedent(text)
        if name in _ON_STRINGS and isinstance(function, ast.Attribute) and len(arguments) <= (name != "splitlines"):
            text, *marks = map(self._value, [function.value, *arguments])
            if all(type(each) is str and each for each in (text, *marks)):
                self._spend(len(text))
                return getattr(text, name)(*marks)
        return None

    def _spend(self, cells: int) -> None:
        self._made += cells
        check_count(self._made, "cells", _MOST_MADE)


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _parts(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.expr) else _parts(child)


def _rows(value: Any, lines: list[int]) -> list[Row]:
    """Empty if the value is not made of rows."""
    if type(value) is str:
        return plain_rows(value.rstrip(" ").strip("\n")) if "\n" in value.strip() else []
    if not isinstance(value, list):
        return []
    if len(set(lines)) > 1 and all(isinstance(cell, int) for cell in value):  # one flat list, with a row on each line
        by_line = groupby(zip(lines, value, strict=True), key=itemgetter(0))
        flat = [Row(line, [str(cell) for _, cell in cells]) for line, cells in by_line]
        return flat if len({len(row.cells) for row in flat}) == 1 else []
    rows = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in value]
    if all(type(row) is str and "\n" not in row.rstrip() for row in rows):
        if all(map(COLOR.fullmatch, rows)):
            return []
        are_numbers = all(re.fullmatch(r"[-\d ]+(,[-\d ]*)+", row) for row in rows if row)
        cells = [[cell.strip() for cell in row.split(",")] if are_numbers else letters(row) for row in rows]
        return [Row(line, each) for line, each, row in zip(lines, cells, rows, strict=True) if row]
    if all(isinstance(row, list) and all(map(_is_cell, row)) for row in value):
        return [Row(line, [str(cell).strip() for cell in row]) for line, row in zip(lines, value, strict=True)]
    return []


def _is_cell(value: Any) -> bool:
    """A long string is a row of some other grid, or a file's name."""
    return isinstance(value, int | float | _Name) or (type(value) is str and bool(re.fullmatch(r"\w{,8}|.", value)))


def _is_called_a_level(name: str) -> bool:
    return bool(_LEVEL.search(names.spelled_out(name)))


def _is_a_level(rows: list[Row], is_called_so: bool) -> bool:
    """Source is full of other tables: colors, rectangles, directions, menus. A level repeats a few values."""
    width = max((len(row.cells) for row in rows), default=0)
    if len(rows) < 2 or width < 3 - is_called_so:
        return False
    counts = Counter(cell for row in rows for cell in row.cells)
    if width <= 5 and any(NUMBER.fullmatch(cell) and abs(float(cell)) >= 100 for cell in counts):
        return False
    if all(len(cell) <= 1 for cell in counts):
        prose = sum(is_prose("".join(cell or " " for cell in row.cells)) for row in rows)
        if prose * 2 >= len(rows):
            return False
    return len(counts) * (2 if is_called_so else 3) <= counts.total()
