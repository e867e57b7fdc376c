"""How much the referee lets pass. The geometry's own tolerances are in `hitbench.collision.tolerances`."""

TOLERANCE = 0.005
"""Relative to the body's smallest extent. An error below this cannot be seen, and is no fault."""

PRESS = 3
"""In tolerances. How far the body is pressed against a surface to find what lies just behind it."""

BITE = 0.25
"""In tolerances. A pressed body that gets this much deeper into a solid by moving on has met a face of it."""

LIFT_PRECISION = 0.125
"""In tolerances. How closely the wanted height that loses least motion is sought."""

HOLDS = 0.9
"""A surface holds the body if pressing on it sinks the body by this part of the way. Less, and it slid off."""

KICK = 4
"""A moving solid may send the body this many times its own travel: twice by a bounce, more out of a wedge."""

DETOUR = 1.75
"""A route may be this many times as long as the move: going axis by axis is up to √3 times."""

POINT_RADIUS = 8
"""In slops. A point's routes are tried with this radius: enough to keep its side of a triangle, less than its skin."""

REVERSALS = 5
"""Frames in a row on which the body must turn round before that is jitter, and not a rattle that dies down."""

STEADY_SWING = 0.9
"""The last of those swings must be at least this part of the one two or four frames before it."""

STRAIGHT = 0.01
"""In tolerances. Steps that differ by less keep one line, so the body had no cause to leave the ground."""
