"""Giving the orders that rules add. One whose offer does not say what it is worth is tried."""

from collections import Counter
from collections.abc import Callable, Iterator

from axisgame.bots import prospects, trials
from axisgame.bots.assessment import Assessment
from axisgame.bots.lead import lead
from axisgame.bots.profiles import price
from axisgame.core.agenda import Action
from axisgame.engine import damage, rule_orders
from axisgame.model.decisions import Offer

_LOOKED_AHEAD = 6  # of the offers that name a place, and of the others
_REPEATS = 8  # of one order in a phase, since a rule may set no limit
_MOST_GIVEN = 6  # IPCs to an ally in a turn


def worth_giving(look: Callable[[], Assessment]) -> Iterator[Action]:
    """Each is chosen once the one before has been given."""
    done, given = set[object](), Counter[Action]()
    while order := _best(look(), done):
        given[order] += 1
        if given[order] > _REPEATS:
            return
        yield order


def _best(view: Assessment, done: set[object]) -> Action | None:
    """The order that gains most now, if one gains. Those not worth another look are marked done."""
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
    offers = [offer for offer in offers if offer.worth is None and not offer.benefits]
    placed = sorted((o for o in offers if o.route), key=lambda offer: -_promise(view, offer))
    others = [offer for offer in offers if not offer.route]
    if not (tried := placed[:_LOOKED_AHEAD] + others[:_LOOKED_AHEAD]):
        return None
    before = lead(state, view.side)
    gains = [(_gain(view, offer, before), offer) for offer in tried]
    gain, best = max(gains, key=lambda pair: pair[0])
    done.update(offer.action for each, offer in gains if each <= 0)
    return best.taken(best.most) if gain > 0 else None


def _gain(view: Assessment, offer: Offer, before: float) -> float:
    gains = [
        lead(after, view.side) - before + prospects.change(view, after, offer.route)
        for after in trials.results(view.state, offer.taken(offer.most))
    ]
    return sum(gains) / max(1, len(gains))


def _promise(view: Assessment, offer: Offer) -> float:
    target = offer.route[-1]
    return view.values.get(target, 0) * 3 + price(view.foes.get(target, {})) / 4 - offer.fee


def _needs_it_more(view: Assessment, ally: str) -> bool:
    """Whether an ally's capital is on the front, and ours is not."""
    distance, home = view.influence.distance, view.state.board.home
    return view.influence.is_overseas(home(view.power)) and distance(home(ally)) <= 2
