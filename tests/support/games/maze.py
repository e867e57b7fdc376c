"""Sound. Seen from above, it makes each rect anew, wraps round, and has a wanderer that shares the hero's code."""

import random

import pygame

MAZE = ["###  ###", "#      #", "# #  # #", "        ", "# ## # #", "#      #", "###  ###"]
TILE = 40


def walls_around(x, y):
    cells = ((int(x // TILE) + dx, int(y // TILE) + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return [pygame.Rect(i * TILE, j * TILE, TILE, TILE) for i, j in cells if MAZE[j % 7][i % 8] == "#"]


class Walker:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def rect(self):
        return pygame.Rect(self.x, self.y, 22, 22)

    def walk(self, dx, dy):
        self.x += dx
        for wall in walls_around(self.x, self.y):
            if self.rect().colliderect(wall):
                self.x = wall.left - 22 if dx > 0 else wall.right
        self.y += dy
        for wall in walls_around(self.x, self.y):
            if self.rect().colliderect(wall):
                self.y = wall.top - 22 if dy > 0 else wall.bottom
        self.x, self.y = self.x % (8 * TILE), self.y % (7 * TILE)


pygame.init()
canvas, screen = pygame.Surface((320, 280)), pygame.display.set_mode((640, 560))
hero, wanderer, held, dice = Walker(150, 130), Walker(130, 130), set(), random.Random()
while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN:
            held.add(event.key)
        elif event.type == pygame.KEYUP:
            held.discard(event.key)
    across, down = (pygame.K_RIGHT in held) - (pygame.K_LEFT in held), (pygame.K_DOWN in held) - (pygame.K_UP in held)
    hero.walk(5 * across, 5 * down)
    wanderer.walk(dice.randint(-6, 6), dice.randint(-6, 6))
    for walker in (hero, wanderer):
        pygame.draw.rect(canvas, "yellow", walker.rect())
    screen.blit(canvas, (0, 0))
    pygame.display.flip()
