"""New aircraft can be placed on such a ship."""

from axisgame.engine.terms import Attempt, Permit
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.TAKES_NEW_AIRCRAFT)


@behaviour.on(Permit.PLACE_ABOARD)
def on_its_deck(state: State, attempt: Attempt) -> bool:
    return attempt.units[1].kind in behaviour.kinds(state)
