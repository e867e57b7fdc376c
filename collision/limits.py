"""Sizes past which input is refused at once, instead of running out of memory or digits later."""

MOST_POINTS = 10_000_000
MOST_TRIANGLES = 2_000_000
MOST_PAIRS = 100_000_000
LARGEST_COORDINATE = 1e9
