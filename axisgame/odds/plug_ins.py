"""Whether rules from outside the game may sway a battle.

Built-in rules are tested against the engine. Other code may read anything and begin in any round,
so no number of probes shows that a calculation allows for it.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from axisgame.core.events import EventKind
from axisgame.core.terms import Term, Touches
from axisgame.engine.combat import forces
from axisgame.engine.terms import REACT, Forbid
from axisgame.model.cards import OF_EDITION
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.catalogue import built_in_ids

# What can be told before a battle is decided, with the sea battle or the raid that comes first.
_TOLD_IN_BATTLE = (
    *(EventKind.BATTLE, EventKind.ROUND, EventKind.ROLLED, EventKind.HIT, EventKind.LOST),
    *(EventKind.LEFT, EventKind.NOTE, EventKind.RESULT, EventKind.MOVED),
)


def _calls(state: State, *terms: Term[Any]) -> list[Any]:
    """A rule file has no code: its clauses are the game's own."""
    files = (rule.id for rule in state.rules.in_force.values() if rule.source)
    parts = (rule for rule in state.rules.cards if rule.startswith(OF_EDITION))
    known = {*built_in_ids(), *files, *parts}
    clauses = (clause for term in terms for clause in state.rules.on(term))
    return [clause.call for clause in clauses if not (clause.rule in known or clause.of_trait)]


def in_force(state: State) -> bool:
    return bool(_calls(state, *state.rules.clauses))


def may_sway(state: State, region: str) -> bool:
    if _calls(state, *state.rules.touching(Touches.BATTLE)):
        return True
    if _calls(state, Forbid.ENTER) and state.board.islands(region):
        # It says whether aircraft that lose their deck can land, once the battle has been fought.
        if any(state.kind(unit).domain is Domain.AIR for unit in forces.defenders(state, region)):
            return True
    return any(hears_battles(listener) for listener in _calls(state, REACT))


def hears_battles(listener: Callable[[Any, Any], None], state: State | None = None) -> bool:
    """False if it passes over their events by their kind alone: in a position, or else in any."""
    play = SimpleNamespace(state=state and state.copy())
    try:
        for kind in _TOLD_IN_BATTLE:
            listener(play, SimpleNamespace(kind=kind))
    except Exception:  # it has reached for something more, and can fail at that in any way
        return True
    return bool(play.state != state)
