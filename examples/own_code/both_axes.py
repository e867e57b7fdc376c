"""Moves on both axes at once, and then guesses which side it came in by.

hitbench explain ../scenes/tiles.toml --method both_axes.py:move
"""


def move(rect, movement, solids):
    dx, dy = movement
    rect.move_ip(dx, dy)
    for wall in solids:
        if rect.colliderect(wall):
            if dx > 0:
                rect.right = wall.left
            elif dx < 0:
                rect.left = wall.right
            if dy > 0:
                rect.bottom = wall.top
            elif dy < 0:
                rect.top = wall.bottom
    return rect
