"""The public Python API: what a rule in a plug-in is written with. All else is private.

Of a state, a plug-in may read `round`, `power`, `phase`, `owners`, `cash`, `tech` and `at(region)`;
of a unit, `kind` and `owner`.
"""

from axisgame.core.events import Event, EventKind
from axisgame.engine.hooks import BONUS, REACT, VETO_ENTRY, VETO_MOVE, VETO_SALE
from axisgame.engine.operations import Play, pay
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

Happening = EventKind  # the name by which plug-ins know it

__all__ = [
    "BONUS",
    "REACT",
    "VETO_ENTRY",
    "VETO_MOVE",
    "VETO_SALE",
    "Event",
    "Happening",
    "Play",
    "Rule",
    "State",
    "Unit",
    "pay",
]
