"""The way into the engine: what the game is waiting for, and what comes of an action."""

from collections.abc import Callable
from typing import Any, TypeAlias

from attrs import evolve

from axisgame.core.agenda import Action, Decision, Roll
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.side_game import SideOrder
from axisgame.engine import (
    new_carriers,
    placement,
    purchase,
    referee,
    research,
    rule_orders,
    rule_switching,
    side_games,
    turn,
)
from axisgame.engine.answers import untimely
from axisgame.engine.combat import battles, rockets
from axisgame.engine.movement.combat_moves import excuse_idle
from axisgame.engine.movement.move import move
from axisgame.engine.operations import Play
from axisgame.model import actions, phrases
from axisgame.model import state as names
from axisgame.model.decisions import Orders
from axisgame.model.state import State

Watch: TypeAlias = Callable[[Play], None]

# Each kind of order: what a player calls it, the phases that allow it, and who carries it out.
_ORDERS: dict[type[Action], tuple[str, tuple[str, ...], Callable[[Play, Any], None]]] = {
    actions.Research: ("Research is done", (names.RESEARCH,), research.research),
    actions.Buy: ("Units are bought", (names.PURCHASE,), purchase.buy),
    actions.Move: ("Units move", (names.COMBAT_MOVE, names.NONCOMBAT_MOVE), move),
    actions.Fight: ("Battles are fought", (names.COMBAT,), battles.fight),
    actions.Rocket: ("Rockets are fired", (names.COMBAT,), rockets.rocket),
    actions.Place: ("Units are placed", (names.PLACEMENT,), new_carriers.place),
    actions.Switch: ("The switch is made", (names.COMBAT,), turn.switch),
    actions.EndPhase: ("", (), turn.end_phase),
    actions.RuleAction: ("", (), rule_orders.do),
    actions.ChangeRules: ("", (), rule_switching.change_rules),
}


def decision(state: State) -> Decision | None:
    """What the game is waiting for; None once it is won."""
    if state.winner:
        return None
    if state.agenda:
        # Working out a question can cost more than answering it.
        asked = state.asked or state.agenda[0].ask(state)
        major = asked and state.board.minors.get(asked.seat)
        return evolve(asked, seat=major) if asked and major else asked
    waiting = battles.ready(state)
    default = actions.Fight(waiting[0].region) if waiting else actions.EndPhase()
    return Orders(state.power, f"{state.power}: {turn.PHASES[state.phase].title}.", default)


def apply(
    state: State, action: Action, dice: Dice, watch: Watch | None = None
) -> tuple[State, list[Event]]:
    """The state after an action, and what happened. A Refusal leaves the dice as they were."""
    play = Play(state.copy(), dice.copy(), asked=decision(state), watch=watch)
    _carry_out(play, action)
    asked = play.run()
    if play.state.next_id > state.next_id or len(play.state.purchases) > len(state.purchases):
        refuse_if(phrases.sentence(play.state.crowding() or ""))
    if any(event.kind is EventKind.ROLLED for event in play.events):
        excuse_idle(play.state)
    play.state.asked = asked
    dice.rolled, dice.scripts, dice.drawn = play.dice.rolled, play.dice.scripts, play.dice.drawn
    return play.state, play.events


def begin(state: State, dice: Dice, watch: Watch | None = None) -> tuple[State, list[Event]]:
    """Open a position that has just been set up."""
    play = Play(state.copy(), dice, watch=watch)
    turn.begin_turn(play)
    play.run()
    return play.state, play.events


def _carry_out(play: Play, action: Action) -> None:
    state, waiting = play.state, play.asked
    if waiting is None:
        raise Refusal(f"The game is over: victory went to the {state.winner}.")
    if any(pick.count < 1 for pick in getattr(action, "picks", ())):
        raise Refusal("An order takes at least one of each unit that it names.")
    if isinstance(action, actions.SetDice):
        referee.set_dice(play, action)
    elif isinstance(action, actions.SetLosses):
        referee.set_losses(play, action)
    elif isinstance(action, actions.Edit):
        referee.edit(play, action)
    elif state.agenda:
        if not waiting.takes(action):
            raise Refusal(f"That must wait. {waiting.prompt}")
        play.answer(action)
    elif isinstance(action, SideOrder):
        side_games.carry_out(play, action)
    elif isinstance(action, actions.Choose):
        raise Refusal(untimely(state, action.verb))
    elif isinstance(action, Roll):
        raise Refusal("No roll is asked for now. `dice real` has the game ask for each one.")
    elif isinstance(action, actions.Lose):
        raise Refusal("That side has no choice of casualties to make.")
    else:
        what, phases, handler = _ORDERS[type(action)]
        if phases and state.phase not in phases and not _is_out_of_turn_order(state, action):
            allowed = phrases.listed((turn.PHASES[name].title.lower() for name in phases), "or")
            now = turn.PHASES[state.phase].title.lower()
            raise Refusal(f"{what} in the {allowed} phase, and this is the {now} phase.")
        handler(play, action)


def _is_out_of_turn_order(state: State, action: Action) -> bool:
    """Whether a house rule lets this order be given outside its phase."""
    if isinstance(action, actions.Place):
        return any(placement.is_early(state, pick.kind) for pick in action.picks)
    return isinstance(action, actions.Fight) and bool(state.battles)
