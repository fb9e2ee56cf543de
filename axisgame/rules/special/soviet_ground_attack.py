from attrs import evolve, frozen

from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import AIM, AIR_FIRST, Shot
from axisgame.engine.operations import Play, Step
from axisgame.engine.terms import At, Occasion
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
POWER, FIGHTER, EACH_TURN, ATTACK = "USSR", "fighter", 2, 4


def _applies(state: State) -> bool:
    return state.power == POWER and not state.board.is_sea(forces.current(state).region)


@rule.on(AIM)
def ground_attack(state: State, attacking: bool, shots: list[Shot]) -> list[Shot]:
    if not (attacking and _applies(state)):
        return shots
    left = max(0, EACH_TURN - state.counts.get(rule.id, 0))
    able = [s.unit.id for s in shots if s.unit.kind == FIGHTER and s.only != AIR_FIRST][:left]
    return [evolve(s, need=max(s.need, ATTACK)) if s.unit.id in able else s for s in shots]


@rule.on(At.AFTER_BATTLE)
def after_the_battle(state: State, at: Occasion) -> list[Step]:
    return [CountSorties()] * _applies(state)


@frozen
class CountSorties(Step):
    tag = "special.count-sorties"

    def run(self, play: Play) -> None:
        battle = forces.current(play.state)
        if battle.round and (flown := sum(t.count for t in battle.force if t.kind == FIGHTER)):
            play.state.add_count(rule.id, flown)
