from itertools import product
from random import Random

from axisgame.core.matching import Matching
from axisgame.engine.movement.decks import Deck, Flyer, best_landings
from axisgame.model.units import Unit


def flyer(number, zones):
    return Flyer(Unit(number, "fighter", "UK"), "A", frozenset(zones))


def deck(number, room, zones):
    return Deck(Unit(number, "carrier", "UK"), zones[0], room, tuple(zones))


def most_landings(flyers, decks, ends):
    room = Matching({index: each.room for index, each in enumerate(decks)})
    return sum(room.add([i for i, end in enumerate(ends) if end in f.zones]) for f in flyers)


def test_as_many_land_as_under_the_best_of_all_voyages():
    draw = Random(1)
    for _ in range(200):
        flyers = [flyer(n, draw.sample("ABCD", draw.randint(1, 2))) for n in range(7)]
        decks = [deck(n, draw.randint(1, 2), draw.sample("ABCD", 2)) for n in range(4)]
        found = best_landings(flyers, decks)
        voyages = product(*(each.zones for each in decks))
        assert len(found) == max(most_landings(flyers, decks, ends) for ends in voyages)
        assert len({landing.flyer for landing in found}) == len(found)
        assert all(landing.zone in landing.flyer.zones for landing in found)


def test_a_fleet_of_thousands_is_served():
    flyers = [flyer(n, "AB"[n % 2]) for n in range(2201)]
    assert len(best_landings(flyers, [deck(n, 2, "AB") for n in range(1100)])) == 2200
