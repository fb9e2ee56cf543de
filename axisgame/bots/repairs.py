"""Repairing complexes."""

from collections.abc import Iterator

from axisgame.bots.assessment import Assessment
from axisgame.bots.profiles import TROOP
from axisgame.core.agenda import Action
from axisgame.engine import damage, production


def repairs(view: Assessment) -> Iterator[Action]:
    """Enough for the army that the cash would buy, at the complexes nearest the front."""
    state = view.state
    if not (rule := damage.rule_of_damage(state)):
        return
    offers = {offer.route[0]: offer for offer in rule.order().offers(state)}
    cash, limits = state.cash[view.power], production.limits(state) if offers else {}
    wanted = int(cash / TROOP)
    for plant in sorted(
        limits, key=lambda name: (name != view.capital, view.influence.distance(name))
    ):
        wanted -= sum(limits[plant].values())
        if wanted > 0 and (offer := offers.get(plant)):
            # Damage beyond the complex's output must go before it builds anything.
            excess = max(0, rule.points.of(state, plant) - view.values[plant])
            count = min(offer.most, excess + wanted, int(cash - TROOP) // rule.price)
            if count > excess:
                cash, wanted = cash - count * rule.price, wanted - count + excess
                yield offer.taken(count)
