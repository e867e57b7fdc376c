"""Every tolerance in hitbench's geometry, with its reason.

Three things are kept apart. *Rounding* is error that arithmetic cannot avoid. *Slop* is overlap that a response
treats as mere touching. *Skin* is a gap that a response leaves on purpose.
"""

import sys

EPSILON = sys.float_info.epsilon

# Rounding

ROUNDING = 8 * EPSILON
"""Error of a short chain of operations, relative to its largest operand. Smaller, and touching shapes are
reported apart; larger, and a real graze is missed."""

DETERMINANT_ERROR = 32 * EPSILON
"""Bounds the error of a 3×3 determinant of differences, relative to the product of its rows' largest entries.
Shewchuk (Adaptive Precision Floating-Point Arithmetic, section 4.4) proves 3.5 epsilon for each of its six terms."""

UNDERFLOW = 1e-200
"""Near this, products lose digits that the bound above does not count. Such cases go to exact arithmetic."""

GRID_BITS = 62
"""Hulls, GJK and EPA count in integers of this many bits. A float has 53, so the grid adds next to nothing to the
rounding that the largest coordinate already has. More bits only cost time."""

WELL_CONDITIONED = 1e9
"""A quotient is taken in floats only if its divisor is this many times its error: nine good digits."""

AXES_ERROR = 1e-3
"""How far from unit length and right angles a caller's box axes may be. Within it they were rounded, and an
`Obb` repairs them; beyond it they are a mistake."""

SLIVER = 1e-9
"""A triangle lower than this part of its length has no normal worth the name, and is treated as its edges."""

PARALLEL = 1e-9
"""Unit normals that differ by less than this are the same normal, computed twice."""

LOOK_AHEAD = 1 + 1e-6
"""A sweep looks this far past the step's end, to tell an arrival at the last instant from a graze."""

# Slop and skin

SLOP = 1e-9
"""Overlap that does not block, relative to the body's size. Smaller, and a body catches on the floor that it
rests on; larger, and it could be seen to sink."""

SLOP_ROUNDING = 16 * ROUNDING
"""The least slop, relative to the coordinates and the length of the move: a frame's worth of rounding."""

SLACK = 1 / 8
"""In slops. How far a slide may miss its surface in a frame. Smaller, and rounding alone leaves no way to slide;
larger, and a few such misses use up the slop."""

POINT_SIZE = 0.2
"""A point has no size to scale tolerances by, so it borrows this one."""

POINT_SKIN = 32
"""In slops. A point is kept this far from surfaces, because on a triangle it could not tell which side it is on."""

ARRIVED = 1 / 16
"""In slops. Conservative advancement ends this near to the depth that it aims for. On a curve it never gets there."""

SPIN_TOUCH = 1e-8
"""Relative to the space that a spinning shape covers. Nearer than this is a touch. Each tenth costs more rounds."""

SPIN_ROUNDS = 10_000
"""A wheel that spins a hair's breadth from a wall advances by a hair's breadth a round. After this many it stops."""

JAM = 1e-3
"""Relative to the body's size. A gap this much too narrow holds the body where it is, instead of ejecting it."""

# Sliding and resting

REST_FLIGHT = 1 / 16
"""In frames. A bounce that would land again sooner is not taken; otherwise the bounces would never end."""

COLLAPSE = 6
"""After this many impacts at one instant, the rest do not bounce: the body is wedged."""

CURVE_TURN = 0.03
"""In radians. A body slides round an edge or a ball along tangents, and takes a new one after this much turning.
Smaller costs more impacts a frame; larger hovers visibly."""

HOVER = 1e-3
"""Relative to the body's size. The farthest that such a tangent may carry the body from the surface."""

SQUEEZE = 100
"""Closing solids may squeeze a body out at up to this many times their own speed. Faster counts as a crush."""

GROUND_SLOPE = 50
"""In degrees. The steepest surface that sets `grounded`, unless the body's `max_slope` is steeper."""

CHARACTER_SLOPE = 45
"""In degrees. The steepest ground that a character walks on, unless its `max_slope` says otherwise."""

STEP_HEIGHT = 0.3
"""Relative to a character's height. It steps up, and down, this far."""

ONE_WAY_DEPTH = 0.01
"""Relative to the body's size. A body this far into a one-way platform is still on it, not passing through."""

# Broad phases

BOUNDS_PADDING = 1 + 1e-9
"""Widens a search so that rounding cannot hide a candidate. It only ever costs an extra test."""
