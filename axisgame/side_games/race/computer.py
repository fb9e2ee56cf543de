"""The computer as a programme's director. It is given only what its seat may see.

It tries each space of the main board, followed by the best that its buildings and bombs can then
do, and retrieves when no such turn is worth more than having its workers back.
"""

from collections.abc import Iterator
from typing import NamedTuple

from axisgame.side_games.race import bombs, economy, sites
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import (
    BOMBERS,
    BOMBS,
    ENGINEERS,
    FIGHTERS,
    FUELS,
    MONEY,
    PIECES,
    SITES,
    SPACES,
    WORKERS,
    Effect,
    Goods,
)
from axisgame.side_games.race.prices import Prices, product, yield_of
from axisgame.side_games.race.state import Part, Race, Stage

_POINT, _WIN = 1.33, 1000


class Job(NamedTuple):
    """Something that could be done, with what it gains beside its goods."""

    order: Order
    crew: Goods
    pays: Goods
    gives: Goods
    bonus: float = 0.0
    spied: bool = False


def choose(race: Race) -> Order:
    prices = Prices(race)
    if race.draft:
        best = max(race.draft, key=prices.card)
        return Order("pick", count=race.draft.index(best) + 1)
    director = _Director(race, prices)
    if order := director.finishing_touch():
        return order
    gain, order = director.best_turn()
    if race.stage is Stage.OPEN and (not order or gain < director.rest()):
        return Order("retrieve")
    return order or Order("pass")


