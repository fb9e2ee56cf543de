"""Where picked units can go, and by which routes: what the screen lights up."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.core.events import EventKind
from axisgame.core.refusal import Reason, Refusal, refuse_if, rule_of
from axisgame.engine import carriers, control, unloading
from axisgame.engine.capture import yields_to_entry
from axisgame.engine.combat.flak import draws_flak, guns_on_the_way, guns_over
from axisgame.engine.combat.missions import missions
from axisgame.engine.movement import (
    airfields,
    airlift,
    combat_moves,
    follow_up,
    moving_units,
    riding,
    route_checks,
    routes,
    ship_choice,
    ships,
    transports,
)
from axisgame.engine.movement.move import check_mission, move, travel
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.operations import Play
from axisgame.engine.terms import Forbid
from axisgame.model import phrases
from axisgame.model.actions import FERRY, Move, Pick, ShipNote
from axisgame.model.decisions import Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Status, Trait, Unit


def after(state: State, order: Move) -> State:
    """The position that a move would bring."""
    play = Play(state.copy(), Dice(0))
    move(play, order)
    return play.state


def fault(state: State, order: Move) -> str | None:
    try:
        after(state, order)
    except Refusal as refusal:
        return refusal.reason
    return None


class _Judge:
    """Judges many routes for the same units, working out once what those have in common."""

    def __init__(self, state: State, picks: tuple[Pick, ...], waypoints: Route) -> None:
        self.state, self.picks, self.waypoints = state, picks, waypoints
        order = Move(picks, waypoints[:1], ferry=True)
        self.groups = moving_units.candidates(state, order)
        self.who = who = routes.Travellers.of(state, order, self.groups)
        domains = {state.rules.kinds[pick.kind].domain for pick in picks}
        on_errands = domains == {Domain.AIR} and state.phase == COMBAT_MOVE
        self.missions = list(missions(state).values()) if on_errands else []
        self.dice = Dice(0)
        self.can_board = cache(self._can_board)
        self.errands = cache(self._errands)
        self.would_land = cache(self._would_land)
        origin = state.board.regions[waypoints[0]]
        if who.troops and not (origin.sea or any(map(self.can_board, origin.adjacent))):
            self.who = evolve(who, voyage=-1)

    def _can_board(self, zone: str) -> bool:
        """Whether every kind of troops picked could find room there."""
        state = self.state
        units = [Unit(0, pick.kind, state.power) for pick in self.picks]
        if not state.board.is_sea(zone):
            return False
        # Room may yet be made, or found on a ship that has left.
        if any(ship_choice.movable(state, zone)) or any(
            zone in unit.route[:-1] and state.kind(unit).holds for _, unit in state.acting_units()
        ):
            return True
        return all(
            any(
                transports.has_room(state, zone, s, u) for s in transports.ships_for(state, zone, u)
            )
            for u in units
            if state.kind(u).domain is Domain.LAND
        )

    def _would_land(self, end: str, steps: int) -> bool:
        unit = self.who.slowest
        return airfields.could_land(self.state, evolve(unit, spent=unit.spent + steps), end)

    def _errands(self, end: str) -> list[str]:
        """The missions, "" among them, that might take the units to this end by some route."""
        state, who, combat = self.state, self.who, self.state.phase == COMBAT_MOVE
        aims = [m.name for m in self.missions if not m.target_fault(state, end)]
        if who.troops or who.ships or airlift.is_drop(state, self.picks):
            return ["", *aims]
        if combat:
            # The regions pointed at must give the flight its purpose.
            meant = Move(self.picks, (*self.waypoints, end))
            return aims if combat_moves.flight_fault(state, who.slowest, meant) else ["", *aims]
        lands = end in self.deck_zones or airfields.is_airfield(state, who.slowest.owner, end)
        return [""] * (
            lands or follow_up.is_attack(state, Move(self.picks, (*self.waypoints, end)))
        )

    @cached_property
    def deck_zones(self) -> set[str]:
        """Where a free deck is or could come, once these aircraft have left theirs."""
        state, origin = self.state.copy(), self.waypoints[0]
        state.lift(origin, [unit for unit in state.at(origin) if unit.on_chosen_deck])
        return {zone for deck in airfields.free_decks(state) for zone in deck.zones}

    def legal(self, found: Iterable[Route]) -> Iterator[Move]:
        """Each thing that the units may go along these routes to do."""
        state, who = self.state, self.who
        for route in found:
            for errand in self.errands(route[-1]):
                zones = moving_units.sea_leg(state, route) if who.troops else ()
                order = Move(self.picks, route, errand, ferry=len(zones) > 1)
                # Only the way home from a blitz can have steps to fill in.
                if follow_up.is_attack(state, order) or (route[-1] == route[0] and who.troops):
                    yield from [order] * (not fault(state, order))
                elif not (zones and self._is_no_crossing(route)) and self._succeeds(order):
                    yield order

    def _is_no_crossing(self, route: Route) -> bool:
        """Most routes by sea fail for want of a ship, or of a reason to land."""
        state, end = self.state, route[-1]
        if not (state.board.is_sea(route[0]) or self.can_board(route[1])):
            return True
        if state.board.is_sea(end):
            return False
        if state.phase == COMBAT_MOVE:
            return not route_checks.is_objective(state, state.power, end)
        return bool(route_checks.noncombat_entry_fault(state, state.power, end))

    def _is_no_flight(self, order: Move) -> bool:
        """Whether the aircraft with least range could not make it, which is cheap to see."""
        state, route = self.state, order.route
        # A neutral on the route may open a way home, so only the move itself can judge that one.
        if (
            state.phase == COMBAT_MOVE
            and not any(control.is_neutral(state, region) for region in route)
            and not self.would_land(route[-1], len(route) - 1)
            and self.would_land(route[0], 0)
        ):
            return True
        meant = Move(self.picks, (*self.waypoints, route[-1]), order.mission)
        return bool(moving_units.aircraft_fault(state, self.who.slowest, route, meant))

    def _succeeds(self, order: Move) -> bool:
        state, who = self.state, self.who
        if not (who.troops or who.ships) and self._is_no_flight(order):
            return False
        try:
            if order.mission:
                check_mission(state, order)
            refuse_if(who.shape_fault(state, order.route))
            travel(Play(state.copy(), self.dice), order, self.groups, order.route, state)
        except Refusal:
            return False
        return True

    def best_moves(self) -> Iterator[Move]:
        state, who, waypoints = self.state, self.who, self.waypoints
        by_end: dict[str, list[Route]] = {}
        for route in routes.search(state, who, waypoints, open_ended=True, variety=1 + who.troops):
            by_end.setdefault(route[-1], []).append(route)
        if who.troops and len(waypoints) == 2:
            # A blitz may end where it began.
            by_end[waypoints[0]] = [(*waypoints, waypoints[0])] * (state.phase == COMBAT_MOVE)
        for found in by_end.values():
            yield from islice(self.legal(_direct_first(found)), 1)

    def has_move(self) -> bool:
        """A step to a neighbour is tried first, since it needs no search."""
        board, origin = self.state.board, self.waypoints[0]
        steps = ((origin, ahead) for ahead in board.regions[origin].adjacent)
        near = (step for step in steps if self.who.can_take(tuple(map(board.is_sea, step))))
        return any(self.legal(near)) or any(self.best_moves())


def destinations(state: State, picks: tuple[Pick, ...], waypoints: Route) -> dict[str, Move]:
    """The best legal move to each region that these units can reach, on from the waypoints."""
    return {order.route[-1]: order for order in _Judge(state, picks, waypoints).best_moves()}


def can_go(state: State, origin: str, group: Group) -> bool:
    """Whether one of the group has any move at all."""
    alone = (group.pick(1),)
    parties = (
        [(*alone, other.pick(1)) for other in moving_units.movable(state, origin)]
        if state.rules.with_trait[Trait.PARACHUTES] or riding.rides(state, group.kind)
        else []
    )
    lifts = (
        picks
        for picks in parties
        if airlift.is_drop(state, picks) or riding.has_room(state, picks, Domain.LAND)
    )
    return any(_Judge(state, picks, (origin,)).has_move() for picks in (alone, *lifts))


def _direct_first(found: Iterable[Route]) -> list[Route]:
    """Nobody who points at a neighbour expects a detour, however profitable."""
    return sorted(found, key=lambda route: len(route) > 2)


def alternatives(
    state: State, picks: tuple[Pick, ...], waypoints: Route, most: int = 8
) -> list[Move]:
    """Legal moves through the waypoints to the last of them, the best first."""
    judge = _Judge(state, picks, waypoints)
    found = routes.search(state, judge.who, waypoints, variety=4)
    tried = _direct_first(found)[: 6 * most]
    return list(islice(judge.legal(tried), most))


def ship_choices(state: State, order: Move) -> list[tuple[str, Move]]:
    """A label and an order for each choice of ship that matters, the game's own choice first."""
    order = evolve(order, picks=tuple(evolve(pick, ship=None) for pick in order.picks))
    if routes.is_explicit(state, order.route) and not moving_units.sea_leg(state, order.route):
        return []
    play = Play(state.copy(), Dice(0))
    try:
        move(play, order)
    except Refusal:
        return []
    route = next(event.route for event in play.events if event.kind is EventKind.MOVED)
    choosers: dict[ShipNote, list[Pick]] = {}
    for pick in order.picks:
        if zone := moving_units.ship_zone(state, order, route, pick):
            unit = Unit(0, pick.kind, pick.owner or state.power)
            # Aircraft land after the ships in the order have sailed; troops board before.
            if decks := carriers.decks_for(play.state, zone, unit):
                notes = ships.notes(play.state, zone, decks)
            else:
                notes = ships.notes(state, zone, transports.ships_for(state, zone, unit))
            for note in notes if len(notes) > 1 else ():
                choosers.setdefault(note, []).append(pick)
    if not choosers:
        return []
    found: dict[tuple[str, ...], tuple[str, Move]] = {}
    options = [_most_on(state, order, note, picks) for note, picks in choosers.items()]
    for _, label, noted in sorted(filter(None, options), key=lambda option: option[0]):
        found.setdefault(_outcome(after(state, noted), route), (label, noted))
    label, _ = found.pop(_outcome(play.state, route), ("Any ship", order))
    return [(label, order), *found.values()] if found else []


