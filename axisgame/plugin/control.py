"""Who holds what."""

from axisgame.engine.control import (
    canal_fault,
    commander,
    complex_in,
    crowding_fault,
    entry_fault,
    governs,
    holdings,
    holds_capital,
    income,
    is_friendly,
    is_hostile,
    is_installation,
    is_irregular,
    is_neutral,
    lurks,
    worth,
)

__all__ = [
    "canal_fault",
    "commander",
    "complex_in",
    "crowding_fault",
    "entry_fault",
    "governs",
    "holdings",
    "holds_capital",
    "income",
    "is_friendly",
    "is_hostile",
    "is_installation",
    "is_irregular",
    "is_neutral",
    "lurks",
    "worth",
]
