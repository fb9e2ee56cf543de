"""A game that people are playing: its computer players and its autosave."""
