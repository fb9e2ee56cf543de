"""Orders that house rules add. They are data, so no screen, notation or bot needs code for one."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.refusal import Refusal
from axisgame.engine import hooks
from axisgame.engine.play import Play
from axisgame.model import words
from axisgame.model.actions import Do
from axisgame.model.decisions import Offer
from axisgame.model.state import State


@frozen
class Deed:
    """It is written `VERB [NUMBER or UNITS]: REGION [> REGION]`, or with a name for the regions."""

    verb: str
    form: str  # an example, for help
    phases: tuple[str, ...] = ()  # none, if it only ever answers a rule's own question
    offers: Callable[[State], Iterable[Offer]] = lambda state: ()
    carry_out: Callable[[Play, Do], None] = lambda play, order: None
    counts: bool = False  # it takes a number
    picks: bool = False  # it takes units
    regions: int = 1
    names: Callable[[State], Mapping[str, Iterable[str]]] | None = None  # with their aliases
    named: str = "power"  # what those are names of
    secret: bool = False  # its offers are a hand of cards, which no list shows


def deeds(state: State) -> dict[str, Deed]:
    return {hooked.call.verb: hooked.call for hooked in state.rules.on(hooks.DEED)}


def offers(state: State, phase: str = "", secret: bool = False) -> list[Offer]:
    """What the rules in force offer the power whose turn it is, now or in another phase."""
    due = (deed for deed in deeds(state).values() if (phase or state.phase) in deed.phases)
    return [offer for deed in due if secret or not deed.secret for offer in deed.offers(state)]


def may_hide_offers(state: State) -> bool:
    """Whether this is the last phase for a hand of cards. Only its size is known to all."""
    due = any(deed.secret and state.phase in deed.phases[-1:] for deed in deeds(state).values())
    return due and bool(hooks.gather(state, hooks.HAND, state, state.side(state.power)))


def is_secret(state: State, order: Action) -> bool:
    deed = deeds(state).get(order.verb) if isinstance(order, Do) else None
    return bool(deed and deed.secret)


def do(play: Play, order: Do) -> None:
    state = play.state
    for hooked in state.rules.on(hooks.DEED):
        if (deed := hooked.call).verb == order.verb:
            card = state.rules.cards[hooked.rule]
            if state.phase not in deed.phases:
                when = f"in the {words.listed(deed.phases, 'or')} phase"
                when = when if deed.phases else "when the game asks for it"
                raise Refusal(card.says(f"The order {deed.verb} is given {when}."))
            try:
                deed.carry_out(play, order)
            except Refusal as refusal:
                raise Refusal(state.rules.blame(hooked.rule, refusal.reason)) from None
            play.state.used |= {deed.verb}
            return
    raise Refusal(f"No rule in force has an order called {order.verb}.")


def power_names(state: State) -> dict[str, tuple[str, ...]]:
    return {name: power.aliases for name, power in state.board.powers.items()}
