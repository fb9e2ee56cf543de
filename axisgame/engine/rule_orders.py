"""Orders that house rules add. They are data, so no screen, notation or bot needs code for one."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.engine.operations import Play
from axisgame.engine.terms import HAND, Order, Viewer, orders
from axisgame.model import phrases
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import State


@frozen
class RuleOrder(Order):
    """It is written `VERB [NUMBER or UNITS]: REGION [> REGION]`, or with a name for the regions."""

    verb: str
    form: str  # an example, for help
    phases: tuple[str, ...] = ()  # none, if it only ever answers a rule's own question
    offers: Callable[[State], Iterable[Offer]] = lambda state: ()
    carry_out: Callable[[Play, RuleAction], None] = lambda play, order: None
    counts: bool = False  # it takes a number
    picks: bool = False  # it takes units
    regions: int = 1
    names: Callable[[State], Mapping[str, Iterable[str]]] | None = None  # with their aliases
    named: str = "power"  # what those are names of
    secret: bool = False  # its offers are a hand of cards, which no list shows


def rule_orders(state: State) -> dict[str, RuleOrder]:
    return {order.verb: order for _, order in orders(state, RuleOrder)}


def offers(state: State, phase: str = "", secret: bool = False) -> list[Offer]:
    """What the rules in force offer the power whose turn it is, now or in another phase."""
    due = (
        rule_order
        for rule_order in rule_orders(state).values()
        if (phase or state.phase) in rule_order.phases
    )
    return [
        offer
        for rule_order in due
        if secret or not rule_order.secret
        for offer in rule_order.offers(state)
    ]


def may_hide_offers(state: State) -> bool:
    """Whether this is the last phase for a hand of cards. Only its size is known to all."""
    due = any(
        rule_order.secret and state.phase in rule_order.phases[-1:]
        for rule_order in rule_orders(state).values()
    )
    return due and bool(HAND.shown(state, Viewer(state.side(state.power))))


def is_secret(state: State, order: Action) -> bool:
    rule_order = rule_orders(state).get(order.verb) if isinstance(order, RuleAction) else None
    return bool(rule_order and rule_order.secret)


def do(play: Play, order: RuleAction) -> None:
    state = play.state
    for rule, rule_order in orders(state, RuleOrder):
        if rule_order.verb == order.verb:
            card = state.rules.cards[rule]
            if state.phase not in rule_order.phases:
                when = f"in the {phrases.listed(rule_order.phases, 'or')} phase"
                when = when if rule_order.phases else "when the game asks for it"
                raise Refusal(card.says(f"The order {rule_order.verb} is given {when}."))
            try:
                rule_order.carry_out(play, order)
            except Refusal as refusal:
                raise Refusal(state.rules.blame(rule, refusal.reason)) from None
            play.state.used |= {rule_order.verb}
            return
    raise Refusal(f"No rule in force has an order called {order.verb}.")


def power_names(state: State) -> dict[str, tuple[str, ...]]:
    return {name: power.aliases for name, power in state.board.powers.items()}
