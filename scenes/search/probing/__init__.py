"""`probe`: searches a given scene or level for the speeds and places at which a mover fails."""
