"""Sharing carriers, which may still sail, among aircraft that have no other landing."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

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


_Plan = tuple[tuple[int, int, str], ...]  # flight, deck and zone of each landing


def best_landings(flyers: Sequence[Flyer], decks: Sequence[Deck]) -> list[Landing]:
    """As many landings as can be made together: a carrier ends the turn in just one zone."""
    served = frozenset(zone for deck in decks for zone in deck.zones)
    # Aircraft with the same reach are interchangeable, which keeps the search small.
    flights: dict[frozenset[str], list[Flyer]] = {}
    for flyer in flyers:
        if reach := flyer.zones & served:
            flights.setdefault(reach, []).append(flyer)
    reaches = list(flights)
    decks = [d for d in decks if any(zone in reach for zone in d.zones for reach in reaches)]

    @cache
    def search(index: int, waiting: tuple[int, ...]) -> _Plan:
        if index == len(decks) or not waiting:
            return ()
        deck, best = decks[index], _Plan()
        most = min(len(waiting), sum(later.room for later in decks[index:]))
        for zone in deck.zones:
            able = [flight for flight in waiting if zone in reaches[flight]]
            for chosen in dict.fromkeys(combinations(able, min(deck.room, len(able)))):
                rest = list(waiting)
                for flight in chosen:
                    rest.remove(flight)
                plan = (*((f, index, zone) for f in chosen), *search(index + 1, tuple(rest)))
                best = max(best, plan, key=len)
                if len(best) == most:
                    return best
        return best

    everyone = tuple(i for i, reach in enumerate(reaches) for _ in flights[reach])
    return [
        Landing(flights[reaches[flight]].pop(0), decks[deck], zone)
        for flight, deck, zone in search(0, everyone)
    ]
