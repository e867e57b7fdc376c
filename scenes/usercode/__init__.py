"""Other people's collision code on the bench: run in a process of its own, or read from a trace. It is no sandbox."""

__all__: list[str] = []
