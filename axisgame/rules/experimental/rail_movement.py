from attrs import evolve

from axisgame.engine import control
from axisgame.engine.stats import stat
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Forbid.MOVE)
def on_the_rails(state: State, attempt: Attempt) -> str | None:
    unit, route = attempt.unit, attempt.route
    if state.phase != NONCOMBAT_MOVE or not state.knows(unit.owner, "rail-movement"):
        return None
    if state.kind(unit).domain is not Domain.LAND or any(map(state.board.is_sea, route)):
        return None
    if unit.spent + len(route) - 1 <= stat(evolve(state, phase=COMBAT_MOVE), unit, Stat.MOVE):
        return None
    if Status.COMMITTED in unit.status:
        return f"The {unit.kind} attacked this turn, so it cannot go by rail."
    for territory in (*unit.route, *route):
        if not control.friendly_all_turn(state, unit.owner, territory):
            return (
                f"Trains run only through land friendly since the turn began, unlike {territory}."
            )
    return None
