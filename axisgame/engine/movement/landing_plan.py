"""Proposing a landing for every aircraft that still needs one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.engine import carriers
from axisgame.engine.movement import airfields, moving_units, reach, safety
from axisgame.engine.stats import moves_left
from axisgame.model.actions import Move
from axisgame.model.state import State
from axisgame.model.units import Status, Unit


@frozen
class Flight:
    origin: str
    unit: Unit
    # Every place where it can land, the best first, with its move; none if a carrier comes to it.
    moves: Mapping[str, Move | None]

    @property
    def kind(self) -> str:
        return self.unit.kind

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self.moves)


@frozen
class Plan:
    moves: list[Move]
    after: State
    fields: dict[int, str]  # by the aircraft's id; no entry for one that is left with no landing
    endangered: frozenset[str]  # those of the fields that are not safe enough


def _moves_of(state: State, region: str, unit: Unit) -> dict[str, Move]:
    for group in moving_units.movable(state, region):
        if unit in group.units:
            return reach.destinations(state, (group.pick(1),), (region,))
    return {}


def _aloft(state: State) -> int:
    return sum(map(len, airfields.stranded(state).values()))


def _voyages(state: State, zone: str) -> Iterator[Move]:
    """The moves by which a carrier could come to a zone, the shortest first."""
    near = state.board.distances(zone)
    for start, ship in sorted(state.acting_units(), key=lambda at: near.get(at[0], 0)):
        if 0 < near.get(start, 0) <= moves_left(state, ship):
            if carriers.deck_room(state, start, ship):
                for group in moving_units.movable(state, start):
                    if ship in group.units:
                        yield from reach.alternatives(state, (group.pick(1),), (start, zone), 1)


def _land(state: State, flight: Flight, field: str) -> tuple[list[Move], State] | None:
    """The flight and, if it takes one, a carrier's voyage; and the position after them."""
    order, before = flight.moves[field], state
    orders = [order] if order else []
    with suppress(Refusal):
        state = reach.after(state, order) if order else state
        if not state.board.is_sea(field):
            return orders, state
        waiting = len(airfields.stranded(state).get(field, ()))
        if waiting <= len(airfields.stranded(before).get(field, ())) - (not order) or not waiting:
            return orders, state
        for voyage in _voyages(state, field):
            after = reach.after(state, voyage)
            # Only for an aircraft that can reach no land does a carrier leave others behind.
            needed = all(map(state.board.is_sea, flight.moves))
            if len(airfields.stranded(after).get(field, ())) < waiting:
                if needed or _aloft(after) < _aloft(before):
                    return [*orders, voyage], after
    return None


def _rank(state: State, field: str, waiting: Sequence[Flight]) -> tuple[float, bool, float]:
    """Safe enough with all that can land there, then with no ship to move, then near the front."""
    coming = [flight.unit for flight in waiting if field in flight.moves]
    sailing = False
    if state.board.is_sea(field):
        ours = (ship for ship in state.at(field) if state.allied(state.power, ship.owner))
        room = sum(carriers.deck_room(state, field, ship) for ship in ours)
        coming, sailing = coming[: room or 1], not room
    return max(1, safety.risk(state, field, coming)), sailing, -safety.nearness(state, field)


def flights(state: State) -> list[Flight]:
    """One for each aircraft that would be lost if the phase ended now."""
    found, airborne = [], airfields.airborne(state)
    for origin, stranded in airfields.stranded(state).items():
        # Where a deck has room for only some, those that can fly farthest leave.
        here = [unit for region, unit in airborne if region == origin]
        here.sort(key=lambda u: (carriers.fits_deck(state, u), -moves_left(state, u)))
        known: dict[Unit, dict[str, Move | None]] = {}
        for unit in here[: len(stranded)]:
            if (like := evolve(unit, id=0, route=())) not in known:
                stays = state.board.is_sea(origin) and carriers.fits_deck(state, unit)
                moves = {**dict.fromkeys([origin] * stays), **_moves_of(state, origin, unit)}
                trial = Flight(origin, unit, moves)
                known[like] = {
                    field: move
                    for field, move in moves.items()
                    if airfields.is_airfield(state, unit.owner, field)
                    or (state.board.is_sea(field) and _land(state, trial, field))
                }
            found.append(Flight(origin, unit, known[like]))
    ranks = {field: _rank(state, field, found) for field in {f for x in found for f in x.moves}}
    return [
        evolve(x, moves={f: x.moves[f] for f in sorted(x.moves, key=lambda f: (ranks[f], f))})
        for x in found
    ]


def plan(
    state: State, chosen: Mapping[int, str] | None = None, found: Sequence[Flight] | None = None
) -> Plan:
    """Land the aircraft in `chosen`, by id, where it says if they can, and the rest at their best.

    `found` saves working out the flights of this position again.
    """
    waiting = list(flights(state) if found is None else found)
    moves: list[Move] = []
    fields: dict[int, str] = {}

    def land(flight: Flight, field: str) -> bool:
        nonlocal state
        made = _land(state, flight, field) if field in flight.moves else None
        if made:
            moves.extend(made[0])
            state, fields[flight.unit.id] = made[1], field
            waiting.remove(flight)
        return bool(made)

    for flight in list(waiting):
        # One that has flown out to meet a carrier was meant to land there.
        meant = flight.origin * (Status.FLOWN in flight.unit.status)
        land(flight, (chosen or {}).get(flight.unit.id, meant))
    ranks: dict[str, tuple[float, bool, float]] = {}
    tried: set[str] = set()
    while open_ := {field for flight in waiting for field in flight.moves} - tried:
        # All that can go to the best field do, since its safety counted on them.
        ranks |= {field: _rank(state, field, waiting) for field in open_ - ranks.keys()}
        tried.add(best := min(open_, key=lambda field: (ranks[field], field)))
        for flight in sorted(waiting, key=lambda flight: len(flight.moves)):
            if land(flight, best):
                ranks = {field: rank for field, rank in ranks.items() if field not in flight.moves}
    if moves and _aloft(state):
        # A carrier that had to sail may have left its own aircraft behind.
        rest = plan(state, found=[x for x in flights(state) if x.unit.id not in fields])
        moves, state, fields = moves + rest.moves, rest.after, rest.fields | fields
    endangered = frozenset(f for f in set(fields.values()) if safety.risk(state, f) > 1)
    return Plan(moves, state, fields, endangered)


def landings(state: State, chosen: Mapping[int, str] | None = None) -> list[Move]:
    return plan(state, chosen).moves
