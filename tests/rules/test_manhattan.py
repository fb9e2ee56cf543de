"""The bomb programme inside the war. The bomb actions are in tests/side_games."""

import pytest

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK, STRONG
from axisgame.core.refusal import BadFile
from axisgame.engine.view import view
from axisgame.notation import position
from axisgame.side_games.race.state import HIDDEN
from axisgame.storage.export import scenario_text
from tests.support import game_from, give, refusal_of, reloaded

DESIGNER = "side.bomb-race.USSR.stock = { engineers = 1, scientists = 1 }"


def war(more="", rules='"manhattan"'):
    return game_from(f"rules = [{rules}]\nseed = 1\n{more}")


def race(game):
    return game.state.side_games["bomb-race"]


def test_a_power_has_three_turns_or_as_many_as_are_set():
    game = give(war(), "work Grant", "pass", "retrieve", "work Grant", "pass")
    assert "has had its programme turns" in refusal_of(game, "work Academy")
    assert race(war('set = { "manhattan.workers.turns" = 1 }')).left == 1


def test_they_come_before_buying():
    game = give(war(), "research 1", "advance purchase", "work Grant", "buy 1 infantry")
    assert "(manhattan.workers): Programme turns come before" in refusal_of(game, "pass")
    assert (race(give(game, "end turn")).seat, race(game).left) == ("Germany", 3)


@pytest.mark.parametrize("order", ["skip", "end turn"])
def test_a_turn_that_is_given_up_retrieves(order):
    assert race(give(war(), "work Grant", order)).shifts == ()


def test_workers_stay_out_and_block_when_all_turns_are_used():
    game = give(war(), "retrieve", "retrieve", "work Grant", "end turn")
    assert "blocked until USSR" in refusal_of(game, "work Grant")


def test_a_power_pays_in_five_a_round_and_nothing_comes_back():
    game = give(war(), "fund 3", "fund 2", "work Grant")
    assert (game.state.cash["USSR"], race(game).own.stock["money"]) == (19, 9)
    assert "0 IPCs more" in refusal_of(game, "fund 1")
    assert "only 2 IPCs" in refusal_of(war("cash = { USSR = 2 }"), "fund 3")


def test_its_aircraft_never_reach_the_map():
    game = war()
    units = game.state.units
    assert give(game, "work Aircraft Plant for bombers").state.units == units


def test_strikes_hit_enemies_only():
    mines = 'side.bomb-race = { UK.buildings = ["Elk Mine"], Japan.buildings = ["Fox Mine"] }'
    game = give(war(mines), "work Air Command")
    assert "enemies only" in refusal_of(game, "strike Elk Mine")
    assert race(give(game, "strike Fox Mine")).programmes["Japan"].buildings == {"Fox Mine": 1}


def test_each_power_is_asked_for_its_pick_and_a_script_may_pass_over_them():
    game = reloaded(give(war(DESIGNER), "work Drawing Office", "pick 1"))
    assert game.decision().seat == "Germany"
    give(game, "pass")
    assert [len(own.hand) for own in race(game).programmes.values()] == [3, 2, 2, 2, 2]


def test_the_computer_finishes_delegated_turns_after_the_rivals_have_picked():
    eager = "stock = { engineers = 1, scientists = 1, uranium = 8 }, built = ['Avocet']"
    game = give(war(f"side.bomb-race.USSR = {{ {eager} }}"), "delegate")
    assert game.decision().seat == "Germany"
    game = give(reloaded(game), "pick 1", "delegate", "pick 1", "pick 1")
    assert (race(game).left, game.state.agenda) == (0, ())


def test_a_power_without_its_capital_has_no_programme_turn():
    game = war('owners = { Russia = "Germany" }')
    assert "lost its capital" in refusal_of(game, "work Grant")
    assert "lost its capital" in refusal_of(game, "fund 1")


def test_each_part_can_be_left_out():
    built = 'side.bomb-race.USSR = { built = ["Vulture", "Raven"], stock = { money = 9 } }'
    game = war(built, '"manhattan.build"')
    assert "switch on manhattan.load" in refusal_of(game, "load Raven")
    assert "switch on manhattan.implosion-test" in refusal_of(game, "test Agate")
    game = give(war(built, '"manhattan.load"'), "load Raven")
    assert race(game).own.score >= 45
    assert not game.state.winner


def test_it_is_switched_on_and_off_between_turns():
    game = give(game_from("seed = 1"), "rules manhattan", "work Grant")
    assert "between turns" in refusal_of(game, "rules -manhattan")
    assert reloaded(give(game, "end turn", "rules -manhattan")).state.side_games == {}
    with pytest.raises(BadFile, match="no rule in force"):
        game_from(DESIGNER)


def test_two_powers_race_to_seventy():
    assert race(war('map = "eastern-front"')).target == 70


def test_the_programmes_are_exported_and_printed():
    game = war(
        'side.bomb-race.UK = { loaded = ["Flint"], damage = { "Elk Mine" = 2 }, counter = 6 }'
    )
    copy = game_from(scenario_text(game))
    assert race(copy).programmes == race(game).programmes
    assert (
        position.as_data(copy.state)["side_games"]["bomb-race"]["programmes"]["UK"]["counter"] == 6
    )


@pytest.mark.parametrize("level", [QUICK, STRONG], ids=["quick", "strong"])
def test_a_computer_pays_in_and_plays_its_turns_with_the_deck_face_down(level):
    game = war(DESIGNER)
    assert set(view(game.state, "USSR").state.side_games["bomb-race"].deck) == {HIDDEN}
    players = dict.fromkeys(game.state.board.powers, Computer(level))
    states = (state for _, state, _ in match.play(game.state, game.dice, players))
    game.state = next(state for state in states if state.power == "Germany")
    assert race(game).turns == 3
    assert race(game).programmes["USSR"] != race(war(DESIGNER)).programmes["USSR"]
