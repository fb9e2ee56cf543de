"""Proposing a landing for every aircraft that still needs one."""

from collections.abc import Iterator
from contextlib import suppress

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.movement import airfields, party, reach
from axisgame.engine.stats import moves_left
from axisgame.model.actions import Move
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit


def danger(state: State, region: str) -> int:
    """Enemy strength that could march or sail in next turn, less the strength that is there."""
    wanted = Domain.SEA if state.board.is_sea(region) else Domain.LAND
    near, total = state.board.distances(region), 0
    for place, stack in state.units.items():
        for unit in stack if near.get(place, 9) <= 2 else ():
            kind = state.kind(unit)
            if not state.allied(state.power, unit.owner):
                if kind.domain is wanted and near[place] <= kind.move:
                    total += forces.value(state, unit, attacking=True)
            elif place == region and not control.is_installation(state, unit):
                total -= forces.value(state, unit, attacking=False)
    return total


def _moves_of(state: State, region: str, unit: Unit) -> dict[str, Move]:
    for group in party.movable(state, region):
        if any(member.id == unit.id for member in group.units):
            return reach.destinations(state, (group.pick(1),), (region,))
    return {}


def _ways_down(state: State) -> Iterator[Move]:
    """Moves that bring one stranded aircraft nearer to a landing, the best first."""
    for owed in airfields.carriers_owed(state):
        if order := _moves_of(state, owed.deck.zone, owed.deck.ship).get(owed.zone):
            yield order
    stranded = [(r, unit) for r, units in airfields.stranded(state).items() for unit in units]
    for region, unit in sorted(stranded, key=lambda entry: moves_left(state, entry[1])):
        found = _moves_of(state, region, unit)

        def rank(end: str, unit: Unit = unit, found: dict[str, Move] = found) -> tuple[int, ...]:
            home = unit.route[:1] == (end,)
            abroad = state.owners.get(end, unit.owner) != unit.owner
            return (max(0, danger(state, end)), not home, abroad, len(found[end].route))

        for end in sorted(sorted(found), key=rank):
            landed = airfields.stranded(reach.after(state, found[end]))
            if sum(map(len, landed.values())) < len(stranded):
                yield found[end]


def landings(state: State) -> list[Move]:
    """Land where the enemy is weakest against what is there; on a tie, at home or nearest."""
    orders = []
    with suppress(Refusal):
        while order := next(_ways_down(state), None):
            orders.append(order)
            state = reach.after(state, order)
    return orders
