"""Sound. It wants a click, moves a hitbox by the clock, crouches, and has one-way ledges, lifts and a door."""

import pygame
from pygame import FRect, Rect

WALLS = [FRect(0, 300, 400, 6), FRect(0, 0, 10, 300), FRect(390, 0, 10, 300), FRect(70, 260, 40, 40)]
LEDGES = [FRect(150, 240, 60, 6), FRect(20, 190, 60, 6)]
DOOR = FRect(375, 260, 15, 40)
LIFTS = [(FRect(300, 240, 50, 8), pygame.Vector2(0, -40)), (FRect(120, 180, 60, 8), pygame.Vector2(50, 0))]


class Player:
    def __init__(self):
        self.rect, self.hitbox = FRect(0, 0, 30, 40), FRect(240, 270, 18, 30)
        self.fall, self.on_floor, self.ride = 0, False, pygame.Vector2()

    def update(self, keys, dt):
        box = self.hitbox
        feet, box.height = box.bottom, 20 if keys[pygame.K_s] else 30
        box.bottom = feet
        dx = 200 * (keys[pygame.K_d] - keys[pygame.K_a]) * dt + self.ride.x * dt
        box.x += dx
        for index in box.collidelistall(WALLS):
            box.x = WALLS[index].left - box.width if dx > 0 else WALLS[index].right
        self.fall = -520 if keys[pygame.K_w] and self.on_floor else min(self.fall + 1300 * dt, 500)
        box.y += self.fall * dt
        self.on_floor, self.ride = False, pygame.Vector2()
        for wall in WALLS:
            if box.colliderect(wall) and feet <= wall.top + 0.1:
                box.bottom, self.fall, self.on_floor = wall.top, 0, True
        for ledge, velocity in [*((ledge, self.ride) for ledge in LEDGES), *LIFTS]:
            if self.fall > 0 and box.colliderect(ledge) and feet <= ledge.top + 3:
                box.bottom, self.fall, self.on_floor, self.ride = ledge.top, 0, True, velocity.copy()
        if box.colliderect(DOOR) or box.top > 400:
            box.topleft, self.fall = (30, 100), 0
        self.rect.midbottom = box.midbottom


def menu():
    buttons = {"quit": Rect(150, 60, 100, 40), "play": Rect(150, 160, 100, 40)}
    while True:
        for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
            for name, button in buttons.items():
                if button.collidepoint(event.pos):
                    return name
        pygame.display.flip()


def play(screen):
    clock, player, frame = pygame.time.Clock(), Player(), 0
    while not pygame.event.peek(pygame.QUIT):
        dt = clock.tick(60) / 1000
        frame += 1
        for lift, velocity in LIFTS:
            velocity *= 1 if frame % 90 else -1
            lift.move_ip(velocity * dt)
        player.update(pygame.key.get_pressed(), dt)
        screen.fill("navy")
        for rect in (*WALLS, *LEDGES, *(lift for lift, _ in LIFTS), player.rect):
            pygame.draw.rect(screen, "white", rect)
        pygame.display.update()


pygame.init()
window = pygame.display.set_mode((400, 320))
if menu() == "play":
    play(window)
