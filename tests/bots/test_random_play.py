import pytest
from attrs import evolve

from axisgame.notation.scenario import Scenario
from tests.bots.random_player import play_checked
from tests.support import SOAK, reloaded

POWERS = ("USSR", "Germany", "UK", "Japan", "USA")

# Fleets within reach of each other, allies sharing ships, and rockets from the first turn.
CROWDED = Scenario(
    cash=dict.fromkeys(POWERS, 60),
    tech=dict.fromkeys(POWERS, ("rockets",)),
    units={
        "North Sea": "2 UK transport, 1 UK battleship, 1 UK carrier, 1 USA fighter, 1 UK fighter",
        "Baltic Sea": "2 Germany transport, 3 Germany submarine, 1 Germany battleship",
        "Barents Sea": "2 USSR transport, 3 USSR submarine, 2 UK infantry, 1 USSR armor",
        "Spain Sea Zone": "3 Germany submarine, 1 Japan carrier, 2 Germany fighter",
        "Eastern Canada Sea Zone": "2 USA transport, 2 USA submarine, 4 USA infantry",
        "Wake Island Sea Zone": "2 Japan carrier, 3 Japan fighter, 2 Japan submarine",
        "Hawaii Sea Zone": "2 USA carrier, 3 USA fighter, 2 USA submarine, 1 UK submarine",
    },
)


def test_the_random_player_does_everything():
    _, rule_orders = play_checked(evolve(CROWDED, seed=42), seed=42, rounds=3)
    wanted = "research buy ferry landing assault raid rocket fight lose press retreat withdraw"
    assert [
        rule_order
        for rule_order in f"{wanted} captured placed refusal".split()
        if not rule_orders[rule_order]
    ] == []


@pytest.mark.parametrize("seed", range(2, 42 if SOAK else 3))
@pytest.mark.parametrize("scenario", [Scenario(), CROWDED], ids=["opening", "crowded"])
def test_random_play_keeps_every_invariant(scenario, seed):
    game, rule_orders = play_checked(evolve(scenario, seed=seed), seed, rounds=12 if SOAK else 2)
    assert rule_orders["battle"]
    assert reloaded(game) == game
