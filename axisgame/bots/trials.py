"""Trying an order on a copy of the game, with dice of the computer's own."""

from random import Random

from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import FAR
from axisgame.bots.lead import lead
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.refusal import Refusal
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat import battles
from axisgame.engine.operations import Play
from axisgame.model.actions import Move
from axisgame.model.state import State


def _played_out(state: State, dice: Dice) -> State:
    while state.agenda and (asked := decision(state)):
        state, _ = apply(state, asked.default, dice)
    return state


def gain_from(view: Assessment, action: Action, before: float, draw: Random) -> float:
    state = view.state.copy()
    state.real_dice = False
    dice = Dice(draw.getrandbits(32))
    try:
        state, _ = apply(state, action, dice)
        if isinstance(action, Move):
            play = Play(state := state.copy(), dice)
            play.next(battles.BeginMission(action.route[-1], action.mission))
            play.run()
        return lead(_played_out(state, dice), view.side) - before
    except Refusal:
        return -FAR
