from attrs import evolve, frozen

from axisgame.engine.combat.aim import Shot, side_shots
from axisgame.engine.combat.interception import INTERCEPT, Intercept
from axisgame.engine.combat.missions import Raid, missions
from axisgame.engine.operations import Step
from axisgame.engine.terms import ORDER, At, Attempt, Occasion, Permit
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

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
        """Air-to-air values count, if a rule would give them in a battle between these."""
        aircraft = (u for u in state.at(self.region) if state.kind(u).domain is Domain.AIR)
        aloft = tuple(evolve(unit, mission="", status=frozenset()) for unit in aircraft)
        sky = evolve(state, units=state.units | {self.region: aloft}, battle=Battle(self.region))
        plain = RAIDERS_HIT if attacking else INTERCEPTORS_HIT
        return [
            Shot(shot.unit, shot.need if shot.only.air_first else plain)
            for shot in side_shots(sky, attacking, units)
        ]
