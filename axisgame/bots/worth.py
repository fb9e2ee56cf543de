"""What each territory is worth to the computer."""

from functools import cached_property

from axisgame.bots.goals import Goal, goals, stakes
from axisgame.bots.memory import Memory
from axisgame.bots.reach import Reach
from axisgame.engine import control
from axisgame.engine.terms import Adjust
from axisgame.model.state import State

CAPITAL = 170.0  # IPCs. It is not fitted, since short games would teach too little care.


class Worth(Reach):
    def __init__(self, state: State, memory: Memory) -> None:
        super().__init__(state, memory)
        self._bonuses: dict[str, int] = {}

    @cached_property
    def values(self) -> dict[str, int]:
        regions, changed = self.state.board.regions, control.revalued(self.state)
        return {name: regions[name].value for name in self.state.owners} | changed

    @cached_property
    def incomes(self) -> dict[str, int]:
        found, values = dict.fromkeys(self.state.board.owners, 0), self.values
        for name, owner in self.state.owners.items():
            found[owner] += values[name]
        return found

    @cached_property
    def thrift(self) -> float:
        """An IPC of ours against one of theirs: the richer side can afford to trade."""
        ours = sum([self.incomes[power] for power in self.allies])
        theirs = sum(self.incomes.values()) - ours
        return max(0.3, min(1.0, self.weights.thrift * theirs / max(1, ours)))

    @cached_property
    def own_losses(self) -> float:
        """What an IPC that we lose in a battle counts for."""
        return self.thrift * self.weights.own_losses

    @cached_property
    def goals(self) -> list[Goal]:
        return list(goals(self.state, self.values, self.memory.gains))

    @cached_property
    def stakes(self) -> dict[str, float]:
        return stakes(self.state, self.goals, self.weights)

    def income_from(self, territory: str) -> int:
        """Its value, with what it does to the sides' bonuses if the level looks so far."""
        state, value = self.state, self.values.get(territory, 0)
        if not (self.level.thorough and state.rules.on(Adjust.BONUS) and territory in state.owners):
            return value
        if territory not in self._bonuses:
            ours, tried = territory in self.held, state.copy()
            enemy = next((p for p in state.board.turns if p not in self.allies), self.power)
            tried.owners[territory] = enemy if ours else self.power
            self._bonuses[territory] = abs(self._lead_in_bonuses(tried) - self._bonus_lead)
        # A bonus counts for one side, where land counts for one and against the other.
        return value + self._bonuses[territory] // 2

    def _lead_in_bonuses(self, state: State) -> int:
        sums = ((p, sum(control.bonuses(state, p).values())) for p in state.board.turns)
        return sum([each if power in self.allies else -each for power, each in sums])

    @cached_property
    def _bonus_lead(self) -> int:
        return self._lead_in_bonuses(self.state)

    def worth(self, territory: str) -> float:
        """What holding it is worth in IPCs."""
        value, weights = self.income_from(territory), self.weights
        worth = 0.3 + weights.land * value + (3 + value) * (territory in self.plants)
        worth *= self.memory.likings[territory]
        if territory in self.state.board.capitals:
            worth += CAPITAL
        return worth + weights.victory * self.stakes.get(territory, 0)
