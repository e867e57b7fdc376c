"""Tests the whole strip that the rect passes over, not just where it ends. Sound at any speed, and needs no pygame.

hitbench check swept.py:move
"""

SKIN = 1e-3  # so that a rect that rounding has left a hair inside a floor still slides along it


def move(rect, movement, solids):
    dx, dy = movement
    strip = rect.union(rect.move(dx, 0)).inflate(0, -SKIN)
    for solid in solids:
        if strip.colliderect(solid):
            if solid.left >= rect.right - SKIN:
                dx = min(dx, solid.left - rect.right)
            elif solid.right <= rect.left + SKIN:
                dx = max(dx, solid.right - rect.left)
    rect.x += dx

    strip = rect.union(rect.move(0, dy)).inflate(-SKIN, 0)
    for solid in solids:
        if strip.colliderect(solid):
            if solid.top >= rect.bottom - SKIN:
                dy = min(dy, solid.top - rect.bottom)
            elif solid.bottom <= rect.top + SKIN:
                dy = max(dy, solid.bottom - rect.top)
    rect.y += dy
    return rect
