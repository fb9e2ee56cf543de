"""A position on screen, for the game, its history and demonstrations alike."""
