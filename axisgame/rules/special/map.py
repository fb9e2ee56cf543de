from itertools import pairwise

from axisgame.engine import control
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Forbid.MOVE)
def the_far_north(state: State, attempt: Attempt) -> str | None:
    marching = state.phase == COMBAT_MOVE and state.kind(attempt.unit).domain is Domain.LAND
    if marching and ("Karelia", "Norway") in pairwise(attempt.route):
        if not control.friendly_all_turn(state, attempt.unit.owner, "Norway"):
            return "Norway borders Karelia, but cannot be attacked from it."
    return None
