"""A power that acts within another's turn: its seat, its computer player, and random play."""

import pytest

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK, STRONG
from axisgame.core.refusal import BadFile
from axisgame.engine import placement
from axisgame.engine.apply import decision
from axisgame.notation import position
from axisgame.notation.scenario import Scenario
from axisgame.storage import export
from tests.bots.random_player import play_checked
from tests.support import force_in, game_from, give, reloaded

MAP = 'map = "anniversary-1941"\n'


@pytest.mark.parametrize("level", [QUICK, STRONG], ids=["quick", "strong"])
def test_the_computer_attacks_with_china_and_places_its_recruits(level):
    game = game_from(f"""{MAP}power = "USA"\nboard = "empty"\nseed = 1
        units = {{ Hupeh = "6 China infantry, 1 China fighter", Kiangsu = "1 Japan infantry" }}""")
    *_, (_, state, _) = match.play(game.state, game.dice, {"USA": Computer(level)})
    game.state = state
    assert (state.power, state.owners["Kiangsu"], state.reserves) == ("Germany", "China", {})
    assert any(u.kind == "fighter" for stack in state.units.values() for u in stack)


def test_the_usas_seat_answers_for_china():
    game = game_from(f"""{MAP}power = "Japan"\nphase = "combat-move"
        dice = {{ Japan = [1], China = [6] }}
        units = {{ "French Indo-China/Thailand" = "1 Japan infantry" }}""")
    give(game, "seat China: quick", "move 1 infantry: French Indo-China/Thailand > Yunnan")
    give(game, "advance combat", "fight Yunnan")
    assert decision(game.state).seat == game.computer_due == "USA"
    assert (list(game.seats), game.level("China")) == (["USA"], "quick")
    assert "China" not in game.seat_names


def test_recruits_are_reported_saved_and_taken_back():
    game = game_from(f'{MAP}power = "USA"\norders = "advance placement"')
    give(game, "place 2 China infantry: Sikang")
    powers = position.as_data(reloaded(game).state)["powers"]
    assert (powers["China"]["to_place"], powers["USA"]["to_place"]) == ({"infantry": 1}, {})
    assert force_in(give(game, "undo"), "Sikang") == ""


def test_a_scenario_holds_recruits():
    game = game_from(
        f'{MAP}power = "USA"\nphase = "placement"\nbought = "1 armor, 2 China infantry"'
    )
    again = game_from(export.scenario_text(game)).state
    assert (again.reserves, placement.waiting(again)) == (
        {"China": ("infantry",) * 2},
        {"armor": 1},
    )


def test_no_scenario_gives_china_a_turn():
    with pytest.raises(BadFile, match="acts within USA's"):
        game_from(f'{MAP}power = "China"')


def test_random_play_switches_and_places():
    _, done = play_checked(Scenario(map="anniversary-1942", power="USA", seed=1), seed=1, turns=1)
    assert done["switch"] == 1
    assert done["place infantry"]
