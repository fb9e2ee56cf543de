"""Units in groups that a player can name."""

from axisgame.engine.groups import grouped, picks_for, take

__all__ = ["grouped", "picks_for", "take"]
