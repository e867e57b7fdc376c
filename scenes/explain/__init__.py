"""Explains a frame: its lines, the guilty one, and a picture for each."""
