"""The bomb actions and the victory, a sentence of the rules at a time, alone and in the war."""

import pytest

from axisgame.side_games.race.pieces import BOMBS
from axisgame.side_games.race.state import COUNTER
from tests.support import game_from, give, refusal_of, reloaded

READY = "money = 20, uranium = 8, plutonium = 8, bombers = 3, engineers = 4, scientists = 4"


class Table:
    """The first seat's programme as given, in a race of five or in the war."""

    def __init__(self, in_the_war, programme, stock=READY, rival=""):
        self.in_the_war = in_the_war
        self.seat, other = ("USSR", "Germany") if in_the_war else ("Red", "Blue")
        head = 'rules = ["manhattan"]' if in_the_war else 'game = "bomb-race"\nplayers = 5'
        self.game = game_from(
            f"{head}\nseed = 1\n[side.bomb-race.{self.seat}]\nstock = {{ {stock} }}\n{programme}\n"
            f"[side.bomb-race.{other}]\n{rival}"
        )

    @property
    def race(self):
        state = self.game.state
        return state.side_games["bomb-race"] if self.in_the_war else state

    @property
    def own(self):
        return self.race.programmes[self.seat]

    def do(self, *orders):
        """Each order is given to a game that has just been saved and loaded."""
        for order in orders:
            self.game = give(reloaded(self.game), order)
        return self.own

    def next_turn(self):
        self.do("pass", *["retrieve"] * (0 if self.in_the_war else 4))

    def refusal(self, order):
        return refusal_of(self.game, order)


@pytest.fixture(params=[False, True], ids=["alone", "in the war"])
def table(request):
    return lambda *args, **more: Table(request.param, *args, **more)


def test_any_number_of_bomb_actions_go_anywhere_in_a_placing_turn(table):
    t = table('hand = ["Avocet", "Agate", "Basalt"]\nbuildings = ["Badger Mine"]')
    t.do("build Avocet", "work Grant", "load Avocet", "build Agate", "work Badger Mine")
    own = t.do("test Agate", "build Basalt")
    assert own.score == BOMBS["Avocet"].points + 5 + 8 + BOMBS["Basalt"].tested


def test_a_bomb_action_is_no_part_of_a_retrieving_turn(table):
    t = table('hand = ["Avocet"]')
    t.do("build Avocet")
    assert "placing turn" in t.refusal("retrieve")


def test_nothing_but_a_bomb_action_scores(table):
    t = table('buildings = ["Badger Mine"]\nhand = ["Avocet"]')
    assert t.do(f"construct {t.race.market[0]}", "work Badger Mine").score == 0


def test_building_takes_the_card_the_workers_and_the_fuel_and_scores_at_once(table):
    t = table('hand = ["Kestrel"]')
    own = t.do("build Kestrel")
    assert (own.hand, own.built, own.score) == ((), ("Kestrel",), BOMBS["Kestrel"].points)
    assert (own.stock["uranium"], own.stock["plutonium"]) == (2, 8)
    assert (own.stock["engineers"], own.stock["scientists"]) == (2, 2)
    assert [shift.crew for shift in t.race.on("Kestrel")] == [{"engineers": 2, "scientists": 2}]


@pytest.mark.parametrize(
    ("stock", "order", "reason"),
    [
        (READY, "build Heron", "no Heron in hand"),
        ("uranium = 3, engineers = 1", "build Avocet", "short of 1 scientist"),
        ("uranium = 2, engineers = 1, scientists = 1", "build Avocet", "short of 1 uranium"),
        ("plutonium = 8, engineers = 1, scientists = 1", "build Avocet", "short of 3 uranium"),
        ("uranium = 8, engineers = 1, scientists = 1", "build Agate", "short of 3 plutonium"),
    ],
)
def test_building_says_what_is_missing(table, stock, order, reason):
    assert reason in table('hand = ["Avocet", "Agate"]', stock).refusal(order)


def test_workers_who_are_out_cannot_build(table):
    t = table('hand = ["Avocet"]', "uranium = 3, engineers = 1, scientists = 1")
    t.do("work Army Contract")
    assert "short of 1 engineer" in t.refusal("build Avocet")


def test_a_plutonium_bomb_scores_its_lower_value_before_a_test(table):
    assert table('hand = ["Flint"]').do("build Flint").score == BOMBS["Flint"].points


