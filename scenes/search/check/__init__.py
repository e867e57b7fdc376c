"""`check`: measures a mover, fits trials of our own to it, and runs them as single moves and as courses."""
