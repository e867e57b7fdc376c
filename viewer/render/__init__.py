"""Turns drawings into pixels. The window, a screenshot and a test all draw through here."""
