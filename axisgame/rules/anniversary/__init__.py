"""The options of the Anniversary edition."""

WHOLE = False  # they are chosen one by one
