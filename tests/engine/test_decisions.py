"""Who is asked what. The cases show only where a script ends up."""

import pytest

from axisgame.core.dice import Dice
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import victory
from axisgame.engine.apply import apply, decision
from axisgame.engine.turn import PHASES
from axisgame.model.actions import Buy, Choose, EndPhase, Fight, Lose, Pick
from axisgame.model.decisions import Casualties, Orders
from tests.support import force_in, game_from, give


def board(power, units, dice="", phase="combat-move", more=""):
    return game_from(
        f'board = "empty"\npower = "{power}"\nphase = "{phase}"\n'
        f"dice = {{ {dice} }}\nunits = {{ {units} }}\n{more}"
    )


def caucasus(attackers, defenders, dice):
    game = board("Germany", f'Ukraine = "{attackers}", Caucasus = "{defenders}"', dice)
    return give(game, f"move {attackers}: Ukraine > Caucasus", "advance combat", "fight Caucasus")


def offered(game):
    waiting = decision(game.state)
    return waiting.seat, [f"{option.verb} {option.region}".strip() for option in waiting.options]


def warnings(game):
    return " ".join(PHASES[game.state.phase].warnings(game.state))


def test_the_defender_picks_before_the_attacker():
    game = caucasus("2 infantry, 1 armor", "2 infantry, 1 armor", "Germany = [3], USSR = [1, 6]")
    first = decision(game.state)
    assert (first.seat, first.count) == ("USSR", 1)
    assert first.default == Lose((Pick(1, "infantry", "USSR"),))
    assert decision(give(game, "lose 1 USSR armor").state).seat == "Germany"


def test_casualties_with_one_answer_are_not_asked():
    game = caucasus("1 armor", "3 infantry", "Germany = [3], USSR = [6]")
    assert offered(game) == ("Germany", ["press", "retreat Ukraine"])
    assert force_in(game, "Caucasus") == "1 Germany armor, 2 USSR infantry"


def test_a_side_that_loses_everything_is_not_asked():
    game = caucasus("3 armor", "1 infantry, 1 armor", "Germany = [3], USSR = [6]")
    assert isinstance(decision(game.state), Orders)


def test_allies_who_disagree_leave_the_choice_to_the_attacker():
    game = caucasus("1 armor", "2 USSR infantry, 1 UK fighter", "Germany = [3], USSR=[6], UK=[6]")
    assert offered(game) == ("USSR", ["disagree"])
    assert offered(give(game, "disagree")) == ("Germany", [])
    assert force_in(give(game, "lose 1 UK fighter"), "Caucasus").endswith("armor, 2 USSR infantry")


def test_the_owner_of_a_riding_fighter_is_asked():
    units = '"North Sea" = "1 UK carrier, 1 USA fighter", "Baltic Sea" = "1 Germany transport"'
    game = board("UK", units, "UK = [6], Germany = [1]")
    give(game, "move 1 carrier: North Sea > Baltic", "advance combat", "fight Baltic")
    assert offered(give(game, "lose 1 USA fighter")) == ("USA", ["agree", "refuse"])


def test_withdrawals_come_before_the_retreat():
    units = '"Baltic Sea" = "1 Germany submarine", "North Sea" = "1 UK submarine"'
    game = board("Germany", units + ', "Spain Sea Zone" = "1 Japan sub"', "Germany=[6], UK=[6]")
    give(game, "move 1 sub: Baltic > North Sea", "advance combat", "fight North Sea")
    assert offered(game) == ("Germany", ["stay", "withdraw Baltic Sea"])
    havens = ["withdraw Baltic Sea", "withdraw Barents Sea", "withdraw Eastern Canada Sea Zone"]
    assert offered(give(game, "stay")) == ("UK", ["stay", *havens])
    assert offered(give(game, "stay")) == ("Germany", ["press", "retreat Baltic Sea"])


def test_homeless_fighters_choose_between_deck_and_island():
    units = '"Wake sz" = "1 Japan submarine", "Hawaii sz" = "2 USA carrier, 3 USA fighter"'
    game = board("Japan", units, "Japan = [1], USA = [1]")
    give(game, "move 1 sub: Wake sz > Hawaii sz", "advance combat", "fight Hawaii sz")
    give(game, "lose 1 carrier (with 2 fighters)")
    assert offered(game) == ("USA", ["land Hawaii Sea Zone", "land Hawaiian Islands"])
    assert force_in(give(game, "land Hawaii sz"), "Hawaiian Islands") == "1 USA fighter"


def test_battleships_can_be_shared_between_two_landings():
    units = '"North Sea" = "2 UK transport, 2 UK armor, 2 UK battleship", '
    game = board("UK", units + 'France = "1 inf", Norway = "1 inf"', "UK = [4], Germany = [1]")
    give(game, "move 1 armor: North Sea > France", "move 1 armor: North Sea > Norway")
    give(game, "advance combat", "fight France")
    assert offered(game) == ("UK", ["bombard", "hold"])
    give(game, "bombard 1 battleship", "fight Norway")
    assert "with 1 battleship" in decision(game.state).prompt


def test_the_attacker_picks_what_a_gun_shoots_down():
    units = 'Ukraine = "1 fighter, 1 bomber", Karelia = "1 infantry, 1 aa-gun"'
    game = board("Germany", units, "USSR = [1, 6]")
    give(game, "move 1 fighter, 1 bomber: Ukraine > Karelia", "advance combat")
    waiting = decision(game.state)
    assert isinstance(waiting, Casualties)
    assert waiting.seat == "Germany"
    assert [group.kind for group in waiting.groups] == ["fighter", "bomber"]


def test_the_door_takes_only_the_answer_asked_for():
    game = caucasus("1 armor", "1 infantry", "Germany = [6], USSR = [6]")
    for action in (EndPhase(), Fight("Caucasus"), Choose("withdraw", "Ukraine")):
        with pytest.raises(Refusal, match="That must wait"):
            apply(game.state, action, game.dice)


def test_the_door_leaves_the_old_state_as_it_was():
    state = game_from('phase = "purchase"').state
    before = state.copy()
    after, events = apply(state, Buy((Pick(2, "armor"),)), Dice(0))
    assert state == before
    assert after.cash["USSR"] == 14
    assert [event.amount for event in events if event.kind is EventKind.PAID] == [-10]


def test_buying_what_cannot_be_placed_is_warned_of():
    game = board("UK", '"North Sea" = "1 Germany submarine"', phase="purchase")
    assert EventKind.WARNING not in [event.kind for event in game.order("buy 1 infantry")]
    assert "nowhere to place 1 transport" in game.order("buy 1 transport")[-1].text
    assert "1 infantry, 1 transport" in warnings(give(game, "advance placement"))


def test_aircraft_that_have_not_landed_are_warned_of():
    game = caucasus("1 fighter", "1 infantry", "Germany = [1], USSR = [6]")
    assert "1 fighter in Caucasus" in warnings(give(game, "advance noncombat-move"))
    assert warnings(give(game, "move 1 fighter: Caucasus > Ukraine")) == ""


def test_the_individual_winner_gained_most_in_proportion():
    owners = 'owners = { Russia = "Germany", UK = "Japan" }'
    game = give(board("Japan", "", more=owners), "end turn")
    assert victory.individual_winners(game.state) == ["Japan"]
    assert decision(game.state) is None
