"""The pages that `check` and `judge` write. Their pictures are SVG in the game's own units, and need no OpenGL."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from hitbench.scenes import palette
from hitbench.scenes.model.rects import Rect, grown, overlap, span, tidy
from hitbench.scenes.referee.rect_moves import Outcome

from .pages import command_block, css_color, write_page

_WIDTH, _HEIGHT = 560, 360
_HEAD = (
    '<marker id="head" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="4" markerHeight="4" orient="auto">'
    '<path d="M0 0L6 3L0 6z" fill="#ffe066" /></marker>'
)


class Section(NamedTuple):
    """One kind of fault."""

    kind: str
    headline: str
    texts: Sequence[str]
    blocks: Sequence[tuple[str, str]]
    """Things to copy, each with its purpose."""
    outcome: Outcome | None = None
    detail: str = ""


def write_report(path: Path, title: str, intro: Sequence[str], sections: Sequence[Section]) -> None:
    write_page(path, title, [*(f"<p>{escape(text)}</p>" for text in intro), *map(_section, sections)])


def _section(section: Section) -> str:
    words = [f"<p>{escape(text)}</p>" for text in section.texts]
    if section.detail:
        words.append(f'<pre style="user-select:text">{escape(section.detail)}</pre>')
    words += [command_block(*block) for block in section.blocks]
    picture = _figure(section.outcome) if section.outcome else ""
    return (
        f"<section><h2><span class=bad>{escape(section.kind)}</span> {escape(section.headline)}</h2>"
        f'<div class=row>{picture}<div style="flex:1 1 400px;min-width:0">{"".join(words)}</div></div></section>'
    )


def story(outcome: Outcome) -> str:
    """The move in a sentence."""
    (x, y, w, h), move = outcome.trial.rect, outcome.trial.move
    ending = f"ended at {_numbers(outcome.to)}" if outcome.to else "got no position"
    return f"A {w:g} × {h:g} body at {_numbers((x, y))} was to move by {_numbers(move)}, and {ending}."


def _numbers(numbers: Sequence[float]) -> str:
    return str(tuple(tidy([round(number, 6) for number in numbers])))


def _figure(outcome: Outcome) -> str:
    trial = outcome.trial
    (x, y, w, h), (dx, dy) = trial.rect, trial.move
    wanted, end = (x + dx, y + dy, w, h), (*outcome.to, w, h) if outcome.to else None
    left, top, width, height = grown(span([trial.rect, wanted, end or wanted]), 1.1 * max(w, h))
    scale = min(_WIDTH / width, _HEIGHT / height)
    left, top = left - (_WIDTH / scale - width) / 2, top - (_HEIGHT / scale - height) / 2

    def at(px: float, py: float) -> tuple[float, float]:
        return round((px - left) * scale, 1), round((py - top) * scale, 1)

    def box(rect: Rect, color: palette.Color, fill: float, stroke: str = "") -> str:
        (bx, by), paint = at(*rect[:2]), css_color(color)
        size = f'width="{rect[2] * scale:.1f}" height="{rect[3] * scale:.1f}"'
        return f'<rect x="{bx}" y="{by}" {size} fill="{paint}" fill-opacity="{fill}" {stroke} />'

    def label(text: str, px: float, py: float, color: palette.Color, anchor: str, lift: float) -> str:
        tx, ty = at(px, py)
        paint = f'fill="{css_color(color)}" stroke="#0e1015" stroke-width="4" paint-order="stroke"'
        return f'<text x="{tx}" y="{ty - lift}" text-anchor="{anchor}" {paint}>{escape(text)}</text>'

    seen = [solid for solid in trial.solids if overlap(solid, (left, top, _WIDTH / scale, _HEIGHT / scale))]
    (x1, y1), (x2, y2) = at(x + w / 2, y + h / 2), at(x + dx + w / 2, y + dy + h / 2)
    yellow = css_color(palette.WANTED)
    parts = [box(solid, palette.SOLID, 1, f'stroke="{css_color(palette.MUTED)}"') for solid in seen]
    parts.append(box(trial.rect, palette.BODY, 0.45))
    if end and outcome.fault:
        parts.append(box(end, palette.FAULT, 0.2, f'stroke="{css_color(palette.FAULT)}" stroke-width="3"'))
    parts += [
        box(wanted, palette.WANTED, 0, f'stroke="{yellow}" stroke-width="1.5" stroke-dasharray="6 4"'),
        f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{yellow}" stroke-width="2" marker-end="url(#head)" />'
        * bool(dx or dy),
        label("start", (min(x, x + dx) if abs(dx) < w else x) - 6 / scale, y + h / 2, palette.BODY, "end", -5),
        label("wanted", x + dx + w / 2, max(y, y + dy) + h, palette.WANTED, "middle", -20),
    ]
    if outcome.fault:
        ex, ey = outcome.to or (x, y)
        text = f"end: {outcome.fault.label}" if end else outcome.fault.label
        parts.append(label(text, ex + w / 2, min(ey, y + dy) if abs(dy) < h else ey, palette.FAULT, "middle", 10))
    return (
        f'<figure style="flex:0 1 {_WIDTH}px"><svg role="img" aria-label="{escape(story(outcome))}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" style="background:#0e1015;border-radius:6px">{_HEAD}{"".join(parts)}</svg>'
        f"<figcaption>{escape(story(outcome))} Solids are gray, and y is down.</figcaption></figure>"
    )
