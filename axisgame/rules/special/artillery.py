from attrs import evolve

from axisgame.engine.combat.aim import AIM, Shot
from axisgame.engine.stats import stat
from axisgame.model.state import State
from axisgame.model.units import Stat
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(AIM)
def support(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    guns = sum(stat(state, shot.unit, Stat.SUPPORT) for shot in shots) if attacking else 0
    if not guns:
        return shots
    lifted = [shot.unit.id for shot in shots if shot.unit.kind == "infantry"][:guns]
    return [evolve(shot, need=shot.need + 1) if shot.unit.id in lifted else shot for shot in shots]
