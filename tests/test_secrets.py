"""Nothing tells a seat of a hidden hand, or of the dice and cards to come."""

import pytest
from attrs import evolve

from axisgame import Game
from axisgame.core.agenda import Action, Decision
from axisgame.engine import displays
from axisgame.engine.view import view
from axisgame.side_games.race.rules import SIDE_RULES
from axisgame.storage.export import write_scenario
from axisgame.storage.history.branching import branch
from axisgame.storage.history.past import Past
from tests.support import game_from, give, refusal_of, reloaded

RACE = """
game = "bomb-race"
seed = 7
orders = "work Drawing Office\\npick 1"
[side.bomb-race.Red]
stock = {{ money = 20, engineers = 4, scientists = 4, uranium = {uranium} }}
hand = ["Avocet"]
"""
WAR = """
rules = ["manhattan", "special.event-cards"]
seed = 3
power = "Germany"
dice = {{ Germany = [1] }}
[side.bomb-race.Germany]
hand = ["Flint"]
[side.bomb-race.UK]
hand = ["{design}"]
"""
CARDS = "special.event-cards"


def war(design="Avocet", card=0):
    game = game_from(WAR.format(design=design))
    name = [c.name for c in game.state.rules.events.values() if c.side == "Allies"][card]
    game.state.memory[CARDS] = {**game.state.memory[CARDS], f"held {name}": 9}
    return game


def exported(game):
    return write_scenario(game).read_text()


@pytest.mark.parametrize("uranium", [0, 8])
def test_a_picker_learns_nothing_by_building_for_a_rival(uranium):
    game = game_from(RACE.format(uranium=uranium))
    answers = {refusal_of(game, f"build {name}") for name in ("Avocet", "Heron")}
    assert answers == {"That must wait: Blue is picking a design."}


def test_a_seat_may_still_leave_its_own_pick_and_build():
    game = game_from(RACE.format(uranium=8).replace("\\npick 1", "\\nbuild Avocet"))
    assert game.state.programmes["Red"].built == ("Avocet",)


def test_a_side_that_is_discarding_cannot_try_the_next_sides_cards():
    game = game_from(f'rules = ["{CARDS}"]\nphase = "placement"\nseed = 1')
    names = [c.name for c in game.state.rules.events.values() if c.side == "Allies"]
    game.state.memory[CARDS] = {f"held {name}": n for n, name in enumerate(names[:4], start=1)}
    give(game, "end phase")
    theirs = [c.name for c in game.state.rules.events.values() if c.side == "Axis"]
    assert {refusal_of(game, f"play: {name}") for name in theirs} == {
        f"That must wait. {game.decision().prompt}"
    }


def test_a_refusal_does_not_foretell_the_next_round():
    game = game_from(
        'seed = 1\nphase = "combat-move"\n[units]\nKarelia = "12 USSR infantry, 12 USSR armor"\n'
        'Ukraine = "30 Germany infantry, 12 Germany armor"'
    )
    give(game, "move 12 infantry, 12 armor: Karelia > Ukraine", "advance combat", "fight Ukraine")
    while not game.decision().takes(game.read("press")):
        game.play(game.decision().default)
    futures = (evolve(game.fork(), dice=evolve(game.dice, seed=seed)) for seed in range(8))
    (answer,) = {refusal_of(each, "lose 1 Germany armor") for each in futures}
    assert "still to come" in answer


def test_a_trial_has_dice_of_its_own():
    game = war()
    before, trials = game.fork(), [game.trial_copy() for _ in range(2)]
    assert len({each.dice.seed for each in (game, *trials)}) == 3
    assert not trials[0].dice.scripts and game == before
    assert refusal_of(trials[0], "edit roll") == "There is no roll to take back."


def test_a_trial_keeps_only_the_hands_that_the_player_may_see():
    game = war()
    trials = [game.trial_copy() for _ in range(12)]
    races = [trial.state.side_games["bomb-race"] for trial in trials]
    assert {race.programmes["Germany"].hand for race in races} == {("Flint",)}
    assert len({race.programmes["UK"].hand for race in races}) > 1
    assert not any(SIDE_RULES.first_fault(race, hosted=True) for race in races)
    state = reloaded(trials[0]).state
    assert displays.hand(state, "Axis") == displays.hand(game.state, "Axis") != []
    assert displays.hand(game.state, "Allies") and not displays.hand(state, "Allies")


def test_an_export_is_the_same_whatever_the_other_side_holds():
    text = exported(war("Avocet", 0))
    assert text == exported(war("Heron", 1)) and "Flint" in text


