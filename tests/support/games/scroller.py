"""Sound. It wants Return, scrolls by moving its sprites, has spikes and pits, and saves a score."""

from pathlib import Path

import pygame

LEVEL = [
    "#           ##           #",
    "#    #          #        #",
    "#   ##    ^     #    ^   #",
    "#############  ###########",
]
START = (280, 86)


class Block(pygame.sprite.Sprite):
    def __init__(self, place, size, *groups):
        super().__init__(*groups)
        self.image = pygame.Surface(size)
        self.image.fill("cyan" if isinstance(self, Player) else "gray")
        self.rect = self.image.get_rect(topleft=place)


class Player(Block):
    vx = vy = 0
    in_air = True

    def update(self):
        keys = pygame.key.get_pressed()
        self.vx = 3.6 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        self.vy = -10 if keys[pygame.K_SPACE] and not self.in_air else min(self.vy + 0.6, 14)
        self.rect.x += round(self.vx)
        for block in pygame.sprite.spritecollide(self, walls, False):
            if self.vx > 0:
                self.rect.right = block.rect.left
            elif self.vx < 0:
                self.rect.left = block.rect.right
        self.rect.y += round(self.vy)
        hits = pygame.sprite.spritecollide(self, walls, False)
        self.in_air = not (hits and self.vy > 0)
        for block in hits:
            if self.in_air:
                self.rect.top = block.rect.bottom
            else:
                self.rect.bottom = block.rect.top
            self.vy = 0


pygame.init()
screen, clock = pygame.display.set_mode((480, 160)), pygame.time.Clock()
walls, spikes = pygame.sprite.Group(), pygame.sprite.Group()
for y, row in enumerate(LEVEL):
    for x, sign in enumerate(row):
        if sign == "#":
            Block((x * 40, y * 40), (40, 40), walls)
        elif sign == "^":
            Block((x * 40 + 10, y * 40 + 28), (20, 12), spikes)
player, scrolled = Player(START, (24, 34)), 0
while getattr(pygame.event.wait(), "key", None) != pygame.K_RETURN:
    pass
while not pygame.event.get(pygame.QUIT):
    player.update()
    shift = min(max(player.rect.x, 170), 290) - player.rect.x
    player.rect.x += shift
    if player.rect.top > 200 or pygame.sprite.spritecollideany(player, spikes):
        Path("score.txt").write_text(str(scrolled))
        player.rect.topleft, player.vy, shift = START, 0, -scrolled
    scrolled += shift
    for sprite in (*walls, *spikes):
        sprite.rect.x += shift
    screen.fill("black")
    for group in (walls, spikes):
        group.draw(screen)
    screen.blit(player.image, player.rect)
    pygame.display.flip()
    clock.tick(60)
