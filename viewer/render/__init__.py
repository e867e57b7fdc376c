"""Turns drawings into pixels. The window, a screenshot and a test all draw through here."""

__all__: list[str] = []
