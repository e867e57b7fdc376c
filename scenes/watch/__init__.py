"""Plays an unmodified pygame game, and judges the moves of its player.

`watching` is the place to start. It finds the `opening` that gets past the menu and the `player`, and has the `pilot`
play `episodes`, each in a new process of the `game`, where `inside` records its `frames`. An `inquiry` learns the
`solids`, turns frames into `steps`, and keeps the `evidence` of each of the `suspects` that a replay confirms.

A probe is the body, or a copy of it, at a place where the game tests it. A partner is what it is tested against, and a
site is the line that makes the test. A ghost is a frame played again with some of those tests answering no.
"""
