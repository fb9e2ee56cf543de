from attrs import evolve

from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import AIM, Shot
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(AIM)
def first_round(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    battle = forces.current(state)
    if battle.round > 1 or not state.board.is_sea(battle.region):
        return shots
    return [
        evolve(shot, need=shot.need + 1)
        if shot.need
        and state.kind(shot.unit).domain is Domain.SEA
        and state.knows(shot.unit.owner, "improved-radar")
        else shot
        for shot in shots
    ]
