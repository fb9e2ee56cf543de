"""Sharing carriers, which may still sail, among aircraft that have no other landing."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from operator import add
from typing import NamedTuple

from attrs import frozen

from axisgame.model.units import Unit


@frozen
class Flyer:
    unit: Unit
    region: str
    zones: frozenset[str]  # that it can reach


@frozen
class Deck:
    ship: Unit
    zone: str
    room: int
    zones: tuple[str, ...]  # where it can end the turn, its own zone first


@frozen
class Landing:
    flyer: Flyer
    deck: Deck
    zone: str


_Counts = tuple[int, ...]  # of each flight
_Stage = tuple[int, _Counts]  # the next deck, and the aircraft that are still waiting


class _Plan(NamedTuple):
    """The best use of the decks from one on."""

    landings: int = 0
    zone: str = ""  # of that deck
    flights: tuple[int, ...] = ()  # of each aircraft that lands on it
    then: _Stage | None = None


def best_landings(flyers: Sequence[Flyer], decks: Sequence[Deck]) -> list[Landing]:
    """As many landings as can be made together: a carrier ends the turn in just one zone."""
    served = frozenset(zone for deck in decks for zone in deck.zones)
    # Aircraft with the same reach are interchangeable, which keeps the search small.
    flights: dict[frozenset[str], list[Flyer]] = {}
    for flyer in flyers:
        if reach := flyer.zones & served:
            flights.setdefault(reach, []).append(flyer)
    reaches, queues = list(flights), [iter(flight) for flight in flights.values()]
    decks = [d for d in decks if any(not reach.isdisjoint(d.zones) for reach in reaches)]
    start = 0, tuple(map(len, flights.values()))
    plans, found = _plans(start, reaches, decks), list[Landing]()
    plan = plans[start]
    while plan.then:
        deck = decks[plan.then[0] - 1]
        found += [Landing(next(queues[flight]), deck, plan.zone) for flight in plan.flights]
        plan = plans[plan.then]
    return found


def _plans(
    start: _Stage, reaches: Sequence[frozenset[str]], decks: Sequence[Deck]
) -> dict[_Stage, _Plan]:
    # The room from each deck on: in all, and for each flight.
    rooms = [(0, [0] * len(reaches))]
    for deck in reversed(decks):
        total, each = rooms[-1]
        gains = (deck.room * (not reach.isdisjoint(deck.zones)) for reach in reaches)
        rooms.append((total + deck.room, list(map(add, each, gains))))
    rooms.reverse()
    plans: dict[_Stage, _Plan] = {}

    def at_most(index: int, waiting: _Counts) -> int:
        total, each = rooms[index]
        return min(total, sum(map(min, waiting, each)))

    def search(index: int, waiting: _Counts) -> Iterator[_Stage]:
        """Plan one stage, and yield each later one that must be planned first."""
        best, most = _Plan(), at_most(index, waiting)
        for zone, chosen in _loads(decks[index], reaches, waiting) if most else ():
            then = index + 1, tuple(n - chosen.count(f) for f, n in enumerate(waiting))
            if len(chosen) + at_most(*then) > best.landings:
                if then not in plans:
                    yield then
                if (landings := len(chosen) + plans[then].landings) > best.landings:
                    best = _Plan(landings, zone, chosen, then)
                if best.landings == most:
                    break
        plans[index, waiting] = best

    # Not by recursion, which a large fleet would overflow.
    searches = [search(*start)]
    while searches:
        if stage := next(searches[-1], None):
            searches.append(search(*stage))
        else:
            searches.pop()
    return plans


def _loads(
    deck: Deck, reaches: Sequence[frozenset[str]], waiting: _Counts
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each zone for a deck, with each way to fill it there."""
    for zone in deck.zones:
        able = [flight for flight, count in enumerate(waiting) if count and zone in reaches[flight]]
        room = min(deck.room, sum(waiting[flight] for flight in able))
        for chosen in combinations_with_replacement(able, room):
            if all(chosen.count(flight) <= waiting[flight] for flight in able):
                yield zone, chosen
