from attrs import evolve

from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import AIM, AIR_FIRST, Shot
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


def value(state: State, unit: Unit, attacking: bool) -> int:
    """What it needs against aircraft. A table's own kind keeps its ordinary value."""
    values = {
        "fighter": 3 + state.knows(unit.owner, "jet-power"),
        "fighter-bomber": 2,
        "bomber": 1 + (not attacking and state.knows(unit.owner, "heavy-bombers")),
    }
    return values.get(unit.kind, forces.value(state, unit, attacking))


@rule.on(AIM)
def air_to_air(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    def flies(unit: Unit) -> bool:
        return state.kind(unit).domain is Domain.AIR

    if not any(flies(shot.unit) for shot in shots):
        return shots
    if not any(map(flies, forces.side(state, forces.current(state).region, not attacking))):
        return shots
    return [
        evolve(shot, need=value(state, shot.unit, attacking), dice=1, only=AIR_FIRST)
        if flies(shot.unit)
        else shot
        for shot in shots
    ]
