"""What things are worth to the computer. The figures come from trial games."""

from functools import cache, cached_property

from axisgame.side_games.race.pieces import (
    ANY,
    BOMBERS,
    BOMBS,
    BUILDINGS,
    ENGINEERS,
    FIGHTERS,
    FUELS,
    LABORERS,
    MONEY,
    PIECES,
    PLUTONIUM,
    SCIENTISTS,
    URANIUM,
    WORKERS,
    YELLOWCAKE,
    Goods,
)
from axisgame.side_games.race.state import Part, Programme, Race

_PLAIN = {
    MONEY: 0.35,
    YELLOWCAKE: 0.6,
    URANIUM: 3.3,
    PLUTONIUM: 3.0,
    FIGHTERS: 0.2,
    BOMBERS: 0.4,
    LABORERS: 0.35,
    ENGINEERS: 1.4,
    SCIENTISTS: 1.6,
}
_WAGES = {ANY: 0.25, LABORERS: 0.25, ENGINEERS: 0.4, SCIENTISTS: 0.45}
_USES = 8  # of a building that is bought at the start


def _plain(lot: Goods) -> float:
    return sum(_PLAIN[good] * count for good, count in lot.items())


@cache
def yield_of(building: str) -> float:
    """What one use of it gains."""
    site = BUILDINGS[building]
    wages = sum(_WAGES[kind] * count for kind, count in site.crew.items())
    return max(map(_plain, site.gives)) - _plain(site.pays) - wages


def product(building: str) -> str:
    return next(iter(BUILDINGS[building].gives[0]))


def road(own: Programme) -> str:
    """The fuel that a programme is best placed to use."""

    def promise(fuel: str) -> float:
        plant = sum(yield_of(name) for name in own.buildings if product(name) == fuel)
        cards = [BOMBS[name] for name in own.hand if BOMBS[name].fuel == fuel]
        sunk = 4 * own.tested + 2 * any(BOMBS[name].tested for name in own.built)
        return own.stock[fuel] + 1.3 * plant + 2 * bool(cards) + sunk * (fuel == PLUTONIUM)

    return max(FUELS, key=promise)


class Prices:
    """For the seat that is to decide."""

    def __init__(self, race: Race) -> None:
        self.race, self.own = race, race.programmes[race.decider]
        own = self.own
        self.road, self.lacking = road(own), max(1, race.target - own.score)
        lead = max(p.score + 3 * max(p.stock[f] for f in FUELS) for p in race.programmes.values())
        self.time = max(0.1, 1 - lead / race.target)  # the share of the race still to run
        loads = (len(own.built) - len(own.loaded) + 1) * (Part.LOAD in race.parts)
        # Each good's worth by steps: so much each, up to so many.
        self._steps: dict[str, tuple[tuple[float, int], ...]] = {
            MONEY: ((0.42, 7), (0.25, 9), (0.1, 99)),
            YELLOWCAKE: ((0.7, 8), (0.35, 4), (0.1, 99)),
            FIGHTERS: ((0.45, 3), (0.15, 7)),
            BOMBERS: ((1.8, loads), (0.45, 2), (0.05, 10)),
            LABORERS: ((0.5, 2), (0.2, 9)),
            ENGINEERS: ((0.7, 1), (0.4, 9)),
            SCIENTISTS: ((0.7, 1), (0.4, 9)),
            **{fuel: self._fuel(fuel) for fuel in FUELS},
        }
        self._worth: dict[tuple[str, int], float] = {}

    def _fuel(self, fuel: str) -> tuple[tuple[float, int], ...]:
        need = sum(BOMBS[name].amount for name in self.own.hand if BOMBS[name].fuel == fuel)
        focus = 1.0 if fuel == self.road else 0.55
        return (3.2 * focus, min(need, 8)), (2.3 * focus * focus, max(0, 8 - need))

    def worth(self, good: str, count: int) -> float:
        if (total := self._worth.get((good, count))) is None:
            total, left = 0.0, count
            for each, most in self._steps[good]:
                total, left = total + each * min(left, most), max(0, left - most)
            self._worth[good, count] = total
        return total

    def recruit(self, kind: str, had: int) -> float:
        """One more on the staff, beside its being ready now."""
        if had >= PIECES.most_workers or kind == LABORERS:
            return 0
        return (
            (0.8 + self.time * 3.5)
            * (1.5, 1.15, 0.85, 0.6)[had]
            * (1.1 if kind == SCIENTISTS else 1)
        )

    def building(self, name: str) -> float:
        own, made = self.own, product(name)
        alike = sum(product(other) == made for other in own.buildings)
        value = yield_of(name) * _USES * self.time * 0.62**alike
        if made in FUELS:
            value *= 1.3 if made == self.road else 0.4 if self._has_plant else 1
        elif made in WORKERS[1:]:
            value *= 0.2 + (8 - min(8, own.staff[ENGINEERS] + own.staff[SCIENTISTS])) / 8
        busy = sum(sum(BUILDINGS[other].crew.values()) for other in own.buildings)
        return value * max(0.2, 1 - busy / 16)

    @cached_property
    def _has_plant(self) -> bool:
        return any(product(name) in FUELS for name in self.own.buildings)

    def card(self, name: str) -> float:
        """A design: points for the fuel, on the road taken, and no larger than is needed."""
        card, own = BOMBS[name], self.own
        points = min(card.worth(True) + PIECES.load_points, self.lacking + 3)
        rate = points / (card.amount + 0.25 * sum(card.crew.values()))
        if (
            card.tested
            and not own.tested
            and not any(BOMBS[n].tested for n in own.hand + own.built)
        ):
            rate = 6 - card.amount / 2  # the first is only for the test
        return rate * (1 if card.fuel == self.road else 0.5)

    @cached_property
    def designs(self) -> float:
        cards = [BOMBS[name] for name in self.own.hand if BOMBS[name].fuel == self.road]
        if sum(card.worth(True) + PIECES.load_points for card in cards) >= self.lacking + 10:
            return 0
        return (1.5 if cards else 4 + 1.2 * self.own.stock[self.road]) * (
            Part.BUILD in self.race.parts
        )

    def test(self, name: str, built: tuple[str, ...]) -> float:
        """What setting off this one of these bombs gains, now and later."""
        now = self.race.counters[0] - BOMBS[name].points
        now -= PIECES.load_points * (name in self.own.loaded)
        now += sum(BOMBS[n].worth(True) - BOMBS[n].points for n in built if n != name)
        to_come = max(0, self.lacking - now - 10)
        return now + to_come * (0.38 if self.road == PLUTONIUM else 0.05)
