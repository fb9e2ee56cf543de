"""Aircraft on ships: which decks take which, and putting them aboard."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from axisgame.engine.stats import stat
from axisgame.engine.terms import Forbid, Permit
from axisgame.model.state import State
from axisgame.model.units import Stat, Trait, Unit


def fits_deck(state: State, unit: Unit) -> bool:
    return Trait.LANDS_ON_CARRIERS in state.kind(unit).traits


def deck_room(state: State, zone: str, ship: Unit, printed: bool = False) -> int:
    deck = state.kind(ship).deck if printed else stat(state, ship, Stat.DECK)
    return deck and max(0, deck - sum(fits_deck(state, unit) for unit in state.cargo(zone, ship)))


def boarding_fault(state: State, unit: Unit, ship: Unit) -> str | None:
    """A house rule's objection to this unit's going aboard this ship."""
    return Forbid.BOARD.reason(state, unit.owner, (unit, ship))


def welcomes(state: State, ship: Unit, unit: Unit) -> bool:
    return state.allied(unit.owner, ship.owner) and not boarding_fault(state, unit, ship)


def takes_new(state: State, ship: Unit, unit: Unit) -> bool:
    return Permit.PLACE_ABOARD.granted(state, unit.owner, (unit, ship))


def decks_for(state: State, zone: str, unit: Unit) -> list[Unit]:
    """The ships there that would take it, had they room: the one it chose first, then its own.

    Of its own, a deck that is closed to allies is filled before one that they may need.
    """
    found = (s for s in state.at(zone) if stat(state, s, Stat.DECK) and fits_deck(state, unit))
    allied = [evolve(unit, owner=ally) for ally in state.acting] if state.acting[1:] else []
    return sorted(
        (ship for ship in found if welcomes(state, ship, unit)),
        key=lambda ship: (
            ship.id != unit.chosen,
            ship.owner != unit.owner,
            not any(boarding_fault(state, plane, ship) for plane in allied),
        ),
    )


def stow(state: State, zone: str, aircraft: Sequence[Unit], new: bool = False) -> list[Unit]:
    """Put aircraft on the friendly decks of a zone. Returns those left over."""
    left, landed, here = list[Unit](), [], {ship.id for ship in state.at(zone)}
    taken = Counter(unit.aboard for unit in state.at(zone) if fits_deck(state, unit))
    ordered = sorted(aircraft, key=lambda unit: unit.chosen not in here)
    for _, run in groupby(ordered, key=lambda unit: (unit.owner, unit.kind, unit.chosen)):
        waiting = deque(run)
        for ship in decks_for(state, zone, first := waiting[0]):
            if new and not takes_new(state, ship, first):
                continue
            while waiting and taken[ship.id] < stat(state, ship, Stat.DECK):
                unit = waiting.popleft()
                chosen = ship.id if ship.id == unit.chosen else None
                landed.append(evolve(unit, aboard=ship.id, chosen=chosen))
                taken[ship.id] += 1
        left += waiting
    state.put(zone, landed)
    return left
