"""The air battle on its own: the flight rules, the files, real dice and the computer."""

import json
import random
from collections import Counter

import pytest

from axisgame.core.agenda import Rolling
from axisgame.core.refusal import BadFile, Refusal
from axisgame.side_games.air import flight, hexes, shots
from axisgame.side_games.air.setup import set_fights
from axisgame.side_games.air.state import Fate
from axisgame.side_games.air.types import BOMBERS
from axisgame.storage import saves
from tests.side_games.random_pilot import air_proposals
from tests.side_games.test_bomber_rules import ABEAM, AHEAD, ASTERN, FAR, Sky, bomber, fighter
from tests.support import SOAK, game_from, give, refusal_of, reloaded

SLOW = bomber(more="speed = 1", at="[15, 9]")


def set_fight(name, seed=1):
    return game_from(f'game = "air-battle"\nseed = {seed}\nside.air-battle.fight = "{name}"')


def moving(more="", kind="line-fighter", where=ASTERN):
    return Sky(False, SLOW, fighter(where, kind, more), stage="move")


def test_speed_is_how_many_of_the_six_impulses_an_aircraft_moves_in():
    assert [sum(flight.moves_in(s, i) for i in range(1, 7)) for s in range(1, 7)] == [*range(1, 7)]


@pytest.mark.parametrize(
    ("how", "place", "facing", "height", "speed"),
    [
        ("straight", [8, 5], "east", 3, 5),
        ("left", [8, 4], "north-east", 3, 5),
        ("turn right", [8, 6], "south-east", 3, 5),
        ("tight left", [7, 4], "north-west", 3, 4),
        ("roll right", [8, 6], "east", 3, 5),
        ("half loop", [7, 5], "west", 4, 4),
    ],
)
def test_each_manoeuvre(how, place, facing, height, speed):
    s = moving()
    s.do(f"steer f1: {how}")
    plane = s.game.side_rules.as_data(s.fight)["aircraft"]["F1"]
    assert [plane[key] for key in ("at", "facing", "height", "speed")] == [
        place,
        facing,
        height,
        speed,
    ]


def test_an_illegal_manoeuvre_says_why():
    assert "speed of 3" in moving("speed = 2").refusal("steer F1: tight left")
    assert "not agile" in moving(kind="heavy-fighter").refusal("steer F1: tight left")
    assert "too green" in moving('pilot = "green"').refusal("steer F1: half loop")
    (s := moving()).do("steer F1: tight left")
    assert "two in a row" in s.refusal("steer F1: half loop")
    s = Sky(False, bomber(more="speed = 3"), fighter(FAR, more="speed = 1"), stage="move")
    assert "too heavy" in s.refusal("steer B1: roll left")
    s.do("steer B1: left")
    assert "straight between turns" in s.refusal("steer B1: left")


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("steer", "Write it like this"),
        ("steer F1", "Write it like this"),
        ("steer F9: left", "no aircraft called"),
        ("steer F1: sideways", "no manoeuvre"),
        ("shoot B1", "That must wait"),
        ("roll 3", "That must wait"),
        ("buy 1 fighter", "no order"),
    ],
)
def test_a_bad_order_says_why(order, reason):
    assert reason in moving().refusal(order)


def test_a_formation_is_ordered_as_one_and_better_pilots_move_later():
    game, asked = set_fight("daylight-box"), []
    while game.state.impulse == 2:
        asked.append(game.decision().names)
        give(game, "steer all: straight")
    assert asked == [
        ("B1", "B2", "B3", "B4", "B5", "B6"),
        ("E1", "E2"),
        ("F1",),
        ("F2", "F3"),
        ("F4",),
    ]


def test_fire_is_forward_at_short_range_and_within_a_level():
    def targets(where, more=""):
        s = Sky(False, bomber(more=more), fighter(where), stage="move")
        return [shot.target.name for shot in shots.shots(s.fight, s["F1"])]

    assert targets(ASTERN) == targets(ASTERN, "height = 2") == ["B1"]
    assert targets(ASTERN, "height = 1") == targets('at = [6, 5], facing = "east"') == []
    assert targets('at = [7, 5], facing = "west"') == []
    for facing in range(6):
        assert {hexes.seen_from((4, 4), facing, h) for h in hexes.arc((4, 4), facing)} == {
            *hexes.AHEAD
        }


def test_the_chance_shown_is_the_chance_of_the_dice():
    shot = Sky(False, bomber("late-fortress"), fighter()).shot()
    rolls = [(a, d) for a in range(1, 11) for d in range(1, 11)]
    planes = bomber("late-fortress"), fighter()
    hit = sum(
        bool(Sky(False, *planes, raiders=(5, d), fighters=(a, 9)).do("shoot B1").hits)
        for a, d in rolls
    )
    assert hit / 100 == shot.chance


