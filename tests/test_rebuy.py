"""Changing the purchase after moves have been plotted."""

import pytest

from axisgame.core.refusal import Refusal
from axisgame.notation.completion import complete
from axisgame.notation.orders import write_order
from tests.support import game_from, give, refusal_of, reloaded

MOVE = "move 3 infantry: Karelia > Ukraine"


def played(*script, scenario=""):
    return give(game_from(f"seed = 1\n{scenario}"), *script)


@pytest.mark.parametrize("reload", [lambda game: game, reloaded])
@pytest.mark.parametrize("new", ["8 infantry", "nothing"])
@pytest.mark.parametrize(
    "script",
    [
        ("end phase", "buy 1 armor", "buy 1 fighter", "end phase"),
        ("end phase", "end phase"),
        ("advance purchase", "buy 1 armor", "advance combat-move"),
        ("advance combat-move",),
    ],
)
def test_it_is_as_if_that_had_been_bought(script, new, reload):
    game = give(reload(played(*script, MOVE)), f"rebuy {new}")
    buying = [f"buy {new}"] * (new != "nothing")
    assert game.state == played("end phase", *buying, "end phase", MOVE).state
    assert [entry.order for entry in game.record if "buy" in entry.order] == buying
    assert reloaded(game).undo().order == MOVE


def test_the_turn_before_keeps_its_purchase():
    game = played("end phase", "buy 8 infantry", "advance noncombat-move", "advance combat-move")
    give(game, "rebuy 2 armor")
    assert (game.state.power, game.state.cash["Germany"]) == ("Germany", 22)
    assert "buy 8 infantry" in [entry.order for entry in game.record]


def test_the_screen_is_given_the_position_and_the_basket():
    game = played("end phase", "buy 1 armor", "buy 1 armor, 2 infantry", "end phase", MOVE)
    before = game.fork()
    assert game.before_purchase() == (played("end phase").state, {"armor": 2, "infantry": 2})
    assert game == before


def test_it_is_refused_with_the_reason():
    game = played("advance combat-move", "move 1 infantry: Caucasus > Turkey")
    assert "Caucasus > Turkey" in refusal_of(game, "rebuy 8 infantry")
    assert "would cost 27" in refusal_of(game, "rebuy 9 infantry")
    assert "purchase phase" in refusal_of(game, "buy 1 infantry")
    assert "rebuy nothing" in refusal_of(game, "rebuy")
    assert "still to come" in refusal_of(played(), "rebuy 1 armor")


@pytest.mark.parametrize("then", [("advance noncombat-move",), ("end turn", "edit roll")])
def test_it_does_not_go_back_past_a_roll(then):
    game = played("advance combat-move", MOVE, *then)
    assert "roll of the dice" in refusal_of(game, "rebuy 1 armor")
    with pytest.raises(Refusal):
        game.before_purchase()


def test_nothing_is_bought_whose_time_to_be_placed_has_passed():
    rules = 'rules = ["experimental.partisans"]\nowners = { Caucasus = "Germany" }'
    game = played("advance combat-move", MOVE, scenario=rules)
    assert "would be lost" in refusal_of(game, "rebuy 1 partisan")


def test_it_is_written_and_completed():
    game = played()
    for text in ("rebuy 8 infantry", "rebuy nothing"):
        assert write_order(game.read(text)) == complete(game.state, text[:-3]) == text
