"""Where units are wanted, beyond this turn's battles.

Troops have an influence on the land around them, which fades with each step. A territory is
expected to go to the two sides in proportion to their influence on it. So troops are worth most
where rich land is in the balance, and little where the matter is settled. Ships and aircraft are
worth more the nearer they are to such places.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from axisgame.bots.geography import FAR, Figures
from axisgame.bots.profiles import TROOP, UnitProfile
from axisgame.bots.threats import Threats

_HOME, _STRAY = 0.9, 0.4  # the influence of a territory's owner, and of either side, with no troops
_FOOTHOLD = 6  # in value: an enemy who has no more of a land mass has no front on it
_LONGEST_MARCH = 10
_FLIGHT = 0.72  # what is left of an aircraft's worth, for each space from the fighting
_GUARD = 0.3  # what each defender takes from the worth of a beach
_GOAL = 10  # a territory's share of a victory counts as income over so many turns


class Influence:
    def __init__(self, view: Threats) -> None:
        self.view, geography, weights = view, view.geography, view.weights
        self.land, index, size = geography.land, geography.index, len(geography.land)
        self.steps = geography.by_land(view.closed)
        self.spread = self._fading(("land", view.closed), self.steps, weights.reach)
        ours, theirs, worth, landed = ([0.0] * size for _ in range(4))
        for name, stack in view.stacks.items():
            if (at := index[name]) < size:
                for side, weight in stack.weight.items():
                    (ours if side == view.side else theirs)[at] += weight
        output = dict.fromkeys(view.incomes, 0)
        for name, owner in view.plants.items():
            output[owner] += view.values.get(name, 0)
        for name, owner in view.plants.items():
            units = view.incomes[owner] * view.values.get(name, 0) / max(1, output[owner]) / TROOP
            (ours if owner in view.allies else theirs)[index[name]] += weights.production * units
            worth[index[name]] += 1
        for name in view.state.board.capitals:
            worth[index[name]] += weights.capital_pull
        for name, loads in view.landings.items():
            landed[index[name]] = weights.landings * sum([load[3] for load in loads])
        stakes = view.stakes
        held, lost, self.values = [0.0] * size, [0.0] * size, [0.0] * size
        for name, value in view.values.items():
            self.values[at := index[name]] = value
            worth[at] += value + weights.victory * stakes.get(name, 0) / _GOAL
            (held if name in view.held else lost)[at] = name in stakes
        self.held, self.lost = np.array(held, dtype=float), np.array(lost, dtype=float)
        homes = [index[name] for name, owner in view.plants.items() if owner in view.allies]
        joined = (self.steps[homes] < FAR).any(axis=0) | (self.held > 0)
        self.worth = weights.influence * np.array(worth) * np.where(joined, 1, weights.remote)
        self.ours: Figures = np.array(ours) @ self.spread + _STRAY + _HOME * self.held
        enemy = np.array(theirs) @ self.spread + landed + _STRAY + _HOME * self.lost
        self.theirs: Figures = enemy**weights.sharpness

    def _fading(
        self, key: object, steps: NDArray[np.uint8], rate: float, least: int = 0
    ) -> Figures:
        known = self.view.memory.fading
        if (found := known.get(key)) is None:
            if len(known) > 16:
                known.clear()
            found = known[key] = np.where(steps < FAR, rate ** np.maximum(least, steps), 0)
        return found

    def shares(self, ours: Figures) -> Figures:
        strength: Figures = np.maximum(ours, 0) ** self.view.weights.sharpness
        return strength / (strength + self.theirs)

    def slopes(self, ours: Figures, shares: Figures) -> Figures:
        """What one more soldier in each territory would add."""
        change = self.worth * self.view.weights.sharpness * shares * (1 - shares) / ours
        found: Figures = self.spread @ change
        return found

    @cached_property
    def _marches(self) -> Figures:
        view = self.view
        wanted = [view.geography.index[c] for c in view.state.board.capitals if c not in view.held]
        steps = self.steps[:, wanted].min(axis=1, initial=_LONGEST_MARCH)
        found: Figures = view.weights.march * (_LONGEST_MARCH - steps)
        return found

    @cached_property
    def _ashore(self) -> Figures:
        """What each of a few more soldiers would be worth in each territory."""
        more = self.ours + 1
        return self.slopes(more, self.shares(more)) + self._marches

    @cached_property
    def ashore(self) -> list[float]:
        return [*self._ashore.tolist(), *[0.0] * len(self.view.geography.waters)]

    @cached_property
    def balance(self) -> list[float]:
        """By territory, from -1 where the enemy has all the influence to 1 where we have."""
        found: list[float] = (2 * self.shares(self.ours) - 1).tolist()
        return found

    @cached_property
    def overseas(self) -> NDArray[np.bool_]:
        """The territories from which troops can reach the war only by sea."""
        lost = self.lost * self.values
        found: NDArray[np.bool_] = ((self.steps < FAR) @ lost <= _FOOTHOLD) & (self._marches == 0)
        return found

    def is_overseas(self, territory: str) -> bool:
        return bool(self.overseas[self.view.geography.index[territory]])

    def distance(self, territory: str) -> int:
        """Steps by land to the enemy."""
        return int(self.steps[self.view.geography.index[territory]][self.lost > 0].min(initial=FAR))

    @cached_property
    def _sailing(self) -> Figures:
        view = self.view
        return self._fading(view.canals, view.geography.by_sea(view.canals), view.weights.sail)

    @cached_property
    def beaches(self) -> Figures:
        """For each zone, the worth of a soldier on its best shore."""
        view, size = self.view, len(self.land)
        worth = self._ashore * (self.lost + self.held * ~self.overseas)
        for name, force in view.foes.items():
            if (at := view.geography.index[name]) < size:
                worth[at] /= 1 + _GUARD * sum(force.values()) * (
                    name not in view.state.board.capitals
                )
        found: Figures = (view.geography.shores * worth).max(axis=1, initial=0)
        return found

    def best_beach(self, zone: str) -> str:
        """The zone for which troops aboard there would make."""
        at = self.view.geography.index[zone] - len(self.land)
        return self.view.geography.waters[int((self._sailing[at] * self.beaches).argmax())]

    @cached_property
    def _afloat(self) -> Figures:
        found: Figures = self.view.weights.aboard * (self._sailing * self.beaches).max(
            axis=1, initial=0
        )
        return found

    @cached_property
    def troops(self) -> list[float]:
        """By region, what a soldier is worth there beside his influence."""
        view = self.view
        ports = (view.geography.shores * self._afloat[:, None]).max(axis=0, initial=0)
        waiting = view.weights.embark * (self.spread * ports).max(axis=1)
        ashore = self._marches + np.maximum(0, waiting - self._ashore) * self.overseas
        return [*ashore.tolist(), *self._afloat.tolist()]

    @cached_property
    def berths(self) -> list[float]:
        """By region, what room for a soldier is worth there: most where the next one waits."""
        view, index = self.view, self.view.geography.index
        plants = [index[name] for name, owner in view.plants.items() if owner == view.power]
        depots = [at for at in plants if self.overseas[at]]
        # Troops walk to the best port of the land where they are built.
        ports = self.steps[depots].min(axis=0, initial=FAR) <= 1
        ports[depots or plants] = True
        loads = (view.geography.shores & ports).any(axis=1) * self._afloat
        worth = view.weights.berth * (self._sailing * loads).max(axis=1, initial=0)
        return [*[0.0] * len(self.land), *worth.tolist()]

    @cached_property
    def escorts(self) -> list[float]:
        """By region, the part of its price that a warship gains by being there."""
        worth = np.array(self.berths)
        worth[len(self.land) :] += self.view.weights.berth * self._afloat
        found: list[float] = (self.view.weights.escort * worth / max(1e-9, worth.max())).tolist()
        return found

    @cached_property
    def aircraft(self) -> list[float]:
        """The same, for an aircraft."""
        view, shares = self.view, self.shares(self.ours)
        fights = np.zeros(len(view.geography.index))
        own = np.zeros(len(self.land))
        for name, force in view.friends.items():
            if name not in view.geography.sea:
                weight = sum([u.weight * n for u, n in force.items() if u.owner == view.power])
                own[view.geography.index[name]] = weight
        near = view.weights.with_allies + own @ self.spread / self.ours
        fights[: len(self.land)] = self.worth * shares * (1 - shares) * (0.3 + self.lost) * near
        for zone, fleet in view.foes.items():
            if zone in view.geography.sea:
                ships = sum([ship.cost * count for ship, count in fleet.items() if ship.hold])
                fights[view.geography.index[zone]] = view.weights.hunt * ships
        worth = self._fading("air", view.geography.by_air, _FLIGHT, least=2) @ fights
        found: list[float] = (view.weights.air * worth / max(1e-9, worth.max())).tolist()
        return found

    def position(self, unit: UnitProfile, at: int) -> float:
        """What it is worth for a unit to be in a region, beside its influence."""
        if unit.land:
            return self.troops[at] * unit.weight
        if unit.hold:
            return self.berths[at] * unit.hold
        return (self.aircraft if unit.air else self.escorts)[at] * unit.cost
