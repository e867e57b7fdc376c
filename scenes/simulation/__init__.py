"""One frame of one body, and the base classes of the presets."""
