"""An adapter for a tile lookup. With --tile-size, every solid is one tile on the grid.

hitbench check tile_adapter.py:move --tile-size 16 --body-size 12x14 --max-speed 15
"""

from tile_game import TILE, walk


def move(rect, movement, solids):
    walls = {(int(solid.x // TILE), int(solid.y // TILE)) for solid in solids}
    rect.topleft = walk(walls, *rect, *movement)
