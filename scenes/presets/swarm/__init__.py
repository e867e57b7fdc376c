"""What the broad-phase presets share: a swarm on a square field, and a search for the pairs in it."""
