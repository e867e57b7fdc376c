"""Reads and writes what users store: scene files, traces, and the text inside PNG files."""
