"""Functions that go wrong at a wall, for the pictures of a hang and a crash."""


def hangs(rect, step, solids):
    rect.move_ip(step)
    while rect.collidelist(solids) >= 0:
        rect.y -= step[1]


def crashes(rect, step, solids):
    rect.move_ip(step)
    if rect.collidelist(solids) >= 0:
        rect.y -= step[0] / step[1]
