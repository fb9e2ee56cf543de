"""Options that several of the later editions offer."""

WHOLE = False  # they are chosen one by one
