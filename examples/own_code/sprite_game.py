"""A game's player as a sprite, with `self.rect` and a group of walls. sprite_adapter.py puts it on the bench."""

import pygame


class Wall(pygame.sprite.Sprite):
    def __init__(self, rect):
        super().__init__()
        self.rect = rect


class Player(pygame.sprite.Sprite):
    def __init__(self, position, walls):
        super().__init__()
        self.rect = pygame.Rect(position, (16, 16))
        self.velocity = pygame.Vector2()
        self.walls = walls

    def update(self):
        self.rect.x += self.velocity.x
        for wall in pygame.sprite.spritecollide(self, self.walls, False):
            if self.velocity.x > 0:
                self.rect.right = min(self.rect.right, wall.rect.left)
            else:
                self.rect.left = max(self.rect.left, wall.rect.right)
        self.rect.y += self.velocity.y
        for wall in pygame.sprite.spritecollide(self, self.walls, False):
            if self.velocity.y > 0:
                self.rect.bottom = min(self.rect.bottom, wall.rect.top)
            else:
                self.rect.top = max(self.rect.top, wall.rect.bottom)
