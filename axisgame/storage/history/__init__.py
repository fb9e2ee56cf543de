"""A game as its record tells it: steps, positions, branches, the log and its figures."""
