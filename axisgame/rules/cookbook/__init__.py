"""House rules that players have published, each written as data alone."""

WHOLE = False  # they are chosen one by one