class _Director:
    def __init__(self, race: Race, prices: Prices) -> None:
        self.race, self.prices, self.own = race, prices, race.own
        self.busy = {shift.place for shift in race.shifts}
        self.hires = {kind: economy.room_for(race, kind, 9) for kind in WORKERS}

    def _jobs_at(self, name: str, bonus: float = 0.0, spied: bool = False) -> Iterator[Job]:
        site = SITES[name]
        for lot in site.gives:
            order = Order("work", name, good=next(iter(lot)) if site.gives[1:] else "")
            yield Job(order, site.crew, site.pays, lot, bonus, spied)

    def _buildings(self, spied: bool) -> list[Job]:
        return [
            job
            for seat, each in self.race.programmes.items()
            if (seat != self.race.seat) == spied
            for name, damage in each.buildings.items()
            if not damage and name not in self.busy
            for job in self._jobs_at(name, spied=spied)
        ]

    def _bombs(self) -> Iterator[Job]:
        own, prices = self.own, self.prices
        for name in own.hand if Part.BUILD in self.race.parts else ():
            card = BOMBS[name]
            points: float = card.worth(own.tested)
            if card.tested and not own.tested and Part.TEST in self.race.parts:
                # Whichever is the first for the test, fuel spent on it must not look wasted.
                points = (
                    card.tested
                    if any(BOMBS[n].tested for n in own.built)
                    else 8 + 1.6 * card.amount
                )
            bonus = _POINT * points + 3 + _WIN * (card.worth(own.tested) >= prices.lacking)
            yield Job(Order("build", name), card.crew, {card.fuel: card.amount}, {}, bonus)
        for name in own.built if Part.LOAD in self.race.parts else ():
            wins = prices.lacking <= PIECES.load_points
            if name not in own.loaded and (wins or name != self._to_test()):
                points = _POINT * PIECES.load_points + _WIN * wins
                yield Job(Order("load", name), {}, bombs.loading(name), {}, points)

    def _to_test(self) -> str:
        own = self.own
        if own.tested or Part.TEST not in self.race.parts:
            return ""
        gains = {n: self.prices.test(n, own.built) for n in own.built if BOMBS[n].tested}
        return max((name for name in gains if gains[name] > 0), key=gains.__getitem__, default="")

    def _spaces(self) -> Iterator[Job]:
        race, own, prices = self.race, self.own, self.prices
        bonuses = {
            Effect.NONE: 0.0,
            Effect.DESIGN: prices.designs * bool(race.deck or race.under),
            Effect.REPAIR: 2.5 * sum(yield_of(n) for n, hurt in own.buildings.items() if hurt),
            Effect.STRIKE: self._best_strike()[0],
            Effect.SPY: 0.5 * prices.time,
        }
        for name, site in SPACES.items():
            if site.effect in bonuses and (site.shared or name not in self.busy):
                if site.effect is Effect.NONE or bonuses[site.effect] > 0:
                    yield from self._jobs_at(name, bonuses[site.effect])
        for name in race.market:
            for worker in (kind for kind in WORKERS if own.stock[kind]):
                cost = {MONEY: sites.price(race, name, worker)}
                order = Order("construct", name, worker)
                yield Job(order, {worker: 1}, cost, {}, prices.building(name))
                if worker == ENGINEERS:
                    break

    def _done(self, job: Job, stock: Goods, staff: Goods) -> tuple[float, Goods, Goods] | None:
        """What a job would gain, and what it would leave; None if it cannot be done."""
        for good, count in job.pays.items():
            if stock[good] < count:
                return None
        if (crew := economy.crew_for(stock, job.crew)) is None:
            return None
        after, gain, worth = stock.copy(), job.bonus, self.prices.worth
        for good, count in (crew | job.pays).items():
            after[good] -= count
        for good, count in job.gives.items():
            if good in staff:
                count = min(count, self.hires[good] + self.own.staff[good] - staff[good])
                gain += sum(self.prices.recruit(good, staff[good] + n) for n in range(count))
                staff = staff | {good: staff[good] + count}
            after[good] += count
        for good in {*crew, *job.pays, *job.gives}:
            gain += worth(good, after[good]) - worth(good, stock[good])
        return round(gain, 6), after, staff

    def _run(
        self, jobs: list[Job], stock: Goods, staff: Goods, spies: int
    ) -> tuple[float, Order | None]:
        """What these jobs gain, the best first each time; and the first of them."""
        total, first = 0.0, None
        while jobs:
            tried = ((self._done(j, stock, staff), j) for j in jobs if spies or not j.spied)
            able = [(done, job) for done, job in tried if done and done[0] > 0]
            if not able:
                break
            (gain, stock, staff), job = max(able, key=lambda pair: pair[0][0])
            total, first, spies = total + gain, first or job.order, spies - job.spied
            jobs = [other for other in jobs if other.order.name != job.order.name]
        return total, first

    def best_turn(self) -> tuple[float, Order | None]:
        race, own = self.race, self.own
        jobs = [*self._buildings(spied=False), *self._bombs()]
        spied = self._buildings(spied=True)
        best = self._run(jobs + spied * bool(race.spies), own.stock, own.staff, race.spies)
        for job in self._spaces() if race.stage is not Stage.BUILDINGS else ():
            if done := self._done(job, own.stock, own.staff):
                more, spies = [], 0
                if job.order.verb == "construct":
                    more = list(self._jobs_at(job.order.name))
                elif SPACES[job.order.name].effect is Effect.SPY:
                    more, spies = spied, min(PIECES.most_spies, own.spies + 1)
                gain = done[0] + self._run(jobs + more, done[1], done[2], spies)[0]
                if gain > best[0]:
                    best = gain, job.order
        return best

    def rest(self) -> float:
        """What having the workers back is worth."""
        own = self.own
        out = sum(min(own.staff[kind], PIECES.most_workers) - own.stock[kind] for kind in WORKERS)
        idle = sum(yield_of(name) for name in own.buildings if name in self.busy)
        return 0.3 * out + 0.4 * idle

    def _best_strike(self) -> tuple[float, Order | None]:
        """On the fuel of the enemy who is furthest on."""
        race, stock, worth = self.race, self.own.stock, self.prices.worth
        best: tuple[float, Order | None] = 0.0, None
        for each in race.programmes.values() if stock[BOMBERS] else ():
            if each.side == self.own.side or each.stock[FIGHTERS] > stock[FIGHTERS]:
                continue
            threat = 1.0 + 2.5 * each.score / race.target
            cost = worth(BOMBERS, stock[BOMBERS]) - worth(BOMBERS, stock[BOMBERS] - 1)
            for name, damage in each.buildings.items():
                harm = (1 + yield_of(name) * (product(name) in FUELS)) * (not damage)
                gain = harm * threat / (len(race.programmes) - 1) ** 0.5 - cost
                if gain > best[0]:
                    best = gain, Order("strike", name, count=1)
        return best

    def finishing_touch(self) -> Order | None:
        """What takes no worker, and is better done before anything else."""
        hurt = [name for name, damage in self.own.buildings.items() if damage]
        if self.race.repairs and hurt:
            return Order("mend", max(hurt, key=yield_of))
        if self.race.may_strike and (order := self._best_strike()[1]):
            return order
        if self.race.stage is not Stage.OPEN and (name := self._to_test()):
            return Order("test", name)
        return None
