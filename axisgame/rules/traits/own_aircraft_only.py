"""No ally's aircraft lands on such a ship."""

from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import State
from axisgame.model.units import Domain, Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.OWN_AIRCRAFT_ONLY)


@behaviour.on(Forbid.BOARD)
def no_guests(state: State, attempt: Attempt) -> str | None:
    guest, ship = attempt.units
    if guest.owner != ship.owner and state.kind(guest).domain is Domain.AIR:
        return f"No aircraft lands on an ally's {ship.kind}."
    return None
