"""Colors by what they mean. None is ever the only cue: a label or a line style goes with it."""

__all__ = [
    "ACCENT",
    "BODY",
    "FAULT",
    "GOOD",
    "MUTED",
    "ONE_WAY",
    "OTHER",
    "SOLID",
    "TEXT",
    "WANTED",
    "Color",
    "faded",
]

Color = tuple[float, float, float, float]

SOLID: Color = (0.36, 0.41, 0.50, 1.0)
ONE_WAY: Color = (0.30, 0.52, 0.44, 1.0)
BODY: Color = (0.25, 0.66, 0.98, 1.0)
OTHER: Color = (0.98, 0.66, 0.25, 1.0)
WANTED: Color = (1.0, 0.88, 0.40, 1.0)
GOOD: Color = (0.35, 0.87, 0.60, 1.0)
FAULT: Color = (1.0, 0.36, 0.38, 1.0)
ACCENT: Color = (0.74, 0.60, 1.0, 1.0)
TEXT: Color = (0.92, 0.94, 0.97, 1.0)
MUTED: Color = (0.60, 0.65, 0.73, 1.0)


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], opacity
