"""The air battle inside the war. The bomber rules themselves are in tests/side_games."""

import pytest

from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK
from axisgame.side_games.air.state import Fate
from tests.support import force_in, game_from, give, refusal_of, reloaded

RAID = "raid 2 bomber, 1 fighter: Western Europe > Germany"


def raid(rules='"intercept"', more="", power="UK", order=RAID, seed=1):
    game = game_from(
        f'rules = [{rules}]\npower = "{power}"\nphase = "combat-move"\nseed = {seed}\n{more}\n'
        f'owners = {{ "Western Europe" = "{power}" }}\n[units]\n'
        '"Western Europe" = "1 infantry, 1 fighter, 2 bomber"\n'
        'Germany = "1 infantry, 1 aa-gun, 3 fighter"'
    )
    return give(game, order, "advance combat")


def fight(game):
    return game.state.side_games["air-battle"]


def log(game):
    return " ".join(event.text for entry in game.record for event in entry.events)


def test_the_defender_chooses_who_rises_and_each_unit_is_a_piece():
    game = reloaded(give(raid(), "intercept 2 fighter"))
    assert list(fight(game).aircraft) == ["B1", "B2", "E1", "F1", "F2"]
    assert (game.decision().seat, "AA fire" in log(game)) == ("UK", False)
    assert give(raid(), "hold").state.side_games == {}


@pytest.mark.parametrize("seed", range(8))
def test_losses_leave_the_map_aa_follows_and_only_loads_are_dropped(seed):
    game = give(raid(seed=seed), "intercept", "resolve")
    planes = fight(game).aircraft.values()
    there = {unit.id for unit in game.state.at("Germany")}
    assert not [p.name for p in planes if p.fate is Fate.DOWN and p.unit in there]
    assert all(p.unit in there for p in planes if p.name[0] == "F" and p.fate is not Fate.DOWN)
    give(game, "advance noncombat-move")
    there = {unit.id for unit in game.state.at("Germany")}
    loads = sum(p.fate is Fate.THROUGH and p.unit in there for p in planes)
    thrown = [t for entry in game.record for e in entry.events for t in e.throws]
    assert sum(throw.count for throw in thrown if throw.purpose == "bomber") == loads
    escorts = sum(p.name[0] == "E" and p.fate is not Fate.DOWN for p in planes)
    through = sum(p.fate is Fate.THROUGH for p in planes)
    assert sum(t.count for t in thrown if t.purpose == "aa-gun") == through + escorts
    assert "AA fire" not in log(game).partition("The fight is over")[0]
    assert give(game, "end turn").state.side_games == {}


def test_a_script_leaves_the_fight_to_the_computer_and_the_log_stays_short():
    game = give(raid(), "intercept", "advance noncombat-move")
    assert "The fight is over" in log(game)
    assert len(give(raid(), "intercept", "resolve").record[-1].events) < 30


@pytest.mark.parametrize("other", ["special.fighter-escort", "experimental.bomber-escort"])
@pytest.mark.parametrize("answer", ["hold", "intercept 1 fighter"])
def test_no_other_rules_interception_is_rolled(other, answer):
    game = give(raid(f'"intercept", "{other}"'), answer, "advance noncombat-move")
    thrown = [t for entry in game.record for e in entry.events for t in e.throws]
    assert log(game).count("Intercepting") == (answer != "hold")
    assert "fighter" not in {throw.purpose for throw in thrown}


@pytest.mark.parametrize(
    ("power", "more", "bomber", "fighter", "pilot"),
    [
        ("UK", "", "medium-bomber", "line-fighter", "experienced"),
        ("USSR", "", "obsolescent-bomber", "line-fighter", "experienced"),
        ("USA", "round = 5", "late-fortress", "cannon-fighter", "average"),
        (
            "USA",
            'tech = { USA = ["heavy"], Germany = ["jet"] }',
            "superfortress",
            "jet-fighter",
            "experienced",
        ),
        ("UK", 'round = 7\ntech = { Germany = ["jet"] }', "late-fortress", "cannon-jet", "green"),
    ],
)
def test_aircraft_follow_the_power_the_round_and_the_advances(power, more, bomber, fighter, pilot):
    planes = fight(give(raid(more=more, power=power), "intercept")).aircraft
    assert (planes["B1"].type, planes["F2"].type, planes["F2"].pilot) == (bomber, fighter, pilot)


def test_without_the_classes_every_bomber_is_a_medium_one():
    game = give(raid('"intercept.air-battle"', power="USA"), "intercept")
    assert fight(game).aircraft["B1"].type == "medium-bomber"


def test_a_roll_of_twelve_is_one_die_and_real_dice_can_be_put_away():
    game = give(raid(), "dice real", "intercept")
    while not getattr(game.decision(), "throws", ()):
        give(game, "next")
    assert "A die here shows" in refusal_of(game, "roll " + " 25" * len(game.decision().throws))
    assert not getattr(give(reloaded(game), "dice auto").decision(), "throws", ())


def test_its_orders_say_when_there_is_no_fight_and_share_a_verb_with_the_programme():
    assert "no air battle under way" in refusal_of(game_from('rules = ["intercept"]'), "next")
    game = give(raid('"intercept", "manhattan"'), "intercept", "delegate")
    assert len(fight(game).delegated) == 1


def test_a_computer_defends_against_a_person():
    game, germany = raid(), {"Germany": Computer(QUICK)}
    while not game.state.side_games or fight(game).agenda:
        for _, state, _ in match.play(game.state, game.dice.copy(), germany):
            game.state = state
        if fight(game).agenda:
            assert game.decision().seat == "UK"
            give(game, "next")
    assert "Germany" in force_in(game, "Germany")
    assert fight(game).turn > 1
