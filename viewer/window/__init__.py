"""The interactive window. `bench` holds what the keys do, and needs no display; the rest is pyglet and ImGui."""

__all__: list[str] = []
