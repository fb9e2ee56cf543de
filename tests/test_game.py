import pytest

from axisgame.bots import levels
from axisgame.core.refusal import Refusal
from axisgame.model.actions import EndPhase
from axisgame.notation import seats
from axisgame.storage.history.past import Past
from tests.support import force_in, game_from, give, refusal_of

BLITZ = "move 1 armor: Ukraine > Caucasus"
ONWARD = "move 1 armor: Caucasus > Russia"
ASIDE = "move 1 infantry: Western Europe > Spain"


@pytest.fixture
def game():
    return game_from("""
        board = "empty"
        power = "Germany"
        phase = "combat-move"
        units = { Ukraine = "1 armor", "Western Europe" = "1 infantry", Karelia = "1 infantry" }
        dice = { Germany = [6], USSR = [6] }
    """)


def test_undo_and_redo_retrace_every_position(game):
    states = [game.state]
    for order in (BLITZ, ONWARD, ASIDE, "end turn"):
        states.append(give(game, order).state)
    assert [give(game, "undo").state for _ in range(4)] == states[-2::-1]
    assert "nothing to undo" in refusal_of(game, "undo")
    assert [give(game, "redo").state for _ in range(4)] == states[1:]
    assert "nothing to redo" in refusal_of(game, "redo")


def test_a_roll_is_never_taken_back(game):
    give(game, "move 1 armor: Ukraine > Karelia", "advance combat", "fight Karelia")
    asked = game.state
    assert give(game, "retreat Ukraine", "undo").state == asked
    assert "never taken back" in refusal_of(game, "undo")


def test_an_order_refused_part_of_the_way_keeps_its_dice(game):
    give(game, "move 1 armor: Ukraine > Karelia")
    assert "can never end" in refusal_of(game, "end turn")
    assert game.dice.rolled == 0


def test_a_refusal_does_not_cost_the_redo(game):
    give(game, BLITZ, "undo")
    refusal_of(game, ONWARD)
    assert give(game, "redo").state.owners["Caucasus"] == "Germany"


def test_a_phase_that_the_screen_passed_is_not_redone(game):
    give(game, BLITZ).play(EndPhase(), passed=True)
    assert give(game, "undo", "undo").undone == [BLITZ]


def test_retract_keeps_the_orders_that_follow(game):
    give(game, ASIDE, BLITZ).retract(1)
    assert [entry.order for entry in game.undoable] == [BLITZ]
    assert (game.state.cash["Germany"], force_in(game, "Spain")) == (32, "")


def test_retract_refuses_an_order_that_another_needs(game):
    before = give(game, BLITZ, ONWARD).fork()
    with pytest.raises(Refusal, match="depends on it"):
        game.retract(1)
    assert game == before


def test_each_turn_has_a_checkpoint(game):
    give(game, BLITZ, "end turn", "end turn")
    past = Past(game)
    powers = [past.decode(checkpoint).power for checkpoint in past.timeline.checkpoints]
    assert powers == ["Germany", "UK", "Japan"]


def test_a_seat_order_is_logged_and_ends_undo(game):
    give(game, BLITZ, "seat axis: q", "seat Japan: human")
    assert [entry.order for entry in game.record[-2:]] == [
        "seat Germany, Japan: quick",
        "seat Japan: human",
    ]
    assert game.record[-1].events[0].text == "Japan is played by a human from now on."
    assert (game.computer_due, list(game.seats)) == ("Germany", ["Germany"])
    assert "change of seats" in refusal_of(game, "undo")
    assert "already" in refusal_of(game, "seat Germany: quick")
    assert "strong, quick or human" in refusal_of(game, "seat Germany: brilliant")
    assert "seat Germany: strong" in refusal_of(game, "seat Germany")


def test_orders_know_every_level_of_the_computer():
    assert set(seats.LEVELS) == set(levels.LEVELS)
