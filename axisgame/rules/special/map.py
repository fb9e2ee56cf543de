from itertools import pairwise

from axisgame.engine import control, hooks
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.VETO_MOVE)
def the_far_north(state: State, unit: Unit, route: tuple[str, ...], mission: str) -> str | None:
    marching = state.phase == COMBAT_MOVE and state.kind(unit).domain is Domain.LAND
    if marching and ("Karelia", "Norway") in pairwise(route):
        if not control.friendly_all_turn(state, unit.owner, "Norway"):
            return "Norway borders Karelia, but cannot be attacked from it."
    return None
