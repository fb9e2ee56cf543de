"""Units, numbers and lists in a player's words."""

from axisgame.model.phrases import amount, force, ipcs, listed

__all__ = ["amount", "force", "ipcs", "listed"]
