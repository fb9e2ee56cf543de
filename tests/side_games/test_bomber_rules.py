"""Section 20 of the bomber rules, a sentence at a time, alone and in the war."""

import pytest

from axisgame.side_games.air import gunnery, shots
from axisgame.side_games.air.state import Fate
from axisgame.side_games.air.types import BOMBERS
from tests.support import game_from, give, refusal_of, reloaded

ASTERN, AHEAD, ABEAM = (
    'at = [7, 5], facing = "east"',
    'at = [11, 5], facing = "west"',
    'at = [8, 3], facing = "south-east"',
)
FAR = "at = [1, 1]"


def bomber(kind="medium-bomber", more="", at="[9, 5]"):
    return f'{{ type = "{kind}", at = {at}{", " * bool(more)}{more} }}'


def fighter(where=ASTERN, kind="line-fighter", more=""):
    return f'{{ type = "{kind}", height = 3, {where}{", " * bool(more)}{more} }}'


class Sky:
    """In its scripts the raiders roll first for any gunnery, and then for their defence."""

    def __init__(self, in_the_war, *aircraft, stage="fire", raiders=(5,), fighters=(9,)):
        self.in_the_war = in_the_war
        head, seats = 'game = "air-battle"', ("Raiders", "Interceptors")
        if in_the_war:
            head, seats = 'rules = ["intercept"]\npower = "UK"', ("UK", "Germany")
        self.game = game_from(
            f"{head}\ndice = {{ {seats[0]} = {list(raiders)}, {seats[1]} = {list(fighters)} }}\n"
            f'[side.air-battle]\nstage = "{stage}"\naircraft = [{", ".join(aircraft)}]'
        )

    @property
    def fight(self):
        state = self.game.state
        return state.side_games["air-battle"] if self.in_the_war else state

    def __getitem__(self, name):
        return self.fight.aircraft[name]

    def do(self, *orders):
        for order in orders:
            self.game = give(reloaded(self.game), order)
        return self["B1"]

    def refusal(self, order):
        return refusal_of(self.game, order)

    def shot(self, aim="", target="B1"):
        return shots.shot(self.fight, self["F1"], self[target], aim)

    def threat(self):
        return gunnery.threat(self.fight, self["F1"])

    @property
    def log(self):
        return " ".join(event.text for entry in self.game.record for event in entry.events)


@pytest.fixture(params=[False, True], ids=["alone", "in the war"])
def sky(request):
    return lambda *args, **more: Sky(request.param, *args, **more)


def test_20a_bombers_declare_manoeuvres_and_changes_before_all_others(sky):
    planes = bomber(more="speed = 3"), fighter(FAR, more="speed = 3")
    s = sky(*planes, stage="move")
    assert "F1 is not due" in s.refusal("steer F1: straight")
    s.do("steer B1: left", "steer F1: straight")
    s = sky(*planes, stage="change")
    assert "F1 is not due" in s.refusal("change F1: hold")
    assert s.do("change B1: climb", "change F1: hold").height == 4


def test_20b_hits_mark_boxes_by_area_and_only_a_fighters_defence_falls(sky):
    hurt = "damage = { wings = 2 }"
    escort = fighter("at = [8, 5]", more=f'side = "raiders", {hurt}')
    s = sky(bomber(more=hurt), escort, fighter(), fighters=(10, 8, 1, 7))
    assert s.shot().defence == [("defence", 2)]
    assert s.shot(target="E1").defence == [("defence", 4), ("damage", -2)]
    assert s.do("shoot B1").damage == {"wings": 2, "fuselage": 1, "crew": 1}


def test_a_full_area_brings_a_bomber_down(sky):
    s = sky(bomber(more="damage = { crew = 3 }"), fighter(), fighters=(4, 1))
    assert s.do("shoot B1").fate is Fate.DOWN


@pytest.mark.parametrize(
    ("kind", "bonus"),
    [("light-bomber", 1), ("medium-bomber", 2), ("obsolescent-bomber", 3), ("late-fortress", 4)],
)
def test_20c_a_point_for_each_engine_but_not_for_30mm_cannon(sky, kind, bonus):
    assert dict(sky(bomber(kind), fighter()).shot().attack)["big target"] == bonus
    assert "big target" not in dict(sky(bomber(kind), fighter(kind="cannon-fighter")).shot().attack)


def test_20d_each_30mm_hit_marks_two_boxes_of_a_bomber_and_one_of_a_fighter(sky):
    cannon = fighter(kind="cannon-fighter")
    s = sky(bomber(), cannon, fighters=(6, 9, 5))
    assert s.do("shoot B1").damage == {"fuselage": 2, "wings": 2}
    s = sky(
        bomber(at="[9, 1]"),
        fighter("at = [9, 5]", more='side = "raiders"'),
        cannon,
        fighters=(5, 9),
    )
    s.do("shoot E1")
    assert s["E1"].damage == {"fuselage": 1}


