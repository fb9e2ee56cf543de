"""Trying an order on a copy of the game, with dice of the computer's own."""

from collections.abc import Iterable, Iterator

from axisgame.bots.lead import lead
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat import battles
from axisgame.engine.operations import Play, Step
from axisgame.model.actions import Move
from axisgame.model.state import State

# In each trial every die shows one of these. They average 3.5, and miss no long shot.
_FACES = (1, 3, 4, 6)
MISS = 6


def showing(state: State, face: int) -> Dice:
    return Dice(0, scripts=dict.fromkeys(state.board.owners, (face,)))


def tried(state: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    """What comes of an action or an answer alone, with defaults for what it asks in turn.

    A mission strikes at once, and a side game that begins is left unplayed. Raises Refusal.
    """
    games, state = state.side_games.keys(), state.copy()
    state.real_dice, state.agenda = False, state.agenda[:1]
    state, events = apply(state, action, dice)
    if isinstance(action, Move) and action.mission:
        state = stepped(state, [battles.Strike(action.route[-1], action.mission)], dice)
    while state.agenda and state.side_games.keys() == games and (asked := decision(state)):
        state, more = apply(state, asked.default, dice)
        events += more
    return state, events


def stepped(state: State, steps: Iterable[Step], dice: Dice) -> State:
    """With these steps run, as far as the first question."""
    play = Play(state.copy(), dice)
    play.next(*steps)
    play.run()
    play.state.asked = None
    return play.state


def results(state: State, action: Action) -> Iterator[State]:
    """The positions to which it may lead, each about as likely; none if it is refused."""
    for face in _FACES:
        try:
            yield tried(state, action, dice := showing(state, face))[0]
        except Refusal:
            # A roll that is repeated until it changes never ends with such dice.
            continue
        if not dice.rolled:
            return


def gain_from(state: State, action: Action, side: str) -> float:
    """What it adds to a side's lead, on average."""
    before = lead(state, side)
    gains = [lead(after, side) - before for after in results(state, action)]
    return sum(gains) / len(gains) if gains else -float("inf")
