"""What runs in the game's own process.

That interpreter has pygame or pygame-ce and may have nothing else, so these files import only each other and the
standard library, and keep to what Python 3.8 can run.
"""
