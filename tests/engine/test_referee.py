"""Real dice, standing orders and the referee's edits, by orders and across saves."""

import pytest

from axisgame.core.agenda import Rolling
from axisgame.core.events import EventKind
from axisgame.engine.apply import decision
from axisgame.notation.orders import read_order, write_order
from axisgame.notation.position import as_data
from axisgame.storage.export import scenario_text
from tests.support import force_in, game_from, give, refusal_of, reloaded

ATTACK = """
board = "empty"
power = "Germany"
phase = "combat-move"
seed = 1
orders = "move 2 infantry, 1 armor: Ukraine > Caucasus\\nadvance combat"
[units]
Ukraine = "2 Germany infantry, 1 Germany armor"
Caucasus = "2 USSR infantry, 1 USSR fighter"
"""


def at_the_roll():
    return give(game_from(ATTACK), "dice real", "fight Caucasus")


def test_real_dice_are_asked_for_and_survive_a_save():
    game = reloaded(at_the_roll())
    assert decision(game.state).prompt == (
        "Germany rolls 2 for infantry, needing 1; Germany rolls 1 for armor, needing 3 or less."
    )
    give(game, "roll 1 5 3", "lose 2 infantry", "hits 0")
    assert force_in(game, "Caucasus") == "2 Germany infantry, 1 Germany armor, 1 USSR fighter"
    assert game.dice.rolled == 0


def test_the_game_rolls_when_asked_or_when_real_dice_are_put_away():
    assert give(at_the_roll(), "roll").dice.rolled == 3
    assert not isinstance(decision(give(at_the_roll(), "dice auto").state), Rolling)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("roll 1 2", "2 of the 3 dice"),
        ("roll 1 2 7", "1 to 6, not 7"),
        ("hits 4", "more hits than dice"),
        ("hits 0 2", "more hits than dice"),
        ("hits 1 1 1", "each of the 2 groups"),
        ("edit cash UK: 3", "between battles"),
    ],
)
def test_a_wrong_roll_is_refused(order, reason):
    assert reason in refusal_of(at_the_roll(), order)


def test_dice_that_are_added_up_need_their_faces():
    game = give(game_from(""), "dice real", "research 1", "roll 6")
    assert "give their faces" in refusal_of(game, "hits 1")
    assert give(game, "roll 2").state.tech["USSR"] == ("rockets",)


def test_a_roll_is_taken_back_only_by_the_referee_and_the_log_keeps_it():
    game = reloaded(give(at_the_roll(), "roll 1 1 1"))
    assert "referee" in refusal_of(game, "undo")
    (told,) = game.order("edit roll")
    assert "1 1 (2 hits)" in told.text
    assert game.state == at_the_roll().state
    assert [entry.order for entry in game.record[-2:]] == ["roll 1 1 1", "edit roll"]
    assert "no roll to take back" in refusal_of(game, "edit roll")
    assert reloaded(game).undo().order == "edit roll"


def test_a_standing_order_spares_the_defender_the_question():
    game = give(at_the_roll(), "losses USSR: fighter, infantry", "hits 1")
    assert decision(game.state).prompt.startswith("USSR rolls")
    assert force_in(give(reloaded(game), "hits 0"), "Caucasus").endswith("2 USSR infantry")
    asked = give(at_the_roll(), "losses USSR: fighter", "losses USSR: ask", "hits 1")
    assert decision(asked.state).prompt.startswith("USSR chooses")


def test_an_attackers_standing_order_is_only_filled_in():
    game = give(at_the_roll(), "losses Germany: armor", "hits 0", "hits 1")
    assert write_order(decision(game.state).default) == "lose 1 Germany armor"


EDITS = [
    "edit units North Sea: 1 UK carrier, 2 USA fighter, 1 UK transport, 1 UK armor",
    "edit units Karelia: none",
    "edit owner Spain: Germany",
    "edit owner Libya: neutral",
    "edit cash UK: 0",
    "edit tech Japan: rockets, long-range",
]


@pytest.mark.parametrize("order", EDITS)
def test_an_edit_is_logged_and_can_be_undone_after_a_save(order):
    game = game_from("")
    before = game.state
    assert write_order(read_order(before, order)) == order
    assert [event.kind for event in game.order(order)] == [EventKind.EDITED]
    assert game.state != before
    assert give(reloaded(game), "undo").state == before


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("edit units Russia: 1 USSR battleship", "ship on land"),
        ("edit units North Sea: 1 UK infantry", "no friendly transport"),
        ("edit owner North Sea: UK", "has no owner"),
        ("edit cash UK: -4", "not a whole number"),
        ("edit cash UK: 30", "change nothing"),
        ("edit tech UK: lasers", "no advance called"),
    ],
)
def test_an_impossible_edit_is_refused(order, reason):
    assert reason in refusal_of(game_from(""), order)


def test_an_edit_in_the_combat_phase_adds_and_drops_battles():
    game = give(game_from(ATTACK), "edit units Persia: 1 Germany armor, 1 UK infantry")
    assert [battle.region for battle in game.state.battles] == ["Caucasus", "Persia"]
    game.order("edit units Caucasus: 1 USSR infantry")
    assert [battle.region for battle in game.state.battles] == ["Persia"]


def test_an_exported_scenario_sets_up_the_same_position():
    game = game_from(
        'title = "Zoë\'s \\"war\\""\nrules = ["nuclear"]\npower = "UK"\nseed = 4\n'
        'dice = { Germany = [6] }\nphase = "purchase"'
    )
    give(game, *EDITS[1:4], EDITS[5], "buy 2 armor", "advance combat-move")
    give(game, "raid 1 bomber: UK > Germany", "advance noncombat-move")
    give(game, "move 1 bomber: Germany > UK")
    twin = game_from(scenario_text(game))
    assert as_data(twin.state) == as_data(game.state)
    assert as_data(twin.state)["regions"]["Germany"]["damage"]
    assert twin.name == game.name


def test_a_phase_is_taken_back_whole_unless_a_die_was_rolled():
    game = game_from('phase = "combat-move"\nseed = 1')
    start = game.state
    moves = ("move 5 infantry: Caucasus > Ukraine", "move 2 armor: Russia > Ukraine")
    assert give(game, *moves, "undo phase").state == start
    assert give(game, *moves, "advance combat", "undo phase").state == start
    give(game, *moves, "advance noncombat-move")
    assert "never taken back" in refusal_of(game, "undo phase")
