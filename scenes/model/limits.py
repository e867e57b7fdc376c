"""Sizes past which input is refused at once. Those of the geometry are in `hitbench.collision.limits`."""

from hitbench.collision.limits import MOST_TRIANGLES

from .errors import InputError

LARGEST_FILE = 256 * 2**20
FILE_LIMIT = f"the limit of {LARGEST_FILE // 2**20} MB"
MOST_FRAMES = 1_000_000
MOST_PIXELS_A_SIDE = 8192
LEAST_FPS, MOST_FPS = 0.01, 10_000
MOST_TESTS = 2_000_000_000
"""In one frame of a broad-phase preset: some seconds' work."""
MOST_BOUNCES = 100_000


def check_count(count: int, what: str, limit: int = MOST_TRIANGLES) -> None:
    if count > limit:
        raise InputError(f"it has more {what} than the limit of {limit:,}")
