"""The computer as a player: a legal action at a time, from a plan for the phase."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from random import Random

from axisgame.bots import missions, moves, reasons, research, shopping
from axisgame.bots.answers import answer
from axisgame.bots.assessment import Assessment
from axisgame.bots.jobs import first_plan
from axisgame.bots.joint_attacks import waiting_orders
from axisgame.bots.levels import Level, poorer_side
from axisgame.bots.memory import Memory
from axisgame.bots.plan import Plan
from axisgame.bots.repairs import repairs
from axisgame.bots.rule_orders import worth_giving
from axisgame.bots.search import Search
from axisgame.bots.sites import sites_for
from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.refusal import Refusal
from axisgame.engine import minors, placement, purchase, rule_orders, side_games
from axisgame.engine.apply import apply
from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields, follow_up, landing_plan
from axisgame.engine.turn import PHASES
from axisgame.engine.view import SeatView
from axisgame.model import state as phases
from axisgame.model.actions import Buy, Fight, Move, Pick, Place, Switch
from axisgame.model.decisions import Orders
from axisgame.model.state import State
from axisgame.model.units import Status

_SHARED = (phases.NONCOMBAT_MOVE, phases.PLACEMENT)  # by a power and its minors
_REPLANS = 6  # after the engine has refused part of an attack


def _without_side_games(state: State) -> State:
    """A side game has a computer of its own, and is no part of these plans."""
    if state.side_games:
        state = state.copy()
        state.side_games = {}
    return state


class Computer:
    """It may lead several powers. Its plan is no part of the game: a new one plans afresh."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.level, self._seed, self._memories = level, seed, dict[bool, Memory]()
        self._phase: object = None
        self._orders: Iterator[Action] = iter(())
        self._seen: SeatView
        self._state: State
        self._view: Assessment | None = None
        self._minor = ""  # for which it is planning, if not for the power whose turn it is
        self._draw: Random
        self.plan: Plan | None = None  # its latest
        self._aims: list[str] = []  # of its latest purchase

    def choose(self, seen: SeatView, asked: Decision) -> Action:
        """A legal answer to what the game is waiting for."""
        state = _without_side_games(seen.state)
        if self._minor not in state.board.playing(state.power):
            self._minor = ""
        self._seen, self._state = seen, minors.seen_as(state, self._minor or state.power)
        if not isinstance(asked, Orders):
            self._state = state
            action = answer(state, asked, self._look, self.plan)
            return action if action == asked.default or seen.allows(action) else asked.default
        if name := side_games.due(seen.state):
            return side_games.hosts(seen.state)[name].advice(seen.state)
        if self._phase != (now := (state.round, state.power, state.phase)):
            self._phase, self._orders = now, self._for_each_power(state)
            self._draw = Random(f"{self._seed} {now}")
        return next(self._orders, asked.default)

    def why(self, phase: str) -> str:
        """The reasons for its orders in the phase that it has just played."""
        aims = reasons.aims(self.plan, phase) if self.plan else self._aims
        return f"To {', and to '.join(aims)}." if aims else ""

    def _for_each_power(self, state: State) -> Iterator[Action]:
        """A minor power is planned for as if the turn were its own. It attacks second."""
        phase, others = state.phase, state.board.playing(state.power)[1:]
        powers = [state.power, *others * (phase in _SHARED)]
        for power in [state.attacker] if state.standing_by else powers:
            self._plan_for(power)
            yield from _PHASES[phase](self)
        if phase == phases.COMBAT and others:
            yield from self._legal([Switch()])

    def _plan_for(self, power: str) -> None:
        state = self._seen.state
        self._minor = power * (power != state.power)
        if state.board.minors:
            self._state = minors.seen_as(_without_side_games(state), power)

    def _look(self) -> Assessment:
        if self._view is None or not self._view.follows(self._state):
            state, level = self._state, self.level
            poorer = state.side(state.power) == state.board.derived(poorer_side)
            if poorer not in self._memories:
                weights = level.poorer if poorer else level.weights
                self._memories[poorer] = Memory(level, weights, self._seed)
            self._view = Assessment(state, self._memories[poorer])
        return self._view

    def _search(self, barred: Iterable[object] = (), second: bool = False) -> Plan:
        if self.plan:
            self.plan.discard()
        self.plan = Search(first_plan(self._look(), set(barred), second), self._draw).run()
        return self.plan

    def _legal(self, actions: Iterable[Action]) -> Iterator[Action]:
        """Each is judged only when its turn comes, after those before it are made."""
        return (action for action in actions if self._seen.allows(action))

    def _has_rule_orders(self) -> bool:
        orders = rule_orders.rule_orders(self._state).values()
        return any(self._state.phase in order.phases for order in orders)

    def _rule_orders(self) -> Iterator[Action]:
        if self._has_rule_orders():
            yield from self._legal(worth_giving(self._look))

    def _research(self) -> Iterator[Action]:
        yield from self._rule_orders()
        yield from self._legal(research.experiments(self._state, self._look))

    def _purchase(self) -> Iterator[Action]:
        yield from self._rule_orders()
        if not purchase.treasury_fault(self._state):
            yield from self._legal(repairs(self._look()))
            basket = shopping.purchases(self._look(), self._draw)
            self._aims = list(basket.aims)
            if basket.picks:
                yield from self._legal([Buy(basket.picks)])

    def _combat_move(self) -> Iterator[Action]:
        if self._has_rule_orders():
            yield from self._legal(waiting_orders(self._look()))
        yield from self._legal(missions.armed_sorties(self._look()))
        yield from self._attacks()
        assert self.plan
        yield from self._legal(missions.with_idle_units(self.plan))
        yield from self._rule_orders()

    def _attacks(self, second: bool = False) -> Iterator[Action]:
        barred: set[object] = set()
        for _ in range(_REPLANS):
            plan = self._search(barred, second)
            orders = list(moves.attacks(plan))
            # A transport that has sailed must land, so its orders are all made or none.
            hanging = [j for j in plan.jobs if j.target and (j.fetch[1:] or j.parts[0][0].target)]
            if (ships := [job for job in hanging if job.fetch]) and not self._can_make(orders):
                barred.update((j.route[0], j.route[-1], u.name) for j in ships for u in j.aboard)
                continue
            for order in orders:
                if not self._seen.allows(order):
                    barred.update((order.route[0], order.route[-1], p.kind) for p in order.picks)
                    break
                yield order
            else:
                return

    def _can_make(self, orders: list[Move]) -> bool:
        state = self._seen.state
        try:
            for order in orders:
                state, _ = apply(state, order, Dice(0))
        except Refusal:
            return False
        return not PHASES[state.phase].fault(state)

    def _combat(self) -> Iterator[Action]:
        yield from self._rule_orders()
        yield from self._legal(missions.rocket(self._state))
        yield from self._battles()
        if battles.optional(self._state):
            yield from self._legal(missions.optional_battles(self._look()))

    def _battles(self) -> Iterator[Action]:
        while ready := battles.ready(self._state):
            yield Fight(ready[0].region)

    def _noncombat_move(self) -> Iterator[Action]:
        if follow_up.spearheads(self._state):
            yield from self._attacks(second=True)
        yield from self._battles()
        yield from self._rule_orders()
        yield from self._legal(moves.noncombat(plan := self._search()))
        marches = (job.route for job in plan.jobs if job.squad.profile.land and job.route[1:])
        plan.view.memory.marches[self._state.power] = {(way[0], way[-1]) for way in marches}
        if any(
            self._state.board.is_sea(region) or Status.FLOWN not in unit.status
            for region, unit in airfields.airborne(self._state)
        ):
            if airfields.stranded(self._state):
                yield from self._legal(landing_plan.landings(self._state))

    def _placement(self) -> Iterator[Action]:
        if pool := dict(placement.waiting(self._state)):
            kinds = self._state.rules.kinds
            plan = self.plan
            if not (plan and plan.places_for(self._state)):
                plan = self._search()
            jobs = [job for job in plan.jobs if job.room]
            # Ships go first, so that aircraft can be put on them.
            jobs.sort(key=lambda job: not job.squad.profile.sea)
            wanted = [(job.squad.profile.name, job.count, job.end.name) for job in jobs]
            for kind in sorted(pool.keys() - {kind for kind, _, _ in wanted}):
                wanted += [(kind, pool[kind], site) for site in sites_for(self._look(), kind)]
            for kind, count, site in wanted:
                if order := self._most_of(kind, min(count, pool[kind]), site):
                    pool[kind] -= order.picks[0].count
                    yield order
            for kind in sorted(pool, key=lambda kind: -kinds[kind].cost):
                while pool[kind] and (sites := placement.sites(self._state, kind)):
                    pool[kind] -= 1
                    yield from self._legal([Place((Pick(1, kind, self._minor),), sites[0])])
        if not self._minor:
            yield from self._rule_orders()

    def _most_of(self, kind: str, count: int, site: str) -> Place | None:
        def order(number: int) -> Place:
            return Place((Pick(number, kind, self._minor),), site)

        if count > 0 and self._seen.allows(whole := order(count)):
            return whole
        most = bisect(range(1, count), False, key=lambda n: not self._seen.allows(order(n)))
        return order(most) if most else None


_PHASES = {
    phases.RESEARCH: Computer._research,
    phases.PURCHASE: Computer._purchase,
    phases.COMBAT_MOVE: Computer._combat_move,
    phases.COMBAT: Computer._combat,
    phases.NONCOMBAT_MOVE: Computer._noncombat_move,
    phases.PLACEMENT: Computer._placement,
}