def _most_on(
    state: State, order: Move, note: ShipNote, picks: list[Pick]
) -> tuple[int, str, Move] | None:
    """The order with all that can be on such ships, after how many are not and a label."""
    on = 0
    for pick in picks:
        at = order.picks.index(pick)
        for count in range(pick.count, 0, -1):
            parts = evolve(pick, count=count, ship=note), evolve(pick, count=pick.count - count)
            listed = (*order.picks[:at], *parts, *order.picks[at + 1 :])
            noted = evolve(order, picks=tuple(part for part in listed if part.count))
            if not fault(state, noted):
                order, on = noted, on + count
                break
    total = sum(pick.count for pick in picks)
    return (total - on, f"{note}{f' ({on} of {total})' * (on < total)}", order) if on else None


def _outcome(state: State, route: Route) -> tuple[str, ...]:
    """The ships on a route, less all that makes no difference to play."""
    state, found = state.copy(), []
    airfields.touch_down(state)
    for zone in dict.fromkeys(moving_units.sea_leg(state, route)):
        stack = state.at(zone)
        found += [
            str((zone, unit.owner, unit.kind, ship.owner, ship.kind))
            for unit in stack
            if unit.aboard is not None and carriers.fits_deck(state, unit)
            for ship in [unloading.carrier_of(state, zone, unit)]
        ]
        for ship in (ship for ship in stack if state.kind(ship).holds):
            troops = (u for u in state.cargo(zone, ship) if not carriers.fits_deck(state, u))
            load = sorted((u.owner, u.kind, u.shore, Status.BOARDED in u.status) for u in troops)
            spent = -1 if ship.shore else ship.spent
            found.append(str((zone, ship.owner, ship.kind, ship.damage, ship.shore, spent, load)))
    return tuple(sorted(found))


