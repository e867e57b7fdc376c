"""Runs code once under `sys.settrace`, and keeps each line with the values that it read and set."""