def test_in_a_computers_turn_an_export_leaves_out_the_computers_hand():
    text = exported(give(war(), "seat Germany: quick"))
    assert "Avocet" in text and "Flint" not in text


def twins():
    """Two wars that differ only in what Germany may not know."""
    one, other = war("Avocet", 0), war("Heron", 1)
    other.dice = evolve(other.dice, seed=4)
    assert one.state != other.state
    return one, other


def test_a_seat_has_the_same_view_offers_and_refusals_whatever_is_hidden_from_it():
    one, other = twins()
    assert vars(view(one.state, "Germany")) == vars(view(other.state, "Germany"))
    assert view(one.state, "UK").state != view(other.state, "UK").state
    assert Game(one).view("Germany") == Game(other).view("Germany")
    assert Game(one).offers() == Game(other).offers()
    theirs = [c.name for c in one.state.rules.events.values() if c.side == "Allies"][:2]
    for verb in ("build", "load", "test"):
        for order in (f"{verb} Avocet", f"{verb} Heron", *(f"play: {name}" for name in theirs)):
            assert refusal_of(one, order) == refusal_of(other, order)


def test_a_view_has_the_seats_own_cards_and_the_number_of_a_rivals_designs():
    seen = Game(war()).view("Germany")
    programmes = seen["side_games"]["bomb-race"]["programmes"]
    assert (programmes["Germany"]["hand"], programmes["UK"]["hand"]) == (["Flint"], [None])
    assert len(seen["cards"]) == 1


def test_a_question_about_cards_shows_its_answers_only_to_those_who_hold_them():
    game = game_from(f'rules = ["{CARDS}"]\nphase = "placement"\nseed = 1')
    names = [c.name for c in game.state.rules.events.values() if c.side == "Allies"]
    game.state.memory[CARDS] = {f"held {name}": n for n, name in enumerate(names[:4], start=1)}
    asked = give(game, "end phase").decision()
    assert view(game.state, "UK").decision == asked
    assert view(game.state, "Japan").decision == Decision(asked.seat, asked.prompt, Action())


def test_only_the_picker_sees_the_designs_on_offer():
    game = war()
    race = game.state.side_games["bomb-race"]
    race.programmes["Germany"].stock.update(engineers=4, scientists=4)
    race.programmes["Germany"].staff.update(engineers=4, scientists=4)
    give(game, "work Drawing Office")
    own, ally = (view(game.state, seat) for seat in ("Germany", "Japan"))
    assert all(own.state.side_games["bomb-race"].draft)
    assert not any(ally.state.side_games["bomb-race"].draft)
    assert ally.decision.default == Action() != own.decision.default


def test_an_order_that_was_tried_in_a_view_leaves_the_hidden_cards_in_the_game():
    game = give(war(), "advance combat-move")
    seen, order = game.view(), game.read("move 1 infantry: Ukraine > Karelia")
    assert seen.allows(order)
    after, _ = seen.apply(game.state, order, game.dice)
    game.play(order)
    assert after == game.state


def test_a_cards_age_tells_nothing_of_the_other_hand():
    games = [game_from(f'rules = ["{CARDS}"]\nseed = 1') for _ in range(2)]
    games[1].state.memory[CARDS] = dict.fromkeys(games[1].state.memory[CARDS], 7)
    one, other = (give(game, "end turn").view("Germany") for game in games)
    assert len(one.hand) == 1
    assert one.state.memory == other.state.memory


def test_a_branch_has_only_the_viewers_cards():
    game = game_from(WAR.format(design="Avocet"))
    give(game, "advance noncombat-move", "end turn")
    past = Past(game)
    turn = past.timeline.moments[past.timeline.turns[-1]]
    branches = [branch(past, turn, "new").state for _ in range(8)]
    assert game.viewer == "UK"
    assert displays.hand(game.state, "Axis")
    assert not displays.hand(branches[0], "Axis")
    assert displays.hand(branches[0], "Allies") == displays.hand(game.state, "Allies")
    races = [state.side_games["bomb-race"].programmes for state in branches]
    assert {race["UK"].hand for race in races} == {("Avocet",)}
    assert len({race["Germany"].hand for race in races}) > 1


def test_what_anybody_may_see_has_only_the_number_of_designs():
    in_the_war = Game(war()).view()["side_games"]["bomb-race"]["programmes"]
    assert in_the_war["Germany"]["hand"] == in_the_war["UK"]["hand"] == [None]
    alone = Game(game_from(RACE.format(uranium=0))).view()["programmes"]
    assert set(alone["Red"]["hand"]) == {None}
