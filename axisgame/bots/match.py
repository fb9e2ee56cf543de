"""Games that computers play out."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from axisgame.bots import MOST_ACTIONS
from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.engine.apply import decision
from axisgame.engine.view import SeatView, view
from axisgame.model.state import State


class Player(Protocol):
    def choose(self, seen: SeatView, asked: Decision) -> Action: ...


class Stalled(Exception):
    """A turn that does not end."""


def play(
    state: State, dice: Dice, players: Mapping[str, Player]
) -> Iterator[tuple[Action, State, list[Event]]]:
    """Each action with what came of it, until the game is won or waits for a seat not given."""
    turn, actions = (state.round, state.power), 0
    while (asked := decision(state)) and asked.seat in players:
        seen = view(state, asked.seat)
        action = players[asked.seat].choose(seen, asked)
        state, events = seen.apply(state, action, dice)
        yield action, state, events
        turn, actions = (now := (state.round, state.power)), (actions + 1) * (now == turn)
        if actions > MOST_ACTIONS:
            raise Stalled(f"{state.power}'s turn of round {state.round} does not end.")
