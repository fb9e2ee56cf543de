from attrs import frozen

from axisgame.engine.combat import forces
from axisgame.engine.combat.falling_back import FallBack, flight_range
from axisgame.engine.operations import Step
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(At.BEFORE_FIRE)
def before_they_fire(state: State, at: Occasion) -> list[Step]:
    return [] if at.attacking else [FlyOff(rule.id)]


@frozen
class FlyOff(FallBack):
    tag = "experimental.fly-off"
    verb = "fly"
    terms = "fly to friendly land or a free deck in range, in place of firing"

    def may_leave(self, state: State, unit: Unit) -> bool:
        spared = unit.id not in forces.current(state).marked
        return spared and state.kind(unit).domain is Domain.AIR

    def reach(self, state: State, unit: Unit) -> list[str]:
        return flight_range(state, unit)


rule.on(ORDER)(FlyOff.answer_for("before the defenders fire, for aircraft that were not hit"))
