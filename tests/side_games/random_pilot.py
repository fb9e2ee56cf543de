"""A seeded pilot for the air battle, alone and in the war."""

from axisgame.core.agenda import Roll, Rolling
from axisgame.side_games.air.orders import ALL, CHANGES, DELEGATE, MANOEUVRES, NEXT, RESOLVE, Order
from axisgame.side_games.air.rules import SIDE_RULES
from axisgame.side_games.air.types import AREAS
from axisgame.tui.side_games.air.options import options


def air_proposals(fight, draw, patience=60):
    """Orders to try in turn. The first may be wild; the last is listed, and so must be taken."""
    asked = SIDE_RULES.decision(fight)
    if isinstance(asked, Rolling):
        yield Roll(tuple(draw.randint(1, t.sides) for t in asked.throws for _ in range(t.count)))
    elif draw.random() < 1 / patience:
        yield draw.choice([DELEGATE, RESOLVE, RESOLVE])
    else:
        if draw.random() < 0.2:
            verb, ways = draw.choice([("steer", MANOEUVRES), ("change", CHANGES), ("shoot", AREAS)])
            names = [*fight.aircraft, *[ALL] * (verb != "shoot")]
            yield Order(verb, draw.choice(names), draw.choice(ways))
        # Pure chance would seldom bring anyone into range.
        if asked.verb != "shoot" and draw.random() < 0.6:
            yield NEXT
        due = fight.still_flying(asked.names)
        listed = options(fight, asked.verb, due if draw.random() < 0.3 else [draw.choice(due)])
        yield draw.choice([option.order for option in listed if not option.fault])
    raise AssertionError(f"listed but refused, when {asked.prompt}")
