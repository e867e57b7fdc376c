"""Composes one step of an explanation: the source on the left, and on the right the scene above a close-up."""

import math

from hitbench.scenes.explain.explanation import Explanation
from hitbench.scenes.explain.stage import Stage, Still
from hitbench.scenes.explain.stills import Stills
from hitbench.scenes.palette import FAULT, GOOD, MUTED, TEXT, Color, faded

from .camera import Orbit, Rect
from .listing import draw_listing
from .pen import BACKGROUND, PLATE, Pen
from .renderer import Renderer
from .sketch import LEGEND, TEXT_SIZE, Outline, Sketch, caption_of, close_up, overview, shade

_SOURCE_SHARE, _SCENE_SHARE = 0.54, 0.5
_MARGIN = 14
_DASH, _LONGEST_VERDICT = 10, 400


def draw_step(
    renderer: Renderer, stills: Stills, index: int, area: Rect, orbit: Orbit, scale: float, scroll: int = 0
) -> Rect:
    """Returns where the source is."""
    explanation, still = stills.explanation, stills.at(index)
    pen, stage = renderer.pen(scale), explanation.subject
    area = _draw_heading(pen, area, explanation, index, still)
    source = area._replace(width=_SOURCE_SHARE * area.width if explanation.listing.steps else 0.0)
    scene = area.inset(left=source.width)
    near = None
    if isinstance(stage, Stage):
        scene = _draw_legend(pen, scene)
    if isinstance(stage, Stage) and (stage.needs_close_up or explanation.view):
        lower, scene = scene.inset(top=_SCENE_SHARE * scene.height), scene._replace(height=_SCENE_SHARE * scene.height)
        near = close_up(still, stage, (lower.width / scale, lower.height / scale))
        _draw_sketch(pen, lower, near)
        pen.line(lower[:2], (lower.right, lower.y), faded(MUTED, 0.5))
        _draw_caption(pen, lower, caption_of(near, stage))
    if explanation.view:
        bounds = stage.bounds if isinstance(stage, Stage) else explanation.view.bounds
        view = explanation.view._replace(bounds=bounds.grown(bounds.half.largest() / 8), follows=None)
        camera = renderer.draw_scene(still.drawing, view, scene, orbit, scale)
        pen.clip(scene)
        for number, corners in enumerate(still.shaded):
            pen.polygon([camera.project(point) for point in corners], shade(number))
        pen.unclip()
    elif isinstance(stage, Stage):
        whole = overview(still, stage.plane, stage.bounds, (scene.width / scale, scene.height / scale))
        if near:
            whole.mark(near)
        _draw_sketch(pen, scene, whole)
    if explanation.listing.steps:
        renderer.fill(source, PLATE)
        pen.clip(source)
        draw_listing(pen, source, explanation, index, scroll)
        pen.unclip()
    return source


def _draw_heading(pen: Pen, area: Rect, explanation: Explanation, index: int, still: Still) -> Rect:
    """Returns what is left of the area."""
    left, top, wrap = area.x + _MARGIN * pen.scale, area.y + 8 * pen.scale, area.width - 2 * _MARGIN * pen.scale
    pen.text((left, top), explanation.title, 20, TEXT, bold=True)
    if count := len(explanation.listing.steps):
        text = f"step {index + 1:,} of {count:,}"
        pen.text((left + wrap - pen.size_of(text, 15)[0], top + 4 * pen.scale), text, 15, MUTED)
    top += 28 * pen.scale
    lines: list[tuple[str, float, Color]] = [
        (explanation.verdict[:_LONGEST_VERDICT], 16, FAULT if explanation.fault else GOOD),
        (f"{explanation.story} {explanation.note}".strip(), 14, MUTED),
    ]
    if not isinstance(explanation.subject, Stage):
        text, color = still.drawing.verdict or (" ", TEXT)
        lines = [(text, 16, color), (explanation.note, 14, MUTED)]
    for text, size, color in lines:
        pen.text((left, top), text, size, color, wrap=wrap)
        top += pen.size_of(text, size, wrap=wrap)[1] + 3 * pen.scale if text else 0
    return area.inset(top=top - area.y + 5 * pen.scale)


def _draw_legend(pen: Pen, area: Rect) -> Rect:
    """Returns what is left of the area."""
    left, above = area.x + 8, area.inset(bottom=22 * pen.scale)
    for text, color in LEGEND:
        pen.text((left, above.bottom + 4 * pen.scale), text, 12, color)
        left += pen.size_of(text, 12)[0] + 14 * pen.scale
    return above


def _draw_caption(pen: Pen, area: Rect, text: str) -> None:
    width, height = pen.size_of(text, 13)
    pen.plate(Rect(area.x, area.y + 1, width + 16, height + 8), PLATE)
    pen.text((area.x + 8, area.y + 5), text, 13, MUTED)


def _draw_sketch(pen: Pen, area: Rect, sketch: Sketch) -> None:
    pen.clip(area)
    for outline in sketch.outlines:
        points = [(area.x + x * pen.scale, area.y + y * pen.scale) for x, y in outline.points]
        _draw_outline(pen, outline._replace(points=points))
    for rect, text, color, strong in sketch.tags:
        rect = Rect(area.x + rect.x * pen.scale, area.y + rect.y * pen.scale, *(side * pen.scale for side in rect[2:]))
        width, height = pen.size_of(text, TEXT_SIZE, strong)
        pen.plate(rect, color if strong else faded(PLATE, 0.8), 4)
        corner = rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2
        pen.text(corner, text, TEXT_SIZE, BACKGROUND if strong else color, strong)
    pen.unclip()


def _draw_outline(pen: Pen, outline: Outline) -> None:
    points, stroke, width, fill, dashed = outline
    if len(points) == 1:
        pen.dot(points[0], width / 2, stroke)
        return
    if fill and len(points) > 2:
        pen.polygon(points, fill)
    if not dashed:
        pen.path([*points, *points[: len(points) > 2]], stroke, width)
        return
    gone, period = 0.0, _DASH * pen.scale
    for (x0, y0), (x1, y1) in zip(points, [*points[1:], *points[: len(points) > 2]], strict=False):
        length = math.hypot(x1 - x0, y1 - y0)
        for dash in range(int(gone // period), int((gone + length) // period) + 1):
            start, end = max(0.0, dash * period - gone) / length, min(length, (dash + 0.6) * period - gone) / length
            if start < end:
                ends = [(x0 + (x1 - x0) * part, y0 + (y1 - y0) * part) for part in (start, end)]
                pen.line(ends[0], ends[1], stroke, width)
        gone += length
