from attrs import frozen

from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.interception import INTERCEPT, Intercept
from axisgame.engine.combat.missions import Raid, missions
from axisgame.engine.operations import Step
from axisgame.engine.terms import ORDER, At, Attempt, Occasion, Permit
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule
from axisgame.rules.special import air_combat

rule = Rule.beside(__file__)
RAIDERS_HIT, INTERCEPTORS_HIT = 1, 2

rule.on(ORDER)(INTERCEPT)


@rule.on(Permit.ESCORT)
def fighters(state: State, attempt: Attempt) -> bool:
    return attempt.unit.kind == "fighter" and isinstance(missions(state)[attempt.mission], Raid)


@rule.on(At.INTERCEPTION)
def scramble(state: State, at: Occasion) -> list[Step]:
    fight = Dogfight(at.region, at.mission)
    return [fight] * bool(isinstance(missions(state)[at.mission], Raid) and fight.able(state))


@frozen
class Dogfight(Intercept):
    tag = "special.dogfight"
    kinds = ("fighter", "fighter-bomber")

    def shots(self, state: State, units: list[Unit], attacking: bool) -> list[Shot]:
        if air_combat.rule.is_on(state):
            return [Shot(unit, air_combat.value(state, unit, attacking)) for unit in units]
        return [Shot(unit, RAIDERS_HIT if attacking else INTERCEPTORS_HIT) for unit in units]
