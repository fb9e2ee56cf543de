"""Giving the orders that rules add."""

from collections.abc import Iterator
from random import Random

from axisgame.bots.assessment import Assessment
from axisgame.bots.lead import lead
from axisgame.bots.profiles import price
from axisgame.bots.trials import gain_from
from axisgame.core.agenda import Action
from axisgame.engine import damage, rule_orders
from axisgame.model.decisions import Offer

_LOOKED_AHEAD = 6  # of a rule's offers
_MOST_GIVEN = 6  # IPCs to an ally in a turn


def best_rule_order(view: Assessment, draw: Random, done: set[object]) -> Action | None:
    """The rules' order that gains most now, if one gains."""
    state = view.state
    offers = [offer for offer in rule_orders.offers(state, secret=True) if offer.action not in done]
    if damage.rule_of_damage(state):  # `repairs` sees to those
        offers = [o for o in offers if getattr(o.action, "verb", "") != damage.REPAIR]
    for offer in offers:
        if offer.worth is not None and offer.worth > offer.fee:
            done.add(offer.action)
            return offer.taken(offer.most)
        if offer.benefits:
            done.add(offer.action)
            if _needs_it_more(view, offer.benefits) and not offer.fee:
                return offer.taken(min(offer.most, _MOST_GIVEN))
    placed = sorted((o for o in offers if o.route), key=lambda offer: -_promise(view, offer))
    free = [o for o in offers if not (o.route or o.fee or o.price) and o.worth is None]
    if not (tried := placed[:_LOOKED_AHEAD] + free[:_LOOKED_AHEAD]):
        return None
    before = lead(state, view.side)
    gains = [(gain_from(view, o.taken(o.most), before, draw), o) for o in tried]
    gain, offer = max(gains, key=lambda pair: pair[0])
    done.add(offer.action)
    return offer.taken(offer.most) if gain > 0 or (gain == 0 and offer.groups) else None


def _promise(view: Assessment, offer: Offer) -> float:
    target = offer.route[-1]
    return view.values.get(target, 0) * 3 + price(view.foes.get(target, {})) / 4 - offer.fee


def _needs_it_more(view: Assessment, ally: str) -> bool:
    """Whether an ally's capital is on the front, and ours is not."""
    distance = view.influence.distance
    return view.influence.is_overseas(view.state.board.home(view.power)) and (
        distance(view.state.board.home(ally)) <= 2
    )


def waiting_game(view: Assessment) -> Iterator[Action]:
    """With no attack worth making, an order that needs nothing named is worth a try."""
    if view.state.round > 2:
        yield from (o.action for o in rule_orders.offers(view.state) if not o.route and not o.most)
