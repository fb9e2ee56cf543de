from attrs import frozen

from axisgame.engine import hooks
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.interception import INTERCEPT, Intercept
from axisgame.engine.combat.missions import Raid, missions
from axisgame.engine.operations import Step
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule
from axisgame.rules.special import air_combat

rule = Rule.beside(__file__)
RAIDERS_HIT, INTERCEPTORS_HIT = 1, 2

rule.on(hooks.ANSWER)(INTERCEPT)


@rule.on(hooks.ESCORTS)
def fighters(state: State, unit: Unit, mission: str) -> bool:
    return unit.kind == "fighter" and isinstance(missions(state)[mission], Raid)


@rule.on(hooks.INTERCEPTION)
def scramble(state: State, region: str, mission: str) -> list[Step]:
    fight = Dogfight(region, mission)
    return [fight] * bool(isinstance(missions(state)[mission], Raid) and fight.able(state))


@frozen
class Dogfight(Intercept):
    tag = "special.dogfight"
    kinds = ("fighter", "fighter-bomber")

    def shots(self, state: State, units: list[Unit], attacking: bool) -> list[Shot]:
        if air_combat.rule.is_on(state):
            return [Shot(unit, air_combat.value(state, unit, attacking)) for unit in units]
        return [Shot(unit, RAIDERS_HIT if attacking else INTERCEPTORS_HIT) for unit in units]
