from attrs import evolve, frozen

from axisgame.core.events import EventKind
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.operations import Play, Step, tell
from axisgame.engine.terms import At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Domain, Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(At.AFTER_BATTLE)
def listen(state: State, at: Occasion) -> list[Step]:
    submerged = any(Status.SUBMERGED in u.status for u in state.at(at.region))
    return [LastRoll()] * submerged


@frozen
class LastRoll(Step):
    tag = "experimental.sonar"

    def run(self, play: Play) -> None:
        state, battle = play.state, forces.current(play.state)
        attacking = not (battle.retreated or forces.defenders(state, battle.region))
        if not (attacking or battle.retreated) and forces.attackers(state, battle.region):
            return
        ships = [
            unit
            for unit in forces.side(state, battle.region, attacking)
            if state.kind(unit).domain is Domain.SEA and state.knows(unit.owner, "improved-sonar")
        ]
        boats = [
            unit
            for unit in state.at(battle.region)
            if Status.SUBMERGED in unit.status
            and state.allied(state.power, unit.owner) != attacking
        ]
        # It is no part of the first round, even when the battle had only one.
        later = evolve(state, battle=evolve(battle, round=battle.round + 1))
        if steps := free_fire(state, battle.region, aim.side_shots(later, attacking, ships), boats):
            text = f"{rule.card.title}: a last roll at the submerged submarines."
            tell(play, EventKind.NOTE, text, ships[0].owner)
            play.next(*steps)
