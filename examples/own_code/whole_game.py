"""A small platformer with a common bug. Run it to play it, or try: hitbench watch whole_game.py"""

import pygame

LEVEL = [
    "##############",
    "#            #",
    "#   ##    #  #",
    "#            #",
    "##     ##   ##",
    "#   #        #",
    "#        #   #",
    "##############",
]
TILE, SPEED, JUMP = 32, 5, 13
WALLS = [
    pygame.Rect(x * TILE, y * TILE, TILE, TILE)
    for y, row in enumerate(LEVEL)
    for x, sign in enumerate(row)
    if sign == "#"
]


class Player:
    def __init__(self):
        self.rect = pygame.Rect(200, 198, 20, 26)
        self.fall = 0
        self.on_ground = False

    def update(self, keys):
        if keys[pygame.K_SPACE] and self.on_ground:
            self.fall = -JUMP
        self.fall = min(self.fall + 1, 12)
        dx, dy = SPEED * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]), self.fall
        for wall in WALLS:
            if self.rect.move(dx, 0).colliderect(wall):
                dx = wall.left - self.rect.right if dx > 0 else wall.right - self.rect.left
        self.on_ground = False
        for wall in WALLS:
            # The bug: a corner that neither axis meets alone is never tested. This should be move(dx, dy).
            if self.rect.move(0, dy).colliderect(wall):
                self.on_ground, self.fall = dy > 0, 0
                dy = wall.top - self.rect.bottom if dy > 0 else wall.bottom - self.rect.top
        self.rect.move_ip(dx, dy)


def main():
    pygame.init()
    screen = pygame.display.set_mode((len(LEVEL[0]) * TILE, len(LEVEL) * TILE))
    clock, player = pygame.time.Clock(), Player()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        player.update(pygame.key.get_pressed())
        screen.fill("lightskyblue")
        for wall in WALLS:
            pygame.draw.rect(screen, "darkolivegreen", wall)
        pygame.draw.rect(screen, "white", player.rect)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