@pytest.mark.parametrize("pilot", ["green", "average", "experienced", "ace"])
def test_20e_only_experienced_pilots_and_aces_choose_the_area(sky, pilot):
    s = sky(bomber("late-fortress"), fighter(more=f'pilot = "{pilot}"'), fighters=(8,))
    if pilot in ("green", "average"):
        assert "Only an experienced pilot or an ace" in s.refusal("shoot B1 at engines")
    else:
        assert list(s.do("shoot B1 at engines").damage) == ["engines"]


@pytest.mark.parametrize(
    ("where", "areas"),
    [
        (ASTERN, {"engines", "fuel"}),
        (AHEAD, {"engines", "crew"}),
        (ABEAM, set()),
        ('at = [8, 4], facing = "east"', set()),
    ],
)
def test_20e_engines_from_either_end_fuel_from_the_tail_and_crew_head_on(sky, where, areas):
    s = sky(bomber(), fighter(where, more='pilot = "ace"'))
    assert {shot.aim for shot in shots.shots(s.fight, s["F1"])} == {"", *areas}
    for area in {"engines", "fuel", "crew", "wings"} - areas:
        assert "only" in s.refusal(f"shoot B1 at {area}") or area == "wings"


def test_20e_an_aimed_attack_loses_the_big_target_bonus_and_nothing_else(sky):
    s = sky(bomber(), fighter(more='pilot = "ace"'))
    assert s.shot("fuel").attack == [each for each in s.shot().attack if each[0] != "big target"]
    assert len(s.shot("fuel").attack) == len(s.shot().attack) - 1


def test_20e_an_unmodified_10_spoils_only_an_aimed_attack(sky):
    def ace():
        return sky(bomber(), fighter(more='pilot = "ace"'), raiders=(10,), fighters=(10,))

    assert ace().do("shoot B1 at engines").damage == {}
    assert ace().do("shoot B1").damage


def test_20f_the_guns_fire_in_an_impulse_in_which_nobody_moves(sky):
    s = sky(bomber(more="speed = 2"), fighter(more="speed = 2"), stage="move")
    assert (s.fight.impulse, s.log.count("Gunners at F1")) == (3, 2)


def test_20f1_one_die_for_each_fighter_and_the_best_for_the_bombers(sky):
    planes = bomber("obsolescent-bomber"), bomber("late-fortress", at="[8, 5]"), bomber(at="[8, 6]")
    s = sky(*planes, fighter(), fighter(AHEAD), fighter(FAR))
    assert [s.log.count(f"Gunners at F{n}") for n in (1, 2, 3)] == [1, 1, 0]
    assert (s.threat().sides, s.threat().bomber.name) == (8, "B2")


@pytest.mark.parametrize(("where", "sides"), [(AHEAD, 20), (ABEAM, 12), (ASTERN, 10)])
def test_20f1_the_die_goes_by_class_and_position(sky, where, sides):
    assert sky(bomber(), fighter(where)).threat().sides == sides
    assert sky(bomber("superfortress"), fighter(where)).threat().sides < sides


def test_20f1_only_a_1_hits_and_class_and_neighbours_add_to_it(sky):
    def hits(*planes, face=1):
        return sky(*planes, fighter(), raiders=(face, 8, 5, 9))["F1"].hits

    assert [hits(bomber(), face=2), hits(bomber()), hits(bomber("superfortress"))] == [0, 1, 2]
    assert hits(bomber(), bomber(at="[8, 4]"), bomber(at="[8, 6]")) == 3


@pytest.mark.parametrize("kind", ["jet-fighter", "rocket-fighter"])
def test_20f11_the_next_die_against_jets_and_rockets_and_never_past_d20(sky, kind):
    places = [
        ("late-fortress", ASTERN),
        ("medium-bomber", ASTERN),
        ("medium-bomber", ABEAM),
        ("medium-bomber", AHEAD),
    ]
    assert [sky(bomber(b), fighter(at, kind)).threat().sides for b, at in places] == [
        10,
        12,
        20,
        20,
    ]


@pytest.mark.parametrize(("marked", "crippled"), [(1, False), (2, True)])
def test_20g_half_of_any_one_area_cripples(sky, marked, crippled):
    s = sky(
        bomber(more=f"damage = {{ wings = {marked}, fuselage = 3, crew = 1 }}"),
        fighter(),
        fighters=(4, 5),
    )
    plane = s.do("shoot B1")
    assert (plane.crippled, plane.loaded, plane.speed) == (crippled, not crippled, 3 - crippled)


def test_20g_half_of_an_odd_number_is_rounded_up(sky):
    assert [
        sky(bomber("early-fortress", f"damage = {{ fuel = {n} }}"), fighter())["B1"].crippled
        for n in (2, 3)
    ] == [False, True]


