"""The orders that a seat may give now, listed. Moves are too many to list."""

from collections.abc import Iterator

from attrs import evolve

from axisgame.core.agenda import Action
from axisgame.engine import placement, research, rule_orders
from axisgame.engine.combat import rockets
from axisgame.engine.view import SeatView
from axisgame.model.actions import Buy, EndPhase, Fight, Pick, Switch
from axisgame.model.decisions import Casualties, Choice, Offer, Offering, Orders
from axisgame.model.state import COMBAT


def legal_orders(view: SeatView) -> list[Action]:
    """An order that takes a number or units is listed for one of each."""
    return [order for order in _candidates(view) if view.allows(order)]


def _candidates(view: SeatView) -> Iterator[Action]:
    state, asked, offers = view.state, view.decision, list[Offer]()
    if isinstance(asked, Choice | Casualties):
        yield from (option.action for option in asked.options)
    elif isinstance(asked, Offering):
        offers += asked.offers
    elif isinstance(asked, Orders):
        offers += rule_orders.offers(state, secret=True)
        yield from (evolve(project, dice=1) for project in research.projects(state))
        yield from (Buy((Pick(1, kind),)) for kind in state.rules.kinds)
        yield from (Fight(battle.region) for battle in (*state.battles, *view.optional_battles))
        yield from rockets.possible_rockets(state) if state.phase == COMBAT else ()
        yield from placement.openings(state)
        yield from [Switch()] * bool(state.standing_by)
        yield EndPhase()
    for offer in offers:
        picks = [Pick(1, kind) for kind, _ in offer.goods] + [g.pick(1) for g in offer.groups]
        yield from [offer.taken(picks=(pick,)) for pick in picks] or [
            offer.taken(min(1, offer.most))
        ]
    if asked:
        yield asked.default
