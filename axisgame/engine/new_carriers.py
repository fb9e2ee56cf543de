"""Placement, while aircraft wait at sea for a carrier that has been bought."""

from axisgame.core.refusal import Refusal
from axisgame.engine import placement, unplaced
from axisgame.engine.movement import airfields
from axisgame.engine.operations import Play
from axisgame.model.actions import Pick, Place
from axisgame.model.state import PLACEMENT
from axisgame.model.units import Trait


def place(play: Play, order: Place) -> None:
    """Place units, unless that takes away a landing that is counted on."""
    counted_on = play.state.phase == PLACEMENT and airfields.awaiting(play.state)
    placement.place(play, order)
    for zone, units in airfields.touch_down(play.state).items() if counted_on else ():
        raise Refusal(f"The {units[0].kind} in {zone} needs a new deck to be placed there for it.")


def finish(play: Play) -> None:
    """A carrier that is counted on must come, so it is placed unasked."""
    state = play.state
    while owed := airfields.awaiting(state):
        order = Place((Pick(1, owed[0].deck.ship.kind),), owed[0].zone)
        if placement.placement_fault(state, order):
            break
        placement.place(play, order)
        airfields.touch_down(state)
    unplaced.settle(play)
    if state.rules.with_trait[Trait.AWAITED_AT_SEA]:
        airfields.land_all(play)
