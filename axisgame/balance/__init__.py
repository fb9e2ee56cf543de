"""The balance report: what a house rule does to games that the computer plays."""

GAMES, ROUNDS, SEED = 200, 25, 1  # unless told otherwise
