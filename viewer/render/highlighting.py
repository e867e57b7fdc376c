"""Python source in color."""

from functools import lru_cache

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from hitbench.scenes.palette import ACCENT, BODY, GOOD, MUTED, OTHER, TEXT, Color

Token = tuple[str, Color]

_COLORS = {
    Comment: MUTED, String.Doc: MUTED, String: GOOD, Number: OTHER, Keyword: ACCENT, Operator.Word: ACCENT,
    Name.Function: BODY, Name.Class: BODY, Name.Builtin.Pseudo: TEXT, Name.Builtin: BODY,
}  # fmt: skip


@lru_cache(maxsize=32)
def highlighted(source: str) -> list[list[Token]]:
    """Line by line."""
    lines: list[list[Token]] = [[]]
    for kind, text in PythonLexer(stripnl=False, tabsize=4).get_tokens(source):
        color = next((color for family, color in _COLORS.items() if kind in family), TEXT)
        for number, part in enumerate(text.split("\n")):
            lines += [[]] if number else []
            if lines[-1] and lines[-1][-1][1] == color:
                part = lines[-1].pop()[0] + part
            lines[-1] += [(part, color)] if part else []
    return lines[:-1]  # the lexer ends the last line too
