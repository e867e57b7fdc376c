"""Presets made from what a user opens: a scene file, a level or a trace."""
