"""The words around a scene: its title, its card of figures, and the verdict under it."""

from hitbench.scenes.model.drawing import Row, View
from hitbench.scenes.palette import FAULT, GOOD, MUTED, TEXT, Color, faded
from hitbench.scenes.playback.moment import Lane, Moment
from hitbench.scenes.referee.faults import measure
from hitbench.scenes.simulation.preset import NO_METHOD

from .camera import Rect
from .pen import BACKGROUND, PLATE, Pen

MARGIN = 20
_TITLE_HEIGHT, _LANE_NAME_HEIGHT = 72, 28
_CARD_WIDTH, _ROW, _HEADING = 290, 22, 30
_MOST_CARD_SHARE = 0.35
_STRIP = faded(BACKGROUND, 0.8)


def stage_in(pen: Pen, area: Rect, hint: str) -> Rect:
    """Between title and footer. Two lines are kept for a verdict, so that the scene does not jump when one appears."""
    wrap = area.width - 2 * MARGIN * pen.scale
    footer = pen.size_of(hint, 15, wrap=wrap)[1] + (60 if wrap < 1150 * pen.scale else 42) * pen.scale
    return area.inset(top=_TITLE_HEIGHT * pen.scale, bottom=footer)


def room_in(pen: Pen, cell: Rect, card: Rect | None, view: View, alone: bool) -> Rect:
    """What a lane's name or a card leaves for the scene. A wide one may go below the card."""
    margin = MARGIN * pen.scale
    whole = cell.inset(margin, 0 if alone else _LANE_NAME_HEIGHT * pen.scale, margin)
    if card is None:
        return whole
    beside, below = whole.inset(right=_card_width(pen)), whole.inset(top=card.height)
    is_narrow = _card_width(pen) > _MOST_CARD_SHARE * cell.width
    wide, high, deep = view.bounds.half
    high = high if view.flat else max(high, deep)
    return below if is_narrow and below.height * wide > 1.1 * beside.width * high else beside


def draw_title(pen: Pen, area: Rect, moment: Moment) -> None:
    settings, left, top = moment.settings, area.x + MARGIN * pen.scale, area.y + 12 * pen.scale
    pen.plate(area._replace(height=(_TITLE_HEIGHT - 4) * pen.scale), _STRIP)
    pen.text((left, top), moment.preset.name, 24, TEXT, bold=True)
    if len(moment.lanes) == 1 and moment.preset.method_name(settings) not in (moment.preset.name, NO_METHOD):
        after = left + pen.size_of(moment.preset.name, 24, bold=True)[0] + 12 * pen.scale
        pen.text((after, top), moment.preset.method_name(settings), 24, MUTED)
    facts = [
        f"speed {settings.speed:g} a second, {measure(settings.speed * settings.dt)} a frame",
        f"{settings.fps:g} fps",
    ]
    pen.text((left, top + 31 * pen.scale), "   ·   ".join([*facts, f"frame {moment.age}"]), 15, MUTED)


def draw_footer(pen: Pen, area: Rect, verdict: tuple[str, Color] | None, hint: str) -> None:
    left, wrap = area.x + MARGIN * pen.scale, area.width - 2 * MARGIN * pen.scale
    top = area.bottom - pen.size_of(hint, 15, wrap=wrap)[1] - 10 * pen.scale
    above = top - (pen.size_of(verdict[0], 17, wrap=wrap)[1] + 5 * pen.scale if verdict else 0)
    pen.plate(area.inset(top=above - area.y - 6 * pen.scale), _STRIP)
    pen.text((left, top), hint, 15, MUTED, wrap=wrap)
    if verdict:
        pen.text((left, above), verdict[0], 17, verdict[1], wrap=wrap)


def _card_width(pen: Pen) -> float:
    return (_CARD_WIDTH + MARGIN) * pen.scale


def _card_height(pen: Pen, rows: list[Row]) -> float:
    return sum(_HEADING if row.is_heading else _ROW for row in rows) * pen.scale


def card_in(pen: Pen, area: Rect, rows: list[Row]) -> Rect:
    height = min(_card_height(pen, rows) + 10 * pen.scale, area.height - 4 * pen.scale)
    return Rect(area.right - _card_width(pen), area.y, _CARD_WIDTH * pen.scale, height)


def draw_card(pen: Pen, card: Rect, rows: list[Row]) -> None:
    scale = pen.scale
    squeeze = (card.height - 10 * scale) / _card_height(pen, rows)
    pen.plate(card, PLATE, 8)
    inner, top = card.inset(left=12 * scale, right=12 * scale), card.y
    names = max([pen.size_of(row.name, 14)[0] for row in rows if row.bars], default=0.0)
    for row in rows:
        top += (_HEADING if row.is_heading else _ROW) * scale * squeeze
        line = Rect(inner.x, top - 18 * scale, inner.width, 16 * scale)
        pen.text(line[:2], row.name, 14, row.color, bold=row.is_heading)
        pen.text((line.right - pen.size_of(row.value, 14)[0], line.y), row.value, 14, row.color)
        if row.bars:
            _draw_bars(
                pen, line.inset(left=names + 8 * scale if row.name else 0, right=72 * scale if row.value else 0), row
            )


def _draw_bars(pen: Pen, track: Rect, row: Row) -> None:
    track = track.inset(top=2 * pen.scale, bottom=2 * pen.scale)
    pen.plate(track, faded(MUTED, 0.12))
    height = track.height / len(row.bars)
    for lane, (low, high, color) in enumerate(row.bars):
        low, high = (min(1.0, max(0.0, end)) * track.width for end in (low, high))
        pen.plate(Rect(track.x + low, track.y + lane * height, max(1.0, high - low), height), color)


def tally_text(lane: Lane) -> str:
    return ", ".join(f"{kind} × {count.episodes}" for kind, count in lane.tally.items())


def draw_lane_name(pen: Pen, area: Rect, moment: Moment, lane: Lane) -> None:
    name, left = moment.lane_name(lane), area.x + MARGIN * pen.scale
    pen.line((area.x, area.y), (area.right, area.y), faded(MUTED, 0.25))
    pen.text((left, area.y + 6 * pen.scale), name, 18, TEXT, bold=True)
    tally = tally_text(lane)
    after = left + pen.size_of(name, 18, bold=True)[0] + 12 * pen.scale
    pen.text((after, area.y + 8 * pen.scale), tally or "no faults", 15, FAULT if tally else GOOD)
