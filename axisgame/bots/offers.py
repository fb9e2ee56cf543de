"""Taking up what a rule offers as a question: units to place, a sum to lay out, an order."""

from collections.abc import Callable

from axisgame.bots import prospects, trials
from axisgame.bots.assessment import Assessment
from axisgame.core.agenda import Action
from axisgame.model.actions import Pick, Place, RuleAction
from axisgame.model.decisions import Offer, Offering
from axisgame.model.state import State

_LOOKED_AHEAD = 8  # of a question's orders, since each is tried
_TRIES = 3  # that are spent on each unit, by an order that names a kind of unit


def taken_up(state: State, asked: Offering, look: Callable[[], Assessment]) -> Action:
    first = asked.offers[0]
    if isinstance(first.action, Place):
        view = look()
        return max(asked.offers, key=lambda o: _hiding(view, o.route[0]) - o.fee).action
    if first.goods:
        return _laid_out(state, asked, look()) if asked.offers[1:] else asked.default
    side = state.side(asked.seat)
    orders = [offer.taken(_number(state, asked, offer)) for offer in asked.offers[:_LOOKED_AHEAD]]
    gains = {order: trials.gain_from(state, order, side) for order in (asked.default, *orders)}
    return max(gains, key=gains.__getitem__)


def _hiding(view: Assessment, place: str) -> float:
    if place in view.held or place not in view.state.owners:
        return 0
    guards = sum(view.foes.get(place, {}).values())
    return 3 + min(view.values[place], 2) - 0.6 * min(4, guards)


def _laid_out(state: State, asked: Offering, view: Assessment) -> Action:
    """One soldier, where he does the most for his price. The question comes again for the rest."""
    state = state.copy()
    state.power, state.acting = asked.seat, (asked.seat,)
    view = prospects.apart(view, state)
    worth, index = view.influence.ashore, view.geography.index
    merits = {
        offer.taken(picks=(Pick(1, kind),)): merit
        for offer in asked.offers
        for kind, price in offer.goods
        if offer.route
        and (merit := worth[index[offer.route[0]]] * view.profile(asked.seat, kind).weight / price)
    }
    return max(merits, key=merits.__getitem__, default=asked.default)


def _number(state: State, asked: Offering, offer: Offer) -> int:
    """All that it may, unless that would be too many for the enemies that it names."""
    if not (state.battle and isinstance(offer.action, RuleAction)):
        return offer.most
    enemies = (u for u in state.at(state.battle.region) if not state.allied(asked.seat, u.owner))
    named = sum(unit.kind == offer.action.name for unit in enemies)
    return min(offer.most, _TRIES * named or offer.most)
