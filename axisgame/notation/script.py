"""What a written order means: open questions of another kind take their defaults."""

from collections.abc import Callable
from typing import TypeAlias

from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import minors
from axisgame.engine.apply import Watch, apply, decision
from axisgame.engine.rule_orders import is_secret
from axisgame.model.actions import Aside, Switch
from axisgame.model.state import COMBAT, State
from axisgame.notation.orders import Advance, EndTurn

# Told of each action that an order comes down to, with the state and events that it brought.
Witness: TypeAlias = Callable[[Action, State, list[Event]], None]


def carry_out(
    state: State, order: Action, dice: Dice, witness: Witness, watch: Watch | None = None
) -> None:
    """Apply an order and the defaults that lead up to it. A Refusal may come part of the way."""
    turn = state.round, state.power

    def arrived(now: State) -> bool:
        match order:
            case Advance(phase):
                if now.round > turn[0] + 1:
                    raise Refusal(f"No turn has a {phase} phase.")
                return now.phase == phase
            case EndTurn():
                return (now.round, now.power) != turn
            case Switch():
                return now.phase == COMBAT and not (now.agenda or now.battles)
        return not now.agenda or isinstance(order, Aside)

    def act(action: Action) -> None:
        nonlocal state
        state, events = apply(state, action, dice, watch)
        witness(action, state, events)

    if isinstance(order, Switch) and not state.winner:
        refuse_if(minors.switch_fault(state))
    first = decision(state)
    runs_on = isinstance(order, Advance | EndTurn) and not state.winner
    while (waiting := decision(state)) and not arrived(state):
        if not (runs_on or isinstance(order, Switch)) and waiting.takes(order):
            break
        act(waiting.default)
    if first and state.power != turn[1] and is_secret(state, order):
        # The answer would tell the power that was asked about the next one's hand.
        raise Refusal(f"That must wait. {first.prompt}")
    if not runs_on:
        act(order)
