"""Plays a scene through time: events, recordings, and the session with its timeline."""
