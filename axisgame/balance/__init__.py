"""The balance report: what a house rule does to games that the computer plays."""

GAMES, ROUNDS, SEED = 200, 25, 1  # unless told otherwise
MOST_GAMES = 1_000_000  # and so the number for a run that only its time ends