def test_a_test_raises_plutonium_bombs_built_earlier_and_later_but_no_uranium_one(table):
    t = table('built = ["Agate", "Basalt", "Avocet"]\nhand = ["Chert"]')
    after = 8 + BOMBS["Basalt"].tested + BOMBS["Avocet"].points
    assert t.do("test Agate").score == after
    assert t.do("build Chert").score == after + BOMBS["Chert"].tested


def test_a_rivals_test_raises_nothing(table):
    t = table('hand = ["Flint"]', rival="counter = 8")
    assert t.do("build Flint").score == BOMBS["Flint"].points


def test_only_a_plutonium_bomb_that_one_has_built_is_tested(table):
    t = table('built = ["Avocet"]\nhand = ["Agate"]', rival='built = ["Flint"]')
    assert "uranium" in t.refusal("test Avocet")
    assert "no built bomb" in t.refusal("test Agate")
    assert "no built bomb" in t.refusal("test Flint")


def test_there_is_one_test_in_a_game(table):
    t = table('built = ["Agate", "Basalt"]')
    t.do("test Agate")
    t.next_turn()
    assert "only one" in t.refusal("test Basalt")


def test_a_tested_bomb_goes_under_the_deck_and_its_workers_to_the_counter(table):
    t = table('hand = ["Agate"]')
    own = t.do("build Agate", "test Agate")
    assert (own.built, t.race.under, own.stock["scientists"]) == ((), ("Agate",), 3)
    assert [(s.place, s.crew) for s in t.race.shifts] == [
        (COUNTER, {"engineers": 1, "scientists": 1})
    ]
    t.next_turn()
    assert t.do("retrieve").stock["scientists"] == 4


def test_a_test_takes_the_highest_counter_that_is_left(table):
    t = table('built = ["Zircon"]', rival="counter = 8")
    assert (t.do("test Zircon").score, t.race.counters) == (6, (4, 2, 0))


def test_a_tested_bomb_loses_its_points_and_its_loading(table):
    own = table('loaded = ["Zircon"]').do("test Zircon")
    assert (own.score, own.loaded, own.stock["bombers"]) == (8, (), 3)


def test_loading_takes_its_cost_and_a_bomber_for_five_points(table):
    own = table('built = ["Kestrel"]').do("load Kestrel")
    assert own.score == BOMBS["Kestrel"].points + 5
    assert (own.stock["money"], own.stock["bombers"]) == (20 - BOMBS["Kestrel"].loading, 2)


def test_a_bomb_is_loaded_once_and_markers_never_run_out(table):
    t = table('built = ["Agate", "Basalt", "Chert"]')
    assert len(t.do("load Agate", "load Basalt", "load Chert").loaded) == 3
    t.next_turn()
    assert "only once" in t.refusal("load Agate")


def test_loading_says_what_is_missing(table):
    cards = 'built = ["Kestrel"]\nhand = ["Avocet"]'
    assert "short of $1" in table(cards, "money = 4").refusal("load Kestrel")
    assert "short of 1 bomber" in table(cards, "money = 9, bombers = 0").refusal("load Kestrel")
    assert "no built bomb" in table(cards).refusal("load Avocet")


def test_a_bomber_that_carries_a_bomb_makes_no_strike(table):
    t = table('built = ["Avocet"]', "money = 9, bombers = 1", rival='buildings = ["Elk Mine"]')
    t.do("work Air Command", "load Avocet")
    assert "short of 1 bomber" in t.refusal("strike Elk Mine")


def test_the_bomb_action_that_reaches_the_target_wins_at_once(table):
    t = table('built = ["Vulture", "Raven"]')
    assert 40 <= t.own.score < 45
    t.do("load Raven")
    assert t.race.winner == t.seat
    assert t.game.state.winner == ("Allies" if t.in_the_war else "Red")
    assert "is over" in t.refusal("pass")


@pytest.mark.parametrize(
    ("players", "target", "counters"),
    [(2, 70, (6, 0)), (3, 60, (8, 4, 0)), (4, 50, (6, 4, 2, 0)), (5, 45, (8, 6, 4, 2, 0))],
)
def test_the_target_and_the_counters_go_by_the_number_of_programmes(players, target, counters):
    race = game_from(f'game = "bomb-race"\nplayers = {players}').state
    assert (race.target, race.counters) == (target, counters)
