"""Searches for faults and shrinks them. Every search yields `Finding`s."""
