"""The random player and its twin among crowded fleets, in each later edition."""

import pytest

from axisgame.notation.scenario import Scenario
from tests.bots.random_player import play_checked
from tests.support import SOAK, reloaded

MAPS = ("anniversary-1941", "revised", "1942-second")
FLEETS = {
    "United Kingdom": "4 UK infantry, 2 UK artillery, 2 UK fighter, 1 UK bomber",
    "Sea Zone 3": "2 UK submarine, 1 UK destroyer, 1 Germany transport",
    "Sea Zone 5": "2 Germany transport, 2 Germany submarine, 1 Germany battleship",
    "Sea Zone 6": "2 UK transport, 2 UK infantry, 1 UK battleship, 1 Germany submarine",
    "Sea Zone 7": "1 UK carrier, 1 USA fighter, 1 UK fighter, 1 UK transport",
    "Sea Zone 8": "1 Germany carrier, 2 Germany fighter, 1 Germany destroyer, 2 Germany submarine",
}


@pytest.mark.parametrize("seed", range(9 if SOAK else 1))
def test_random_play_keeps_every_invariant(seed):
    scenario = Scenario(map=MAPS[seed % 3], board="empty", power="UK", units=FLEETS, seed=seed)
    game, done = play_checked(scenario, seed, rounds=3 if SOAK else 1)
    assert done["battle"]
    assert reloaded(game) == game
