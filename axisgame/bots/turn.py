"""Playing in one style: a legal action at a time, from a plan for the phase."""

from collections.abc import Iterator
from random import Random

from axisgame.bots import attacks, estimate, land_moves, landings, sea_moves, shopping, ventures
from axisgame.bots.answers import answer
from axisgame.bots.assessment import Assessment
from axisgame.bots.forces import Memory
from axisgame.bots.levels import Style
from axisgame.bots.sites import sites_for
from axisgame.core.agenda import Action, Decision
from axisgame.engine import minors, placement, production, purchase, rule_orders, side_games
from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields, follow_up, landing_plan
from axisgame.engine.view import SeatView
from axisgame.model import state as phases
from axisgame.model.actions import Buy, Fight, Pick, Place, Switch
from axisgame.model.decisions import Orders
from axisgame.model.state import State
from axisgame.model.units import Status

_SHARED = (phases.NONCOMBAT_MOVE, phases.PLACEMENT)  # by a power and its minors
_REPLANS = 6  # after a rule has forbidden part of an attack


class Turn:
    """It makes no attack on the regions `spared`."""

    def __init__(
        self, style: Style, memory: Memory, seed: int, spared: tuple[str, ...] = ()
    ) -> None:
        self._style, self._memory, self._seed, self._spared = style, memory, seed, spared
        self._phase: object = None
        self._plan: Iterator[Action] = iter(())
        self._seen: SeatView
        self._state: State
        self._minor = ""  # for which it is planning, if not for the power whose turn it is
        self._draw: Random
        self.targets: list[str] = []  # of its last plan of attack, the greatest stake first

    def choose(self, seen: SeatView, asked: Decision) -> Action:
        # A side game has a computer of its own, and is no part of these plans.
        if (state := seen.state).side_games:
            state = state.copy()
            state.side_games = {}
        if self._minor not in state.board.playing(state.power):
            self._minor = ""
        self._seen, self._state = seen, minors.seen_as(state, self._minor or state.power)
        if not isinstance(asked, Orders):
            self._state = state
            action = answer(state, asked, self._look)
            return action if action == asked.default or seen.allows(action) else asked.default
        if name := side_games.due(seen.state):
            return side_games.hosts(seen.state)[name].advice(seen.state)
        if self._phase != (now := (state.round, state.power, state.phase)):
            self._phase, self._plan = now, self._for_each_power(state)
            self._draw = Random(f"{self._seed} {now}")
        return next(self._plan, asked.default)

    def _for_each_power(self, state: State) -> Iterator[Action]:
        """A minor power is planned for as if the turn were its own. It attacks second."""
        phase, others = state.phase, state.board.playing(state.power)[1:]
        powers = [state.power, *others * (phase in _SHARED)]
        for power in [state.attacker] if state.standing_by else powers:
            self._plan_for(power)
            yield from _PLANS[phase](self)
        if phase == phases.COMBAT and others:
            yield from self._legal(iter([Switch()]))

    def _plan_for(self, power: str) -> None:
        state = self._seen.state
        self._minor = power * (power != state.power)
        if state.board.minors:
            state = state.copy()
            state.side_games = {}
            self._state = minors.seen_as(state, power)

    def _look(self) -> Assessment:
        return Assessment(self._state, self._style, self._memory)

    def _legal(self, actions: Iterator[Action]) -> Iterator[Action]:
        """Each is judged only when its turn comes, after those before it are made."""
        return (action for action in actions if self._seen.allows(action))

    def _rule_orders(self) -> Iterator[Action]:
        done: set[object] = set()
        while rule_orders.rule_orders(self._state) and (
            rule_order := ventures.best_rule_order(self._look(), self._draw, done)
        ):
            yield from self._legal(iter([rule_order]))

    def _research(self) -> Iterator[Action]:
        yield from self._rule_orders()
        yield from self._legal(ventures.experiments(self._state, self._look, self._draw))

    def _purchase(self) -> Iterator[Action]:
        yield from self._rule_orders()
        if not purchase.treasury_fault(self._state):
            yield from self._legal(ventures.repairs(view := self._look()))
            view = view if view.state is self._state else self._look()
            if picks := shopping.purchases(view, self._draw):
                yield from self._legal(iter([Buy(picks)]))

    def _combat_move(self) -> Iterator[Action]:
        view = self._look()
        aircraft = {squad: squad.count for squad in view.squads if squad.profile.air}
        for order in self._legal(ventures.sorties(view, aircraft, self._draw, armed=True)):
            yield order
            view = self._look()
        yield from self._legal(attacks.escapes(view))
        yield from self._attacks(view if view.state is self._state else self._look())

    def _attacks(self, view: Assessment, second: bool = False) -> Iterator[Action]:
        barred: set[object] = set(self._spared)
        for _ in range(_REPLANS):
            fresh = set(follow_up.spearheads(view.state))
            squads = [
                squad
                for squad in view.squads
                if (
                    squad.origin in fresh
                    and squad.moves < squad.profile.move
                    and squad.profile.land
                    if second
                    else squad.moves == squad.profile.move
                )
            ]
            planner = attacks.Planner(view, squads, barred)
            chosen = planner.plan()
            self.targets = [a.target for a in sorted(chosen, key=lambda a: -a.stake)]
            for order in (order for attack in chosen for order in attacks.orders(view, attack)):
                if not self._seen.allows(order):
                    barred.update((order.route[0], order.route[-1], p.kind) for p in order.picks)
                    view = self._look()
                    break
                yield order
            else:
                break
        if not second:
            yield from self._legal(ventures.drops(view, planner.spare, {a.target for a in chosen}))
            idle = {squad: count for squad, count in planner.spare.items() if squad.profile.air}
            yield from self._legal(ventures.sorties(view, idle, self._draw, armed=False))
            if not chosen:
                yield from self._legal(ventures.waiting_game(view))

    def _combat(self) -> Iterator[Action]:
        yield from self._rule_orders()
        yield from self._legal(ventures.rocket(self._state))
        yield from self._battles()
        if battles.optional(self._state):
            yield from self._legal(ventures.optional_battles(self._look()))

    def _battles(self) -> Iterator[Action]:
        while ready := battles.ready(self._state):
            yield Fight(ready[0].region)

    def _noncombat_move(self) -> Iterator[Action]:
        if follow_up.spearheads(self._state):
            yield from self._attacks(self._look(), second=True)
        yield from self._battles()
        army = land_moves.Deployment(view := self._look())
        army.hold_the_line()
        army.mop_up()
        seaways = sea_moves.Seaways(view)
        navy = sea_moves.Shipping(seaways, army)
        for bought in view.state.purchases:
            if (profile := view.profile(view.power, bought.kind)).sea and not profile.deck:
                for zone in sites_for(view, seaways, bought.kind)[:1]:
                    navy.expect(zone, {profile: 1})
        yield from self._legal(navy.transports())
        yield from self._legal(navy.warships())
        stranded = any(squad.origin not in view.front for squad, left in army.free.items() if left)
        army.advance(land_moves.ports(view, seaways.quays) if stranded else {})
        yield from self._legal(army.orders())
        yield from self._legal(landings.flights(army))
        if any(
            region in view.geography.sea or Status.FLOWN not in unit.status
            for region, unit in airfields.airborne(self._state)
        ):
            if airfields.stranded(self._state):
                yield from self._legal(iter(landing_plan.landings(self._state)))

    def _placement(self) -> Iterator[Action]:
        pool = placement.waiting(self._state)
        if self._minor:
            yield from self._recruits()
            return
        kinds = self._state.rules.kinds
        # Ships go first, so that aircraft can be put on them; then the dearest, nearest the front.
        seaways = sea_moves.Seaways(view := self._look())
        for kind in sorted(
            pool, key=lambda k: (not production.needs_complex(self._state, k), -kinds[k].cost)
        ):
            left = pool[kind]
            for site in sites_for(view, seaways, kind):
                if left and (order := self._most_of(kind, left, site)):
                    left -= order.picks[0].count
                    yield order
            while left and (sites := placement.sites(self._state, kind)):
                left -= 1
                yield Place((Pick(1, kind),), sites[0])
        yield from self._rule_orders()

    def _recruits(self) -> Iterator[Action]:
        """A minor power has no complex, so all go where they stand best against the enemy."""
        for kind, count in placement.waiting(self._state).items():
            view = self._look()
            coming = {view.profile(view.power, kind): float(count)}
            ranks = {
                site: view.height(site)
                + 4 * view.peril(site, estimate.joined(view.friends.get(site, {}), coming))
                for site in placement.sites(self._state, kind)
            }
            for site in sorted(ranks, key=ranks.__getitem__):
                if count and (order := self._most_of(kind, count, site)):
                    count -= order.picks[0].count
                    yield order

    def _most_of(self, kind: str, count: int, site: str) -> Place | None:
        if self._seen.allows(order := Place((Pick(count, kind, self._minor),), site)):
            return order
        best, low, most = None, 1, count - 1
        while low <= most:
            middle = min((low + most) // 2, low + 2)
            if self._seen.allows(order := Place((Pick(middle, kind, self._minor),), site)):
                best, low = order, middle + 1
            else:
                most = middle - 1
        return best


_PLANS = {
    phases.RESEARCH: Turn._research,
    phases.PURCHASE: Turn._purchase,
    phases.COMBAT_MOVE: Turn._combat_move,
    phases.COMBAT: Turn._combat,
    phases.NONCOMBAT_MOVE: Turn._noncombat_move,
    phases.PLACEMENT: Turn._placement,
}
