"""Computer players."""

MOST_ACTIONS = 5000  # in one turn, before a computer is taken to be stuck
