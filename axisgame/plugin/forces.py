"""Who takes part in a battle."""

from axisgame.engine.combat.forces import (
    attackers,
    current,
    defenders,
    leader,
    side,
    waiting_to_jump,
    waiting_to_land,
)

__all__ = [
    "attackers",
    "current",
    "defenders",
    "leader",
    "side",
    "waiting_to_jump",
    "waiting_to_land",
]
