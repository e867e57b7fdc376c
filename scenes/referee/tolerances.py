"""How much the referee lets pass. The geometry's own tolerances are in `hitbench.collision.tolerances`."""

TOLERANCE = 0.005
"""Relative to the body's smallest extent. An error below this cannot be seen, and is no fault."""

SINGLE_PRECISION = 2.0**-22
"""Relative to a coordinate: two to four steps of a float32, in which most engines count."""

PLAINLY = 0.25
"""In tolerances. A move that ends this near to where sweeping axis by axis would needs no closer look."""

PRESS = 3
"""In tolerances. How far the body is pressed against a surface to find what lies just behind it."""

CLEAR_OF_A_SEAM = 3 * PRESS
"""In tolerances. An edge that is farther than this from a rect plays no part in naming what it lost."""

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

DEEPEST_SKIN = 0.25
"""Relative to the body's size. A skin may lie inside the body, but a thicker one than this surely lies outside."""

NARROWEST_TREAD = 0.5
"""Relative to the body's size. A long move may climb one step for each such length."""

SUPPORT = 0.05
"""Relative to the body's size. Ground this near below still holds it up, as a skin that nobody declared would."""

WEDGED = 12
"""In skins. In a narrow crease, a body that keeps its skin from both sides is up to this far above touching them."""

# Faults of many frames

REMEMBERED = 128
"""Frames that the rules look back over: two seconds, in which a tenth of a pixel a frame adds up to be seen."""

SAME_INPUT = 1e-3
"""Of a move. In a trace, velocities that differ by less are the same input, logged with few digits."""

SHORTEST_STREAK = 4
"""Frames. Anything shorter may be one landing, or one push out of a solid."""

SUMMED = 4
"""In tolerances. Errors that are each too small to see are a fault once they add up to this."""

CARRIED = 1.5
"""In roundings. A carried remainder may go from its least to its most, which is twice the grid when it turns round."""

HOVER_FALL = 0.25
"""Relative to the body's size. A fall is judged once gravity has asked for this much."""

STOPPED = 0.25
"""A body that makes less than this part of a move was stopped, and not just turned aside."""

WINDUP_FRAMES, CEILING_FRAMES, STALL_FRAMES = 10, 4, 8
"""For how long speed must build on a floor, last under a ceiling, or be lost at a step. Code may take a few frames."""

WELL_WITHIN = 0.9
"""Of a declared step or snap. Nearer the limit, sound code differs on whether gravity and the skin count toward it."""

FLICKER_PERIOD = 8
"""The most frames between two changes of a flickering flag. Gravity takes about that long to add up to a pixel."""

LEAST_REBOUND = 0.05
"""Of a frame's worth of gravity. A slower rebound is rest."""

DIED_DOWN = 0.25
"""A ball is restless if it keeps its speed over as many bounces as should have left this part of it."""

REVERSALS = 5
"""Frames in a row on which the body must turn round before that is jitter, and not a rattle that dies down."""

STEADY_SWING = 0.9
"""The last of those swings must be at least this part of the one two or four frames before it."""

STRAIGHT = 0.01
"""In tolerances. Steps that differ by less keep one line, so the body had no cause to leave the ground."""
