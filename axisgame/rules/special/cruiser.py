from attrs import frozen

from axisgame.core.events import EventKind
from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.operations import Play, Step, tell
from axisgame.engine.terms import At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


def _fire(state: State) -> list[Step]:
    region = forces.current(state).region
    shots = [Shot(unit, 1) for unit in forces.defenders(state, region) if unit.kind == "cruiser"]
    aircraft = (u for u in forces.attackers(state, region) if state.kind(u).domain is Domain.AIR)
    return free_fire(state, region, shots, aircraft, pooled=True) if shots else []


@rule.on(At.BEFORE_BATTLE)
def before_the_first_round(state: State, at: Occasion) -> list[Step]:
    return [CruiserFlak()] * bool(_fire(state))


@frozen
class CruiserFlak(Step):
    tag = "special.cruiser-flak"

    def run(self, play: Play) -> None:
        tell(play, EventKind.NOTE, "Each cruiser has one free shot at the attacking aircraft.")
        play.next(*_fire(play.state))