def test_the_better_shot_is_the_more_dangerous_place():
    ahead, abeam, astern = (
        Sky(False, bomber("early-fortress"), fighter(at)) for at in (AHEAD, ABEAM, ASTERN)
    )
    assert astern.shot().chance > ahead.shot().chance > abeam.shot().chance
    assert astern.threat().sides < abeam.threat().sides < ahead.threat().sides


def test_an_escort_spoils_the_aim():
    def edge(*escort):
        return (
            Sky(
                False, bomber(), *(fighter(at, more='side = "raiders"') for at in escort), fighter()
            )
            .shot()
            .edge
        )

    assert [edge() - edge(at) for at in (FAR, "at = [7, 7]", "at = [5, 5]")] == [0, 2, 4]


def test_it_ends_when_the_last_bomber_is_through_or_gone():
    planes = (
        bomber(at="[16, 5]"),
        bomber(more="loaded = false", at="[16, 7]"),
        fighter(FAR, more="speed = 1"),
    )
    s = Sky(False, *planes, stage="move")
    s.do("steer all: straight")
    assert (s["B1"].fate, s["B2"].fate, s.fight.winner) == (Fate.THROUGH, Fate.LEFT, "Raiders")
    assert "is over" in s.refusal("next")


def test_after_twelve_turns_the_bombers_turn_back():
    s = Sky(False, bomber("light-bomber", at="[4, 5]"), fighter("at = [19, 5]"), stage="move")
    while asked := s.game.decision():
        give(s.game, f"{asked.verb} all: {'left' if asked.verb == 'steer' else 'hold'}")
    assert (s.fight.turn, s.fight.winner) == (12, "Interceptors")


def test_real_dice_are_asked_for_with_their_sides_and_undo_stops_at_them():
    s = Sky(False, bomber(), fighter())
    s.do("dice real", "shoot B1", "undo", "shoot B1")
    assert [(t.roller, t.sides) for t in s.game.decision().throws] == [
        ("Interceptors", 10),
        ("Raiders", 10),
    ]
    assert "1 to 10" in s.refusal("roll 11 1")
    s.do("roll 2 4")
    assert isinstance(s.game.decision(), Rolling)
    assert s.do("roll 10").damage == {"fuselage": 1}
    assert "never taken back" in s.refusal("undo")


def test_the_set_fights_use_every_class():
    used = {each.type for plan in set_fights().values() for each in plan.aircraft}
    assert used >= BOMBERS.keys()


@pytest.mark.parametrize(
    ("aircraft", "reason"),
    [
        (bomber("zeppelin"), "no aircraft type"),
        (bomber(at="[40, 5]"), "off the field"),
        (bomber(more="height = 9"), "height from 0 to 5"),
        (bomber(more="damage = { crew = 4 }"), "cannot fly"),
        (bomber(more="count = 1000000000"), "200 aircraft"),
        (bomber(more='fires = ["wings"]'), "area that burns"),
    ],
)
def test_an_impossible_scenario_is_refused(aircraft, reason):
    with pytest.raises(BadFile, match=reason):
        Sky(False, aircraft)


@pytest.mark.parametrize(
    "agenda",
    [
        [{"step": "air.fly", "names": ["B9"]}],
        [{"step": "next-turn"}],
        [{"step": "air.end-impulse"}],
        [
            {"step": "air.fly", "names": ["B1"]},
            {"step": "air.locate", "name": "B1", "roller": "", "hits": 10**9},
        ],
    ],
)
def test_an_impossible_save_is_refused(agenda):
    data = json.loads(saves.Writer().text(set_fight("jets")))
    data["position"]["agenda"] = agenda
    with pytest.raises(BadFile, match="damaged"):
        saves.from_text(json.dumps(data))


@pytest.mark.parametrize("name", set_fights())
def test_the_random_pilot_and_its_reloaded_twin(name):
    done = Counter()
    for seed in range(20 if SOAK else 2):
        game = give(set_fight(name, seed), *["dice real"] * (seed % 2))
        twin, draw = game.fork(), random.Random(seed)
        while game.decision():
            before = game.state.copy(), game.dice.copy()
            for order in air_proposals(game.state, draw, patience=300):
                try:
                    game.play(order)
                    break
                except Refusal:
                    assert (game.state, game.dice) == before
            text = game.record[-1].order
            assert twin.read(text) == order
            del twin.record[: -len(twin.undoable) - 1]
            twin = reloaded(give(twin, text))
            assert (twin.state, twin.dice) == (game.state, game.dice)
            done[text.split()[0]] += 1
        assert game.state.winner
        assert "is over" in refusal_of(game, "resolve")
    assert done.keys() >= {"steer", "change", "shoot", "roll"}


def test_a_side_that_is_left_to_the_computer_is_not_asked_again():
    game = give(set_fight("daylight-box"), "delegate")
    seats = set()
    while asked := game.decision():
        seats.add(asked.seat)
        give(game, "next")
    assert seats == {"Interceptors"}
