"""The bomb race's lengths of game."""

import pytest

from axisgame import Game
from axisgame.core.refusal import BadFile
from axisgame.side_games.race.pieces import BOMBS, FUELS, LENGTHS
from axisgame.side_games.race.rules import SIDE_RULES
from tests.support import game_from, reloaded


def short(players=2, more=""):
    head = f'game = "bomb-race"\nplayers = {players}\nseed = 3\n'
    return game_from(f'{head}[side.bomb-race]\nlength = "short"\n{more}')


@pytest.mark.parametrize("players", range(2, 6))
def test_the_computer_builds_tests_and_loads_within_five_rounds(players):
    game, verbs = short(players), set()
    while game.state.round <= 5 and not game.state.winner:
        game.play(order := SIDE_RULES.advice(game.state))
        verbs.add(order.verb)
    assert {"build", "test", "load"} <= verbs
    assert reloaded(game).state == game.state


def test_every_seat_can_build_a_bomb_of_either_fuel_at_once():
    for own in short(5).state.programmes.values():
        cards = [BOMBS[name] for name in own.hand]
        assert len(cards) == 3
        assert {card.fuel for card in cards if card.amount <= own.stock[card.fuel]} == {*FUELS}


def test_a_scenario_may_take_all_the_designs_of_a_list():
    taken = list(LENGTHS["short"].designs[0])
    red, blue = short(more=f"Red.hand = {taken}").state.programmes.values()
    assert (list(red.hand), len(blue.hand)) == (taken, 3)


@pytest.mark.parametrize(("length", "target"), [(None, 70), ("long", 70), ("Short", 35)])
def test_the_game_is_long_unless_it_is_said_to_be_short(length, target):
    assert Game.new(game="bomb-race", length=length).view()["target"] == target


@pytest.mark.parametrize(
    ("game", "length", "cause"),
    [("bomb-race", "shrot", "short"), ("air-battle", "short", "bomb race"), (None, "long", "bomb")],
)
def test_a_length_that_cannot_be_is_refused(game, length, cause):
    with pytest.raises(BadFile, match=cause):
        Game.new(game=game, length=length)


def test_the_rules_give_this_games_figures():
    told = " ".join(SIDE_RULES.manual(short(3).state).values())
    assert "first to 35 points" in told
    assert "9, 8 and 7" in told
