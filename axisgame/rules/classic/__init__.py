"""Options of the base game."""

WHOLE = False  # they are chosen one by one
