"""Searches a scene for the speeds at which a method starts to fail, and shrinks each failure to a small case."""

__all__: list[str] = []
