"""Plays an unmodified pygame game, and judges the moves of its player."""
