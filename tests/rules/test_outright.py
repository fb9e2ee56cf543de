"""What kills outright is not a hit, whichever rule gives the extra hits."""

import pytest

from axisgame.odds.forecast import odds_at
from tests.support import force_in, game_from, give, reloaded

TOUGH = '[[changes]]\nunits = ["infantry", "armor", "bomber"]\nset = { hits = 3 }\n'
NUCLEAR = ["nuclear-labs", "atomic-bomb", "atomic-bombers"]


@pytest.fixture
def attack(own):
    own(TOUGH)

    def order(rules, tech, ours, theirs, move, dice="Germany = [1]"):
        game = game_from(
            f'rules = {["house.mine", *rules]}\nboard = "empty"\npower = "Germany"\n'
            f'phase = "combat-move"\ntech = {{ Germany = {tech} }}\ndice = {{ {dice} }}\n'
            f'units = {{ Ukraine = "{ours}", Caucasus = "{theirs}" }}'
        )
        return give(game, f"{move}: Ukraine > Caucasus")

    return order


@pytest.mark.parametrize(
    ("rule", "tech", "load", "move", "left"),
    [
        ("nuclear", NUCLEAR, ", 1 atomic-bomb", "nuke units", 3),
        ("experimental.atomic-power", ["atomic-power"], ", 1 a-bomb", "nuke units", 1),
        ("experimental.carpet-bombing", ["heavy-bombers"], "", "carpet 1 bomber", 3),
    ],
)
def test_bombs_destroy_the_toughest(attack, rule, tech, load, move, left):
    game = attack([rule], tech, f"1 bomber{load}", "4 infantry, 1 armor", move)
    game = reloaded(give(game, "advance combat", "fight Caucasus"))
    give(game, f"lose {4 - left} infantry")
    assert f"{left} USSR infantry, 1 USSR armor" in force_in(game, "Caucasus")
    assert not any(unit.damage for unit in game.state.at("Caucasus"))


def test_a_gun_destroys_the_toughest_aircraft_and_the_odds_know(attack):
    def against(defenders):
        return attack([], [], "1 bomber", defenders, "move 1 bomber", "USSR = [1]")

    open_sky, game = against("1 fighter"), against("1 fighter, 1 aa")
    chance = odds_at(open_sky.state, "Caucasus").attacker_wins
    assert odds_at(game.state, "Caucasus").attacker_wins == pytest.approx(5 / 6 * chance)
    assert "bomber" not in force_in(give(game, "advance combat"), "Caucasus")
