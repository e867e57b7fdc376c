"""The plain data that every other part shares: scenes, settings, drawings, errors and limits."""
