"""Repairing damaged ships, for the rules that give ships a second hit."""

from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control, groups, purchase
from axisgame.engine.operations import Play, RollStep, pay, tell
from axisgame.engine.rule_orders import RuleOrder
from axisgame.model import phrases
from axisgame.model.actions import Pick, RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import PURCHASE, RESEARCH, State
from axisgame.model.units import Unit

VERB = "repair ship"


def _tried(ship: Unit) -> str:
    return f"repair of {ship.id}"


def _damaged(state: State, zone: str) -> list[Unit]:
    ours = (unit for unit in state.at(zone) if unit.owner == state.power)
    return [ship for ship in ours if ship.damage and _tried(ship) not in state.used]


def _yard_fault(state: State, zone: str) -> str | None:
    coasts = state.board.regions[zone].adjacent
    plants = (control.complex_in(state, coast) for coast in coasts)
    if not any(plant and plant.owner == state.power for plant in plants):
        return f"Ships are repaired beside a complex of their own, and {zone} has none."
    if not state.cash[state.power]:
        return f"{state.power} has no cash for a repair."
    return purchase.treasury_fault(state)


def _offers(state: State) -> Iterator[Offer]:
    for zone in filter(state.board.is_sea, sorted(state.units)):
        for kind in dict.fromkeys(ship.kind for ship in _damaged(state, zone)):
            if not _yard_fault(state, zone):
                order = RuleAction(VERB, (zone,), picks=(Pick(1, kind),))
                note = "It costs one die of IPCs, and another die after a 6."
                yield Offer(f"Repair a {kind} in {zone}", order, note=note)


def _repair(play: Play, order: RuleAction) -> None:
    state, zone = play.state, order.route[0]
    if not (damaged := _damaged(state, zone)):
        raise Refusal(f"{state.power} has no ship in {zone} that is waiting for repair this turn.")
    refuse_if(_yard_fault(state, zone))
    ships = groups.take(state, groups.grouped(damaged), order.picks, f"to repair in {zone}")
    state.used |= set(map(_tried, ships))
    play.next(*(Repair(zone, ship.id) for ship in ships))


REPAIR = RuleOrder(
    VERB, f"{VERB} 1 battleship: A", (RESEARCH, PURCHASE), _offers, _repair, picks=True
)


@frozen
class Repair(RollStep):
    tag = "special.repair"
    zone: str
    ship: int
    so_far: int = 0

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, 1, "repair"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, power, cost = play.state, play.state.power, self.so_far + throws[0].faces[0]
        if cost == throws[0].sides and not self.so_far:
            play.next(evolve(self, so_far=cost))
            return
        ship = next(unit for unit in state.at(self.zone) if unit.id == self.ship)
        if cost > state.cash[power]:
            price = phrases.ipcs(cost)
            text = f"The repair would cost {price}, more than {power} has, and is put off."
            tell(play, EventKind.WARNING, text, power, self.zone)
            return
        state.put(self.zone, [evolve(ship, damage=0)])
        text = f"{power} pays {phrases.ipcs(cost)} to repair a {ship.kind} in {self.zone}."
        pay(play, power, cost, text, self.zone)
