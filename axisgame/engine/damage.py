"""Damage to complexes, where raids and rockets do that instead of costing cash."""

from collections.abc import Callable, Iterator

from attrs import frozen

from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.counters import RuleCounter
from axisgame.engine.operations import Play, pay
from axisgame.engine.production import LINES, NO_LIMIT
from axisgame.engine.purchase import treasury_fault
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.terms import STRIKE, Adjust, Amount
from axisgame.model import phrases
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.picks import MOST
from axisgame.model.state import PURCHASE, State

REPAIR = "repair"


@frozen
class Damage:
    points: RuleCounter  # by territory
    most: Callable[[State, str, str], int]  # given the complex's owner and its territory
    price: int  # of repairing a point

    def __call__(self, play: Play, territory: str, points: int, more: str = "") -> str:
        """Settle a strike. `more` is what else it has done, to follow "3 damage"."""
        state, plant = play.state, control.complex_in(play.state, territory)
        assert plant is not None
        points = min(points, self.room(state, territory))
        self.points.add(state, points, territory)
        whole = max(1, control.value_of(state, territory))
        left = phrases.amount(Adjust.OUTPUT.total(state, whole, plant.owner, territory), "unit")
        then = f", and can place {left} a turn" * (not state.rules.on(LINES))
        return f"The complex in {territory} takes {points} damage{more}{then}."

    def room(self, state: State, territory: str) -> int:
        plant = control.complex_in(state, territory)
        most = self.most(state, plant.owner, territory) if plant else 0
        return max(0, most - self.points.of(state, territory))

    def lessened(self, state: State, limit: Amount) -> int:
        return 0 if limit.so_far == NO_LIMIT else -self.points.of(state, limit.region)

    def order(self) -> RuleOrder:
        form = f"{REPAIR} 3: A"
        return RuleOrder(REPAIR, form, (PURCHASE,), self._offers, self._repair, counts=True)

    def _repairable(self, state: State, territory: str) -> int:
        plant = control.complex_in(state, territory)
        return self.points.of(state, territory) if plant and plant.owner == state.power else 0

    def _cost(self, state: State, territory: str, points: int) -> int:
        return Adjust.REPAIR.total(state, points * self.price, state.power, territory)

    def _offers(self, state: State) -> Iterator[Offer]:
        damaged = () if treasury_fault(state) else self.points.by_key(state).keys() & state.units
        for name in sorted(damaged):
            counts = range(1, min(self._repairable(state, name), MOST) + 1)
            costs = (self._cost(state, name, count) for count in counts)
            if totals := tuple(cost for cost in costs if cost <= state.cash[state.power]):
                most, order = len(totals), RuleAction(REPAIR, (name,))
                note = f"Up to {most}, for {phrases.ipcs(totals[-1])}."
                note *= totals[-1] != most * self.price
                yield Offer(f"{REPAIR} {name}", order, most, self.price, note=note, totals=totals)

    def _repair(self, play: Play, order: RuleAction) -> None:
        state, power, territory = play.state, play.state.power, order.route[0]
        refuse_if(treasury_fault(state))
        if order.count > (points := self._repairable(state, territory)):
            raise Refusal(f"{power} has {points or 'no'} damage to repair in {territory}.")
        if (cost := self._cost(state, territory, order.count)) > (cash := state.cash[power]):
            raise Refusal(f"That would cost {phrases.ipcs(cost)}, and {power} has {cash}.")
        self.points.add(state, -order.count, territory)
        text = f"{power} pays {phrases.ipcs(cost)} to repair {order.count} damage in {territory}."
        pay(play, power, cost, text, territory)


def rule_of_damage(state: State) -> Damage | None:
    return next((c.call for c in state.rules.on(STRIKE) if isinstance(c.call, Damage)), None)


def _in_force(state: State) -> Damage:
    if damage := rule_of_damage(state):
        return damage
    raise Refusal("Complexes take no damage under these rules.")


def damage_complex(play: Play, territory: str, points: int, more: str = "") -> str:
    """Damage a complex as a raid does, and say what came of it."""
    return _in_force(play.state)(play, territory, points, more)


def room_for_damage(state: State, territory: str) -> int:
    return _in_force(state).room(state, territory)


def set_damage(state: State, territory: str, points: int) -> None:
    damage = _in_force(state)
    if not (plant := control.complex_in(state, territory)):
        raise Refusal(f"There is no complex in {territory}.")
    if not 0 <= points <= (most := damage.most(state, plant.owner, territory)):
        raise Refusal(f"The complex in {territory} holds from 0 to {most} damage.")
    damage.points.set(state, points, territory)
