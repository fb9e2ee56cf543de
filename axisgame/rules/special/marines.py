from attrs import evolve

from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import AIM, Shot
from axisgame.model.state import State
from axisgame.model.units import Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(AIM)
def first_wave(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    if not attacking or forces.current(state).round > 1:
        return shots
    return [
        evolve(shot, need=shot.need + 1)
        if (shot.unit.owner, shot.unit.kind) == ("USA", "infantry")
        and Status.LANDED in shot.unit.status
        else shot
        for shot in shots
    ]
