"""An adapter for a sprite class: build the sprites, take one frame, and hand back the rect.

hitbench check sprite_adapter.py:move --whole-pixels --max-speed 12
"""

import pygame
from sprite_game import Player, Wall


def move(rect, movement, solids):
    player = Player(rect.topleft, pygame.sprite.Group(map(Wall, solids)))
    player.rect, player.velocity = rect, pygame.Vector2(movement)
    player.update()
    return player.rect
