"""The later editions' AA fire, against chances worked out by hand."""

import pytest

from axisgame.odds.forecast import odds_at
from tests.support import game_from


def odds(edition, attackers, defenders, top=""):
    text = f"""map = "{edition}"
    board = "empty"
    power = "Germany"
    phase = "combat-move"
    {top}
    units.Caucasus = "{attackers}, {defenders}"
    """
    found = odds_at(game_from(text).state, "Caucasus")
    assert found.exact
    return found


def test_jets_escape_the_gun():
    force = "1 Germany fighter", "1 USSR infantry, 1 USSR aa-gun"
    assert odds("revised", *force).attacker_wins == pytest.approx(5 / 6 / 2)
    jets = odds("revised", *force, 'tech.Germany = ["jet-power"]')
    assert jets.attacker_wins == pytest.approx(1 / 2)


def test_a_lone_gun_fires_three_dice_and_falls():
    found = odds("1942-second", "4 Germany fighter", "1 USSR aa-gun")
    assert (found.attacker_wins, found.attacker_losses) == pytest.approx((1, 3 / 6))


def test_a_gun_outlives_the_last_attacker():
    found = odds("1942-second", "1 Germany armor", "1 USSR infantry, 1 USSR aa-gun")
    assert (found.attacker_wins, found.both_destroyed) == pytest.approx((1 / 2, 0))
