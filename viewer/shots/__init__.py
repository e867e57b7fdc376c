"""Screenshot regressions: a picture and the simulation's numbers, checked against a stored baseline."""
