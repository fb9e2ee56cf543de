"""Such installations can be casualties, and are destroyed once nothing else defends."""

from typing import ClassVar

from attrs import frozen

from axisgame.engine.combat import forces
from axisgame.engine.operations import Play, Step, destroy
from axisgame.engine.terms import At, Occasion
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.TAKES_HITS)


@behaviour.on(At.BEFORE_BATTLE)
@behaviour.on(At.AFTER_ROUND)
def when_left_alone(state: State, at: Occasion) -> list[Step]:
    kinds = behaviour.kinds(state)
    return [Overrun(at.region)] * any(unit.kind in kinds for unit in state.at(at.region))


@frozen
class Overrun(Step):
    tag = "overrun"
    # They cannot hit back, so fighting on would come to the same.
    sways_odds: ClassVar[bool] = False
    region: str

    def run(self, play: Play) -> None:
        state, left = play.state, forces.defenders(play.state, self.region)
        alone = behaviour.kinds(state).issuperset(unit.kind for unit in left)
        if alone and forces.attackers(state, self.region):
            destroy(play, self.region, left, ", with nothing left to defend them")
