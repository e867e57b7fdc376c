"""The usual cure: move along one axis at a time, and back out to the nearest face. Sound until it is fast.

hitbench check per_axis.py:move --max-speed 12
"""

import pygame


def move(rect: pygame.FRect, movement, solids):
    dx, dy = movement
    rect.x += dx
    if hits := [solid for solid in solids if rect.colliderect(solid)]:
        rect.x = min(hit.left for hit in hits) - rect.w if dx > 0 else max(hit.right for hit in hits)
    rect.y += dy
    if hits := [solid for solid in solids if rect.colliderect(solid)]:
        rect.y = min(hit.top for hit in hits) - rect.h if dy > 0 else max(hit.bottom for hit in hits)
    return rect
