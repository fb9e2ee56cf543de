"""A position as the computer sees it: the forces, the fronts and the threats."""

from functools import cached_property

from axisgame.bots import reckoning
from axisgame.bots.atlas import FAR
from axisgame.bots.forces import Memory
from axisgame.bots.fronts import Fronts
from axisgame.bots.levels import Style
from axisgame.bots.reckoning import Force, Line, Sort
from axisgame.model.state import State


def _takes_land(force: Force) -> bool:
    return any(sort.takes_land for sort in force)


class Outlook(Fronts):
    def __init__(self, state: State, style: Style, memory: Memory) -> None:
        super().__init__(state, style, memory)
        self._threats: dict[str, list[Force]] = {}

    @cached_property
    def _raiders(self) -> list[tuple[str, Sort, float]]:
        """The enemy's ships and aircraft."""
        return [(r, s, n) for r, force in self.foes.items() for s, n in force.items() if not s.land]

    @cached_property
    def _range(self) -> int:
        return max([sort.move for _, sort, _ in self._raiders], default=0)

    @cached_property
    def _aircraft(self) -> list[tuple[str, Sort, float]]:
        return [raider for raider in self._raiders if raider[1].air]

    def threats(self, region: str) -> list[Force]:
        """What each enemy could bring against a region on its turn, the strongest first."""
        if (found := self._threats.get(region)) is None:
            forces = self._at_sea(region) if region in self.atlas.sea else self._on_land(region)
            found = self._threats[region] = sorted(
                forces.values(), key=reckoning.price, reverse=True
            )
        return found

    def _at_sea(self, zone: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        by_sea, by_air = (
            self.atlas.voyages(zone, self._range),
            self.state.board.distances(zone, self._range),
        )
        for place, sort, count in self._raiders:
            steps = by_sea.get(place, FAR) if sort.sea else by_air.get(place, FAR) + 1
            if steps <= sort.move and place != zone and (sort.attack or sort.sea):
                force = found.setdefault(sort.owner, {})
                force[sort] = force.get(sort, 0) + count
        return {owner: force for owner, force in found.items() if any([s.attack for s in force])}

    def _on_land(self, territory: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        coasts, foes, seen = self.atlas.coasts, self.foes, {territory}
        places = [(near, 1) for near in coasts[territory]]
        for place, steps in places:
            if place in seen:
                continue
            seen.add(place)
            for sort, count in foes[place].items() if place in foes else ():
                if sort.land and sort.move >= steps and sort.owner in self.state.cash:
                    force = found.setdefault(sort.owner, {})
                    force[sort] = force.get(sort, 0) + count
            if steps == 1 and place not in self.friends and place in self.state.owners:
                places += [(beyond, 2) for beyond in coasts[place] if beyond in foes]
        shores = [self.atlas.voyages(zone, self._range) for zone in self.atlas.zones[territory]]
        by_air = self.state.board.distances(territory, self._range)
        for place, sort, count in self._raiders if shores else ():
            if sort.hold and min([near.get(place, FAR) for near in shores]) <= sort.move:
                if troops := self._passengers(place, sort, count):
                    found[sort.owner] = reckoning.joined(found.get(sort.owner, {}), troops)
        for place, sort, count in self._aircraft:
            if 0 < by_air.get(place, FAR) < sort.move:
                force = found.setdefault(sort.owner, {})
                force[sort] = force.get(sort, 0) + count
        return found

    def _passengers(self, zone: str, ship: Sort, ships: float) -> Force:
        """What an enemy's transports have aboard, or could pick up beside them."""
        found = {s: n for s, n in self.stacks[zone].cargo.items() if s.owner == ship.owner}
        room = ships * ship.hold - sum([sort.bulk * count for sort, count in found.items()])
        for coast in self.atlas.coasts[zone]:
            for sort, count in self.foes[coast].items() if coast in self.foes else ():
                if (
                    sort.bulk
                    and sort.owner == ship.owner
                    and (taken := min(count, room // sort.bulk)) > 0
                ):
                    found[sort] = found.get(sort, 0) + taken
                    room -= taken * sort.bulk
        return {sort: count for sort, count in found.items() if sort.fights}

    def assault_on(self, region: str) -> Force:
        """The strongest enemy, with a share of the others, who attack before or after it."""
        if not (threats := self.threats(region)):
            return {}
        force = threats[0]
        for other in threats[1:]:
            force = reckoning.joined(
                force, other, self.style.second_enemy * (1 if _takes_land(other) else 0.4)
            )
        return force

    def peril(self, region: str, garrison: Force) -> float:
        """The chance that the enemy could beat this garrison."""
        if not _takes_land(force := self.assault_on(region)):
            return 0.0
        return reckoning.chance(Line(force, True, flak=self.flak(region)), Line(garrison, False))

    def exposure(self, region: str, garrison: Force, prize: float = 0.0) -> float:
        """What the enemy would gain in IPCs by attacking this garrison; 0 if it would not."""
        if not (force := self.assault_on(region)):
            return 0.0
        if not (region in self.atlas.sea or _takes_land(force)):
            if not any(count and sort.air for sort, count in garrison.items()):
                return 0.0
            prize = 0
        outcome = reckoning.battle(force, garrison, self.flak(region))
        if outcome.wins < 0.35:
            return 0.0
        return max(
            0,
            outcome.defender_loss + outcome.wins * prize - outcome.attacker_loss / self.thrift**0.5,
        )
