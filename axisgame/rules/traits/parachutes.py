"""Troops with parachutes cannot retreat once they are dropped."""

from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import State
from axisgame.model.units import Status, Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.PARACHUTES)


@behaviour.on(Forbid.RETREAT)
def once_dropped(state: State, attempt: Attempt) -> str | None:
    if Status.DROPPED in attempt.unit.status:
        return f"The {attempt.unit.kind} was dropped, and cannot retreat."
    return None
