from attrs import evolve

from axisgame.core.dice import Targets
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.aim import AIM, Shot
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
DESTROYER, SUBMARINE, ON_SUBMARINES = "destroyer", "submarine", 3


@rule.on(AIM)
def hunt(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    region = forces.current(state).region
    if not state.board.is_sea(region):
        return shots
    screens = sum(unit.kind == DESTROYER for unit in forces.side(state, region, not attacking))
    prey = any(
        unit.kind == SUBMARINE and state.allied(state.power, unit.owner) != attacking
        for unit in state.at(region)
    )
    return [
        evolve(shot, wide=ON_SUBMARINES, wide_only=Targets((SUBMARINE,)))
        if prey and shot.unit.kind == DESTROYER
        else shot
        for shot in aim.without_first_strike(shots, SUBMARINE, screens)
    ]
