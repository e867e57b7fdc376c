"""Building a scene by hand: the draft with its undo, what handles do to a shape, and the motion ahead."""
