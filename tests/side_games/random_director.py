"""A seeded player of the bomb race, for the race alone and for the war."""

from axisgame.side_games.race import turns
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import BOMBS, BUILDINGS, SITES, WORKERS

_RARE = {"strike": 12, "mend": 12, "build": 6, "test": 4, "load": 6, "pass": 3, "retrieve": 3}
_LEADING_ON = {"Drawing Office": 6, "Air Command": 6, "Repair Gang": 8, "Spy Ring": 3}


def race_proposals(race, draw):
    """Orders to try in turn. The first may be wild; the last is lit, and so must be taken."""
    if draw.random() < 0.15 and not race.draft:
        verb = draw.choice(
            ["work", "construct", "mend", "build", "test", "load", "skip", "delegate"]
        )
        known = {"work": SITES, "construct": BUILDINGS, "mend": BUILDINGS}.get(verb, BOMBS)
        name = "" if verb in ("skip", "delegate") else draw.choice(list(known))
        yield Order(verb, name, draw.choice(WORKERS) * (verb in ("work", "construct")))
    legal = list(turns.legal_orders(race))
    weights = [_RARE.get(order.verb) or _LEADING_ON.get(order.name, 1) for order in legal]
    yield (order := draw.choices(legal, weights)[0])
    raise AssertionError(f"lit up but refused: {order}")


def well_stocked(seats):
    """Programmes that can do everything from their first turn, though none is near to winning."""
    stock = {
        "money": 30,
        "yellowcake": 9,
        "uranium": 4,
        "plutonium": 4,
        "fighters": 3,
        "bombers": 4,
    }
    uranium, plutonium, buildings = list(BOMBS)[:5], list(BOMBS)[15:20], list(BUILDINGS)
    return {
        seat: {
            "stock": stock | {"engineers": 4, "scientists": 4},
            "buildings": [buildings[index], buildings[-1 - index]],
            "damage": {buildings[10 + index]: 2},
            "hand": [uranium[index]],
            "built": [plutonium[index]],
        }
        for index, seat in enumerate(seats)
    }
