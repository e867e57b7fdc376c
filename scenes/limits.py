"""Sizes past which input is refused at once. Those of the geometry are in `hitbench.collision.limits`."""

__all__: list[str] = []

LARGEST_FILE = 256 * 2**20
MOST_FRAMES = 1_000_000
MOST_PIXELS_A_SIDE = 8192
LEAST_FPS, MOST_FPS = 0.01, 10_000
MOST_TESTS = 2_000_000_000
"""In one frame of a broad-phase preset: some seconds' work."""
MOST_BOUNCES = 100_000
