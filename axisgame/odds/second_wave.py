"""An ally's attack on whatever the first has left."""

from collections.abc import Callable

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.model.units import Domain, Status
from axisgame.odds.battle_inputs import BattleInputs, inputs_at
from axisgame.odds.matchup import Matchup, staged
from axisgame.odds.result import Ending, Outcomes, Remains


class SecondWave:
    def __init__(self, inputs: BattleInputs) -> None:
        self._inputs, self._wave = inputs, inputs.plan.second_wave
        state = inputs.state
        self._at_sea = state.board.is_sea(inputs.region)
        self._battles: dict[Remains, BattleInputs | None] = {}
        aside = Domain.LAND if self._at_sea else Domain.SEA  # cargo, or ships that bombard
        fighting = [tally for tally in self._wave if state.rules.kinds[tally.kind].domain != aside]
        self.size = sum(tally.count for tally in fighting)
        self._troops = any(state.rules.kinds[t.kind].domain is Domain.LAND for t in fighting)

    def check(self, remains: Remains) -> None:
        """Refuse a wave that could not attack the defenders as they stand."""
        state = self._inputs.state
        for owner in {tally.owner for tally in self._wave}:
            if not state.allied(state.power, owner):
                raise Refusal(
                    f"The second wave must be on the side of {state.power}, unlike {owner}."
                )
        if self._wave and remains.defenders:
            try:
                self._staged(remains)
            except Refusal as refusal:
                raise Refusal(f"In the second wave: {refusal.reason}") from None

    def after(self, first: Outcomes, fight: Callable[[BattleInputs], Outcomes]) -> Outcomes:
        """Both attacks as one."""
        if not self._wave:
            return first
        found, fought = Outcomes(), dict[Remains, Outcomes]()
        found.add_losses(first)
        for ending, weight in first.endings.items():
            if not (ending.defenders and (battle := self._battle(ending.remains))):
                attackers, troops = ending.attackers + self.size, ending.troops or self._troops
                found.endings[Ending(attackers, ending.defenders, troops, ending.retreated)] += (
                    weight
                )
                continue
            if ending.remains not in fought:
                fought[ending.remains] = fight(battle)
            found.add_losses(second := fought[ending.remains], weight)
            for last, chance in second.endings.items():
                attackers = ending.attackers + last.attackers
                retreated = ending.retreated or last.retreated
                both = last._replace(attackers=attackers, retreated=retreated)
                found.endings[both] += weight * chance
        return found

    def _battle(self, remains: Remains) -> BattleInputs | None:
        if remains not in self._battles:
            try:
                self._battles[remains] = self._staged(remains)
            except Refusal:  # nothing is left there that this wave could attack
                self._battles[remains] = None
        return self._battles[remains]

    def _staged(self, remains: Remains) -> BattleInputs | None:
        inputs = self._inputs
        state = evolve(inputs.state, memory={rule: dict(kept) for rule, kept in remains.memory})
        landing = any(Status.LANDED in unit.status or unit.shore for unit in inputs.attackers())
        plan = evolve(inputs.plan, second_wave=())
        matchup = Matchup(
            self._wave, remains.defenders, self._at_sea, landing=landing, way_back=plan.retreats
        )
        stage, region = staged(state, matchup, inputs.region)
        return inputs_at(stage, region, inputs.keep_land, inputs.abandoned, plan)
