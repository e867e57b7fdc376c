"""What a line of source reads, sets and tests, going by its syntax."""

import ast
import builtins
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


class Statement(NamedTuple):
    """Of a compound statement, only the header. Names are dotted, as in `self.rect.x`."""

    first: int
    last: int
    names: tuple[str, ...] = ()
    targets: frozenset[str] = frozenset()
    copied: frozenset[str] = frozenset()
    """The names whose values may reach its result as they are."""
    summed: frozenset[str] = frozenset()
    """The same, or as terms of a sum."""
    body: range = range(0)
    """The lines that run when its test says yes, or its loop goes round."""
    is_test: bool = False
    is_loop: bool = False
    calls: bool = False
    """Whether it calls anything but a built-in function."""


@lru_cache(maxsize=64)
def statements_of(source: str) -> dict[int, Statement]:
    """By line. Source that has been broken since it was loaded has none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # they would pass for something that the code printed
            nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    except (SyntaxError, ValueError):
        return {}
    found: dict[int, Statement] = {}
    for node in nodes:  # outer ones first
        statement = _statement(node)
        if statement.first in found:  # as in `if hit: dx = 0`
            statement = _joined(found[statement.first], statement)
        found |= dict.fromkeys(range(statement.first, statement.last + 1), statement)
    return found


def _statement(node: ast.stmt) -> Statement:
    fields = (value for name, value in ast.iter_fields(node) if name not in _BLOCKS)
    parts = [part for value in fields for part in (value if isinstance(value, list) else [value])]
    header = [part for part in parts if isinstance(part, ast.AST)]
    inner = [each for part in header for each in ast.walk(part)]
    last = max([node.lineno, *(getattr(each, "end_lineno", 0) or 0 for each in inner)])
    body = node.body if isinstance(node, ast.If | ast.While | ast.For) else []
    results = [node.target] if isinstance(node, ast.AugAssign) else header
    called = (each.func for each in inner if isinstance(each, ast.Call))
    stored = (each for each in inner if isinstance(getattr(each, "ctx", None), ast.Store))
    return Statement(
        node.lineno,
        last if hasattr(node, "body") else node.end_lineno or last,
        tuple(dict.fromkeys(name for part in header for name in _names(part, ()))),
        frozenset(filter(None, map(_dotted, stored))),
        frozenset(name for part in results for name in _names(part, (ast.BinOp, ast.UnaryOp, ast.Compare))),
        frozenset(name for part in results for name in _names(part, (ast.Mult, ast.Div, ast.Compare))),
        range(max(last + 1, body[0].lineno), (body[-1].end_lineno or 0) + 1) if body else range(0),
        isinstance(node, ast.If | ast.While),
        isinstance(node, ast.While | ast.For),
        any(not (isinstance(function, ast.Name) and hasattr(builtins, function.id)) for function in called),
    )


def _joined(header: Statement, body: Statement) -> Statement:
    return header._replace(
        last=body.last, names=(*header.names, *body.names), targets=header.targets | body.targets,
        copied=body.copied, summed=body.summed, calls=header.calls or body.calls,
    )  # fmt: skip


def _names(node: ast.AST, not_within: tuple[type, ...]) -> Iterator[str]:
    if isinstance(node, not_within) or isinstance(getattr(node, "op", None), not_within):
        return
    if (name := _dotted(node)) and not _has_an_index(node):
        yield name
        return
    for child in ast.iter_child_nodes(node):
        yield from _names(child, not_within)


def _dotted(node: ast.AST) -> str:
    """`player["rect"]` counts as `player.rect`, and an item as its whole list. Empty for what is no name."""
    match node:
        case ast.Name():
            return node.id
        case ast.Attribute(owner, name) | ast.Subscript(owner, ast.Constant(str(name))):
            return (dotted := _dotted(owner)) and (dotted if _has_an_index(owner) else f"{dotted}.{name}")
        case ast.Subscript():
            return _dotted(node.value)
    return ""


def _has_an_index(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(owner) | ast.Subscript(owner, ast.Constant(str())):
            return _has_an_index(owner)
    return isinstance(node, ast.Subscript)
