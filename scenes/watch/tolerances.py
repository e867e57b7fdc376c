"""How much `watch` lets pass, and how long it tries. Lengths are in pixels, and times in frames unless they say."""

ROUNDING = 1.5
"""A rect holds whole pixels, so a sound game may be one off. This is the referee's allowance."""

SLACK = 0.25
"""Of the body's extent. A body that is held no deeper than this in a solid was stopped by it."""

LEAST_FLING = 0.25
"""Of the body's extent. An animation that changes the rect can shift it by as much."""

LONGEST_DASH = 6
"""In body lengths. A sudden move that is longer, or that the game makes only once, is a respawn or a door."""

LEAST_DRIFT = 3.0
"""How much farther one way than the other. Starting between two pixels explains one at each end."""

AT_REST, WALK = 6, 24
"""How long a body must have stood before a walk that is compared with its mirror image, and how long that walk is."""

FRAMES, LONGEST_PLAY = 9000, 60
"""What is played unless --frames says otherwise, and for how many seconds at most."""

EPISODE = 600
"""A random player falls into pits, and a replay takes as long as what came before it. So the game is begun anew."""

LIFELESS = 40
"""A body that neither moves nor is tested for this long has died, or the game is in a menu."""

LOST = 100
"""A body that falls for this long with nothing near has left the level."""

GHOSTS = 4
"""Suspects of one kind at one line that are replayed before they are all let off."""

REACTION = 3
"""A game has this long to respond to a solid that the body is in. If it does not, that was no solid."""

PATIENCE = 5.0
"""Seconds of work. A frame that takes longer is a hang."""
