"""Flying to contact, and the log's folded lines."""

import pytest

from axisgame import Game
from axisgame.side_games.air.setup import set_fights
from tests.rules.test_intercept import raid
from tests.side_games.test_air_battle import set_fight
from tests.side_games.test_bomber_rules import ASTERN, Sky, bomber, fighter
from tests.support import give, refusal_of, reloaded


@pytest.mark.parametrize("name", set_fights())
def test_contact_is_where_the_computer_would_fly_with_no_die_rolled(name):
    game, slowly = set_fight(name), set_fight(name)
    start = game.state
    assert len(game.order("contact")) == 1
    assert game.dice == slowly.dice
    steps = 0
    while slowly.state != game.state:
        slowly.order("next")
        steps += 1
    assert steps >= 5
    assert "contact already" in refusal_of(game, "contact")
    assert give(reloaded(game), "undo").state == start


@pytest.mark.parametrize("stage", ["move", "fire"])
def test_a_shot_is_never_passed_over(stage):
    sky = Sky(False, bomber(more="speed = 1"), fighter(ASTERN), stage=stage)
    assert "contact already" in refusal_of(sky.game, "contact")


def test_a_fire_is_never_passed_over():
    burning = bomber(more='damage = { fuel = 1 }, fires = ["fuel"]')
    sky = Sky(False, burning, fighter("at = [20, 1]"), stage="change")
    assert "B1 is in trouble" in refusal_of(sky.game, "contact")


def test_in_the_war_the_fight_goes_on_after_contact():
    game = give(raid(), "intercept", "contact")
    assert next(game.latest_events()).text.startswith("Both sides fly on")
    assert game.decision().verb == "steer"


def test_a_run_of_straight_on_is_one_line_of_the_log():
    game = Game.new(game="air-battle", fight="jets", seed=1)
    for _ in range(9):
        game.order("next")
    assert game.log[1:] == [
        "F1 ×2, F2 ×2, F3 ×2, F4, B1, B2, B3, B4, B5, B6: straight on.",
        "E1: a right turn.",
    ]