def test_20g_a_crippled_bomber_is_slower_shoots_worse_and_must_dive(sky):
    s = sky(bomber(more="damage = { wings = 3 }"), fighter())
    assert s.threat().sides == 12
    s.do("cease")
    for change in ("hold", "faster", "climb"):
        assert "must dive" in s.refusal(f"change B1: {change}")
    plane = s.do("change B1: dive")
    assert (plane.height, plane.speed) == (2, 2)


@pytest.mark.parametrize(
    ("more", "face", "height", "fate"),
    [
        ("loaded = false", 6, 3, Fate.FLYING),
        ("loaded = false", 5, 2, Fate.FLYING),
        ("loaded = true", 3, 3, Fate.FLYING),
        ("loaded = true", 2, 2, Fate.FLYING),
        ("loaded = false, height = 0", 6, 0, Fate.FLYING),
        ("loaded = false, height = 0", 5, 0, Fate.DOWN),
        ("loaded = true", 1, 3, Fate.DOWN),
    ],
)
def test_20g1_the_hollywood_roll_against_six_hits_with_the_engines_twice(
    sky, more, face, height, fate
):
    planes = bomber(more=f"damage = {{ engines = 2, wings = 2 }}, {more}"), fighter(FAR)
    plane = sky(*planes, stage="change", raiders=(face,)).do("change B1: hollywood")
    assert (plane.height, plane.fate) == (height, fate)


def test_20g1_a_1_breaks_it_up_even_when_the_bonus_would_do(sky):
    s = sky(bomber(more="damage = { crew = 2 }"), fighter(FAR), stage="change", raiders=(1,))
    assert s.do("change B1: hollywood").fate is Fate.DOWN


@pytest.mark.parametrize(("change", "height"), [("hollywood", 1), ("dive", 0)])
def test_20g_the_forced_dive_comes_once(sky, change, height):
    planes = bomber(more="damage = { wings = 4 }, height = 1"), fighter(FAR)
    s = sky(*planes, stage="change", raiders=(3,))
    s.do(f"change B1: {change}", "change F1: hold")
    while s.fight.impulse < 7:
        s.do("next")
    assert "has had its forced dive" in s.refusal("change B1: hollywood")
    plane = s.do("change B1: hold")
    assert (plane.height, plane.fate) == (height, Fate.FLYING)


def test_20g1_a_bomber_crippled_by_fire_dives_a_turn_later_and_has_no_bonus(sky):
    planes = bomber(more='damage = { engines = 1, wings = 1 }, fires = ["engines"]'), fighter(FAR)
    s = sky(*planes, stage="change", raiders=(3,))
    assert s.do("change B1: hold", "change F1: hold").crippled
    while s.fight.impulse < 7:
        s.do("next")
    assert "must dive" in s.refusal("change B1: hold")
    assert s.do("change B1: hollywood").height == 2


def test_20g1_a_sound_bomber_has_no_such_manoeuvre(sky):
    assert "no crippled" in sky(bomber(), fighter(FAR), stage="change").refusal(
        "change B1: hollywood"
    )


@pytest.mark.parametrize(
    ("marked", "face", "after", "fires", "fate"),
    [(1, 4, 1, (), Fate.FLYING), (1, 3, 2, ("fuel",), Fate.FLYING), (3, 3, 4, (), Fate.DOWN)],
)
def test_20h_a_fire_that_stays_marks_a_box_and_the_last_is_fatal(
    sky, marked, face, after, fires, fate
):
    burning = bomber(more=f'damage = {{ fuel = {marked} }}, fires = ["fuel"]')
    plane = sky(burning, fighter(FAR), stage="change", raiders=(face,)).do("change B1: dive 1")
    assert (plane.damage, plane.fires, plane.fate) == ({"fuel": after}, fires, fate)


def test_20h_a_fighter_is_lost_to_a_fire_that_stays(sky):
    s = sky(bomber(), fighter(FAR, more='fires = ["engines"]'), stage="change", fighters=(5,))
    s.do("change B1: hold", "change F1: hold")
    assert s["F1"].fate is Fate.DOWN


def test_20h1_two_levels_or_three_for_a_light_bomber_with_the_speed_of_two(sky):
    def burning(kind):
        return sky(bomber(kind, 'fires = ["fuel"], speed = 1'), fighter(FAR), stage="change")

    assert "2 levels at most" in burning("medium-bomber").refusal("change B1: dive 3")
    assert "2 levels at most" in burning("recon-plane").refusal("change B1: dive 3")
    two, three = (burning("light-bomber").do(f"change B1: dive {n}") for n in (2, 3))
    assert (two.height, three.height, two.speed) == (1, 0, three.speed)


def test_20i_there_are_ten_classes_and_no_two_are_alike():
    assert len({(k.engines, k.speed, k.defence, k.boxes, k.guns) for k in BOMBERS.values()}) == 10