def why_not(state: State, picks: tuple[Pick, ...], waypoints: Route) -> str:
    """Why these units cannot go through these waypoints."""
    plain = Move(picks, waypoints)
    reason = Reason(fault(state, plain) or "")
    return (fault(state, evolve(plain, ferry=True)) or "") if reason.try_verb == FERRY else reason


def rule_in_the_way(state: State, picks: tuple[Pick, ...], origin: str) -> str | None:
    """A house rule's reason, if one is why these units can go nowhere."""
    near = (fault(state, Move(picks, (origin, n))) for n in state.board.regions[origin].adjacent)
    return next(filter(rule_of, near), None)


def remarks(state: State, order: Move) -> list[str]:
    """What a player should know of a route before taking it."""
    notes = []
    flying = any(state.rules.kinds[pick.kind].domain is Domain.AIR for pick in order.picks)
    if order.mission:
        notes.append(missions(state)[order.mission].title)
    if pressing := follow_up.is_attack(state, order):
        notes.append("a second attack")
    if airlift.is_drop(state, order.picks):
        idle = state.phase == COMBAT_MOVE and not riding.has_room(state, order.picks, Domain.AIR)
        notes.append("by air" + ", and what carries them does not attack" * idle)
    elif flying and any(
        Status.FETCHING in u.status for u in after(state, order).at(order.route[-1])
    ):
        notes.append("to pick up troops")
    if order.ferry:
        notes.append("by transport")
    if flying and draws_flak(state, order.mission):
        combat, end = pressing or state.phase == COMBAT_MOVE, order.route[-1]
        guns = [region for region in order.route[1:-1] if guns_on_the_way(state, region, combat)]
        if guns := guns + [end] * bool(combat and guns_over(state, end, order.mission)):
            notes.append(f"AA fire over {phrases.listed(guns)}")
    if Forbid.ANNEX.reason(state, state.power, route=order.route[-1:]):
        notes.append("the neutral will raise an army")
    elif neutrals := [region for region in order.route if yields_to_entry(state, region)]:
        notes.append(
            f"{phrases.ipcs(state.rules.neutral_fee * len(neutrals))} "
            f"for neutral {phrases.listed(neutrals)}"
        )
    if state.phase != COMBAT_MOVE and not (pressing or fault(state, order)):
        before = airfields.stranded(state)
        for region, units in airfields.stranded(after(state, order)).items():
            if len(units) > len(before.get(region, ())):
                notes.append(f"aircraft in {region} will need a landing")
    return notes
