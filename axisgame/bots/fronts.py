"""Where the war is: how far each territory lies from what is worth taking."""

from functools import cached_property

from axisgame.bots.forces import Forces
from axisgame.bots.geography import FAR, slope

_FOCUS = 0.4  # steps that count against a goal, for each that it lies from a capital
_FOOTHOLD = 6  # in value
_OVERSEAS = 14  # the steps from a capital of land that is not joined to it
_FRONTS_KEPT = 50


class Fronts(Forces):
    @cached_property
    def front(self) -> dict[str, float]:
        """For all land that is joined to the enemy's, roughly the steps to what is worth taking."""
        if not self.footholds:
            return self.slopes
        return {name: height for name, height in self.slopes.items() if name not in self.footholds}

    @cached_property
    def footholds(self) -> dict[str, int]:
        """Our home land, if the enemy has too little of it to make it a front."""
        home = self.geography.marches(self.state.board.home(self.power), self.closed)
        lost = [name for name in home if name not in self.held and name in self.values]
        if (
            not lost
            or self.power in self.state.board.minors
            or any(name in self.state.board.capitals for name in lost)
        ):
            return {}
        return home if sum([self.values[name] for name in lost]) <= _FOOTHOLD else {}

    @cached_property
    def slopes(self) -> dict[str, float]:
        key = (self.power, frozenset(self.held), self.closed, bool(self.cities))
        if (found := self._memory.fronts.get(key)) is None:
            if len(self._memory.fronts) > _FRONTS_KEPT:
                self._memory.fronts.clear()
            found = self._memory.fronts[key] = self._front()
        return found

    def _front(self) -> dict[str, float]:
        """Enemy land draws more the nearer it is to a capital that is fought over."""
        board, closed = self.state.board, self.closed
        marches = {name: self.geography.marches(name, closed) for name in board.capitals}
        wanted = [name for name in board.capitals if name not in self.held]
        joined = [
            name
            for name in wanted
            if sum([board.regions[n].value for n in self.held if n in marches[name]]) > _FOOTHOLD
        ]
        focus = [marches[name] for name in joined or wanted]
        home = self.geography.marches(board.home(self.power), closed)
        goals = {
            name: _FOCUS
            * min([home.get(name, _OVERSEAS) + 1, *(near.get(name, _OVERSEAS) for near in focus)])
            - min(board.regions[name].value, 6) / 5
            - 1.0 * (name in board.capitals or name in self.cities)
            for name in self.state.owners
            if name not in self.held and name not in closed
        }
        return slope(goals, self.geography.roads(closed))

    @cached_property
    def _roads_to_capitals(self) -> list[dict[str, int]]:
        wanted = (name for name in self.state.board.capitals if name not in self.held)
        return [self.geography.marches(name, self.closed) for name in wanted]

    def depth(self, territory: str) -> float:
        """Steps by land to an enemy capital."""
        return min([near.get(territory, FAR) for near in self._roads_to_capitals], default=FAR)

    def height(self, territory: str) -> float:
        return self.front.get(territory, FAR)

    @cached_property
    def _from_chief_foes(self) -> dict[str, float]:
        capitals = self.state.board.capitals
        chief = {
            name: 0.0 if name in capitals else 1.0
            for name, force in self.foes.items()
            if name in capitals or (name not in self.geography.sea and sum(force.values()) > 3)
        }
        return slope(chief, self.geography.around)

    def to_the_enemy(self, region: str) -> float:
        """Roughly the spaces by air to the enemy's chief forces."""
        return self._from_chief_foes.get(region, FAR)
