"""The interactive window. `bench`, `keys`, `saving`, `history` and `prober` need no display."""
