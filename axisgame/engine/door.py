"""The one door to the engine: what is the game waiting for, and what comes of an action."""

from collections.abc import Callable
from typing import Any

from axisgame.core.agenda import Action, Decision, Roll
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.engine import deeds, placement, purchase, referee, research, switching, turn
from axisgame.engine.combat import battles, rockets
from axisgame.engine.movement.move import move
from axisgame.engine.play import Play
from axisgame.model import actions, words
from axisgame.model import state as names
from axisgame.model.decisions import Orders
from axisgame.model.state import State

# Each kind of order: what a player calls it, the phases that allow it, and who carries it out.
_ORDERS: dict[type[Action], tuple[str, tuple[str, ...], Callable[[Play, Any], None]]] = {
    actions.Research: ("Research is done", (names.RESEARCH,), research.research),
    actions.Buy: ("Units are bought", (names.PURCHASE,), purchase.buy),
    actions.Move: ("Units move", (names.COMBAT_MOVE, names.NONCOMBAT_MOVE), move),
    actions.Fight: ("Battles are fought", (names.COMBAT,), battles.fight),
    actions.Rocket: ("Rockets are fired", (names.COMBAT,), rockets.rocket),
    actions.Place: ("Units are placed", (names.PLACEMENT,), placement.place),
    actions.EndPhase: ("", (), turn.end_phase),
    actions.Do: ("", (), deeds.do),
    actions.ChangeRules: ("", (), switching.change_rules),
}

# When each answer is asked for, for a player who gives it at another time.
ANSWERS = {
    "press": "after a round of battle, when the attacker could also retreat",
    "retreat": (
        "after a round of battle, while defenders remain and there is a way back, "
        "and never once troops have landed from the sea"
    ),
    "withdraw": "after a round at sea, when submarines have a free zone to go to",
    "stay": "when submarines could withdraw",
    "bombard": "as a landing begins, if ships that have not fought can support it",
    "hold": "when ships could bombard",
    "land": "when defending aircraft have lost their carrier and have a choice of landings",
    "done": "when a house rule makes offers, to take no more of them",
    "disagree": "when allies who defend together choose casualties",
    "agree": "when an ally's aircraft is picked as a casualty",
    "refuse": "when an ally's aircraft is picked as a casualty",
}


def decision(state: State) -> Decision | None:
    """What the game is waiting for; None once it is won."""
    if state.winner:
        return None
    if state.agenda:
        return state.agenda[0].ask(state)
    waiting = battles.ready(state)
    default = actions.Fight(waiting[0].region) if waiting else actions.EndPhase()
    return Orders(state.power, f"{state.power}: {turn.PHASES[state.phase].title}.", default)


def apply(state: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    """The state after an action, and what happened. A Refusal leaves the dice as they were."""
    play = Play(state.copy(), dice.copy())
    _carry_out(play, action)
    play.run()
    dice.rolled, dice.scripts = play.dice.rolled, play.dice.scripts
    return play.state, play.events


def begin(state: State, dice: Dice) -> tuple[State, list[Event]]:
    """Open a position that has just been set up."""
    play = Play(state.copy(), dice)
    turn.begin_turn(play)
    play.run()
    return play.state, play.events


def _carry_out(play: Play, action: Action) -> None:
    state = play.state
    waiting = decision(state)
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
    elif isinstance(action, actions.Choose):
        when = ANSWERS.get(action.verb, "when it is asked for")
        raise Refusal(f"There is no chance to {action.verb} now. It comes {when}.")
    elif isinstance(action, Roll):
        raise Refusal("No roll is asked for now. `dice real` has the game ask for each one.")
    elif isinstance(action, actions.Lose):
        raise Refusal("That side has no choice of casualties to make.")
    else:
        what, phases, handler = _ORDERS[type(action)]
        if phases and state.phase not in phases:
            allowed = words.listed((turn.PHASES[name].title.lower() for name in phases), "or")
            now = turn.PHASES[state.phase].title.lower()
            raise Refusal(f"{what} in the {allowed} phase, and this is the {now} phase.")
        handler(play, action)
