"""What one seat may know of the war: the position less its secrets, and what it can do there."""

from functools import cached_property

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.core.sidegame import SideQuestion
from axisgame.engine import counters, displays, rule_orders, side_games
from axisgame.engine.apply import apply, decision
from axisgame.model.decisions import Choice, Offer
from axisgame.model.displays import HeldCard
from axisgame.model.state import State


class SeatView:
    """It holds no dice, and no card that is hidden from the seat, so it can tell of neither."""

    def __init__(self, state: State, seat: str) -> None:
        self.state, self.seat = state, seat
        self._tried: tuple[Action, State, list[Event]] | None = None

    @cached_property
    def decision(self) -> Decision | None:
        return decision(self.state)

    @cached_property
    def offers(self) -> list[Offer]:
        """What house rules offer the power whose turn it is, apart from its cards."""
        return rule_orders.offers(self.state)

    @cached_property
    def hand(self) -> list[HeldCard]:
        return displays.hand(self.state, self.state.side(self.seat))

    def allows(self, action: Action) -> bool:
        dice = Dice(0)
        try:
            after, events = apply(self.state, action, dice)
        except Refusal:
            return False
        self._tried = None if dice.rolled or dice.drawn else (action, after, events)
        return True

    def apply(self, whole: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
        """Give an order in the position that this is a view of. One that was just allowed, and
        needs no dice and no secret, is not worked out twice.
        """
        if self._tried and self._tried[0] is action and whole is self.state:
            return self._tried[1:]
        return apply(whole, action, dice)


def view(state: State, seat: str) -> SeatView:
    memory = counters.known_to(state, state.side(seat)) if state.memory else state.memory
    if memory == state.memory and not state.side_games:
        return SeatView(state, seat)
    seen = SeatView(state.copy(), seat)
    seen.state.memory = memory
    hosts = side_games.hosts(state)
    seen.state.side_games = {
        name: hosts[name].side_rules.seen_by(position, seat)
        for name, position in state.side_games.items()
    }
    if state.agenda and (asked := decision(state)):
        # The question may be about cards that the view does not have.
        hidden = _is_hidden(state, asked, seat)
        seen.decision = Decision(asked.seat, asked.prompt, Action()) if hidden else asked
    return seen


def _is_hidden(state: State, asked: Decision, seat: str) -> bool:
    """Whether a seat may know no more than who is asked, and what about."""
    if isinstance(asked, SideQuestion):
        return asked.seat != seat
    return isinstance(asked, Choice) and asked.secret and not state.allied(seat, asked.seat)
