from collections.abc import Iterable

from attrs import frozen

from axisgame.engine.combat import forces
from axisgame.engine.combat.falling_back import FallBack, flight_range, is_haven
from axisgame.engine.operations import Step
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
MOBILE = ("armor", "ss-panzer", "mechanized-infantry")


@rule.on(At.AFTER_ROUND)
def after_a_round(state: State, at: Occasion) -> list[Step]:
    return [Disengage(rule.id)]


@frozen
class Disengage(FallBack):
    tag = "special.disengage"
    verb = "disengage"
    terms = "leave the battle for friendly land next to it, or in range of aircraft that have none"

    def may_leave(self, state: State, unit: Unit) -> bool:
        mobile = unit.kind in MOBILE or state.kind(unit).domain is Domain.AIR
        return mobile and unit.owner in state.board.powers

    def reach(self, state: State, unit: Unit) -> list[str]:
        def havens(places: Iterable[str]) -> list[str]:
            return [p for p in places if not state.board.is_sea(p) and is_haven(state, unit, p)]

        near = havens(state.board.regions[forces.current(state).region].adjacent)
        if near or state.kind(unit).domain is not Domain.AIR:
            return near
        return havens(flight_range(state, unit))


rule.on(ORDER)(Disengage.answer_for("after a round, for defenders that are mobile enough"))
