from attrs import frozen

from axisgame.engine.combat import aim
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.interception import INTERCEPT, Intercept
from axisgame.engine.combat.missions import Raid, is_escort, missions
from axisgame.engine.operations import Step
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
rule.on(ORDER)(INTERCEPT)


def is_bombing(state: State, mission: str) -> bool:
    return mission == "carpet" or isinstance(missions(state)[mission], Raid)


@rule.on(At.INTERCEPTION)
def scramble(state: State, at: Occasion) -> list[Step]:
    cover = AirCover(at.region, at.mission)
    return [cover] * bool(is_bombing(state, at.mission) and cover.able(state))


@frozen
class AirCover(Intercept):
    tag = "experimental.air-cover"
    kinds = ("fighter",)

    def shots(self, state: State, units: list[Unit], attacking: bool) -> list[Shot]:
        armed = (unit for unit in units if not attacking or is_escort(state, unit, self.mission))
        return aim.plain_shots(state, armed, attacking)
