"""Odds on the board, held against the engine's own battles."""

from math import sqrt

import pytest
from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.core.events import EventKind
from axisgame.core.terms import Clause, Term, Touches
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat.casualties import TakeHits
from axisgame.engine.combat.rounds import OfferRetreat
from axisgame.engine.terms import REACT
from axisgame.model.actions import EndPhase
from axisgame.model.ruleset import Change
from axisgame.model.units import Stat
from axisgame.odds import sampling
from axisgame.odds.battle_inputs import inputs_at
from axisgame.odds.forecast import MOST_UNITS, Abandoned, TooLarge, odds_at
from tests.odds.agreement import agreed, assert_alike
from tests.support import game_from, give

TRIALS = 200
WEST, EAST, SEA, HOME = "Western Europe", "Eastern Europe", "North Sea", "United Kingdom"


def planned(units, *orders, top=""):
    """The UK's combat move on an empty board."""
    listed = "\n".join(f'"{region}" = "{force}"' for region, force in units.items())
    text = (
        f'board = "empty"\npower = "UK"\nphase = "combat-move"\nseed = 3\n{top}\n[units]\n{listed}'
    )
    return give(game_from(text), *orders)


def battle(region, attackers, defenders, top=""):
    """Attackers that begin in the enemy's space."""
    return planned({region: f"{defenders}, {attackers}"}, top=top).state


def changed(state, *changes):
    return evolve(state, rules=evolve(state.rules, changes=(*state.rules.changes, *changes)))


def with_clause(state, term, call):
    return evolve(state, rules=evolve(state.rules, clauses={term: [Clause("test", call)]}))


def two_hits(state, kind):
    return changed(state, Change(Stat.HITS, "Test", (kind,), set=2))


def sharp_guns(state):
    """So that a mistake about AA fire is large enough to see."""
    return changed(state, Change(Stat.FLAK, "Test", ("aa-gun",), set=2))


def overland():
    return battle(WEST, "3 UK infantry, 1 armor", "3 Germany infantry")


def flak_on_the_way():
    units = {
        "Karelia": "1 UK fighter, 1 bomber",
        HOME: "1 UK bomber",
        EAST: "1 Germany aa-gun",
        "Germany": "2 Germany infantry, 1 aa-gun",
    }
    orders = (
        f"move 1 fighter, 1 bomber: Karelia > {EAST} > Germany",
        f"move 1 bomber: {HOME} > Germany",
    )
    return sharp_guns(planned(units, *orders).state)


def landing(at_sea, ashore="1 Germany infantry"):
    units = {SEA: f"2 UK transport, 2 infantry, 1 armor, 1 battleship{at_sea}", WEST: ashore}
    return planned(units, f"move 2 infantry, 1 armor: {SEA} > {WEST}")


def ordering(state, **orders):
    return evolve(state, loss_orders=orders)


def waiting_at(step):
    """A battle of some size, fought as far as a step of this kind."""
    units = {"Karelia": "5 UK infantry, 3 armor", EAST: "6 Germany infantry, 1 fighter"}
    move = f"move 5 infantry, 3 armor: Karelia > {EAST}"
    game = planned(units, move, "advance combat", f"fight {EAST}")
    while not isinstance(game.state.agenda[0], step):
        game.play(decision(game.state).default)
    return game.state


MIXED = "1 UK infantry, 2 fighters"
FEATURES = {
    "aa fire": lambda: (flak_on_the_way(), "Germany"),
    "bombardment": lambda: (landing("", "3 Germany infantry").state, WEST),
    "a landing after a sea battle": lambda: (landing(", 2 Germany submarine").state, WEST),
    "a landing on an empty shore": lambda: (landing(", 2 Germany submarine", "").state, WEST),
    "cargo": lambda: (landing(", 2 Germany submarine").state, SEA),
    "first strikes": lambda: (battle(SEA, "3 UK submarine", "2 Germany battleship"), SEA),
    "submarines against aircraft": lambda: (
        battle(SEA, "2 UK submarine, 1 battleship", "1 Germany submarine, 1 carrier, 1 fighter"),
        SEA,
    ),
    "passengers": lambda: (
        battle(SEA, "1 UK carrier, 1 battleship, 2 USA fighter", "2 Germany sub, 1 battleship"),
        SEA,
    ),
    "heavy bombers": lambda: (
        battle(WEST, "1 UK infantry, 1 bomber", "4 Germany infantry", 'tech.UK = ["heavy"]'),
        WEST,
    ),
    "two hits": lambda: (
        two_hits(
            battle(SEA, "1 UK submarine, 1 battleship", "1 Japan battleship, 1 sub"), "battleship"
        ),
        SEA,
    ),
    "allies with their own advances": lambda: (
        battle(WEST, "4 UK armor", "1 Germany fighter, 2 Japan fighter", 'tech.Japan = ["jet"]'),
        WEST,
    ),
    "orders of loss": lambda: (
        ordering(
            battle(WEST, "2 UK infantry, 2 bomber", "2 Germany infantry, 1 fighter"),
            UK=("bomber",),
            Germany=("fighter",),
        ),
        WEST,
    ),
    "a battle under way": lambda: (waiting_at(OfferRetreat), EAST),
}


def through_the_engine(state, region, keep_land=False):
    return sampling.sampled_odds(inputs_at(state, region, keep_land, lambda: False), TRIALS)


@pytest.mark.parametrize("feature", FEATURES)
def test_exact_odds_agree_with_the_engine(feature):
    state, region = FEATURES[feature]()
    exact = odds_at(state, region)
    assert exact.exact and 0.01 < exact.attacker_wins < 0.99
    assert_alike(exact, through_the_engine(state, region))


def test_keeping_a_land_unit():
    state = ordering(battle(WEST, MIXED, "2 Germany infantry"), UK=("infantry", "fighter"))
    kept = odds_at(state, WEST, keep_land=True)
    assert kept.captures == pytest.approx(kept.attacker_wins)
    assert kept.captures > odds_at(state, WEST).captures + 0.2
    assert_alike(kept, through_the_engine(state, WEST, keep_land=True))


def test_odds_agree_with_whole_combat_phases():
    """With none of the sampler's short cuts."""
    state, dice, taken = landing(", 2 Germany submarine").state, Dice(5), 0
    for _ in range(TRIALS):
        end, _ = apply(state, EndPhase(), dice)
        while end.battles or end.agenda:
            end, _ = apply(end, decision(end).default, dice)
        taken += end.owners[WEST] == "UK"
    assert taken / TRIALS == pytest.approx(odds_at(state, WEST).captures, abs=2 / sqrt(TRIALS))


def test_declaring_a_battle_changes_nothing():
    game = landing(", 2 Germany submarine")
    before = odds_at(game.state, WEST)
    assert odds_at(give(game, "advance combat").state, WEST) == before


def test_there_are_no_odds_without_a_battle():
    units = {HOME: "1 UK bomber", "Germany": "1 Germany infantry"}
    state = planned(units, f"raid 1 bomber: {HOME} > Germany").state
    assert [odds_at(state, region) for region in ("Germany", HOME, SEA)] == [None] * 3


def test_a_move_elsewhere_finds_the_odds_in_the_cache():
    game = planned({WEST: "2 Germany infantry, 3 UK armor", "Karelia": "1 UK armor", EAST: "1 inf"})
    before = odds_at(game.state, WEST)
    assert odds_at(give(game, f"move 1 armor: Karelia > {EAST}").state, WEST) is before
    assert odds_at(evolve(game.state, loss_orders={"UK": ("armor",)}), WEST) is not before


def test_a_battle_that_nobody_can_win_is_the_defenders():
    state = battle(SEA, "1 UK transport", "1 Germany transport")
    state = changed(state, Change(Stat.DEFENCE, "Test", ("transport",), set=0))
    for odds in (odds_at(state, SEA), through_the_engine(state, SEA)):
        assert (odds.defender_wins, odds.attacker_losses) == pytest.approx((1, 0))


@pytest.fixture
def few_trials(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 40)


def test_low_luck_is_exact():
    # Two armor make one sure hit, and two infantry cannot make two.
    state = battle(WEST, "4 UK armor", "2 Germany infantry", 'rules = ["classic.low-luck"]')
    state.real_dice = True
    before = state.copy()
    odds = odds_at(state, WEST)
    assert odds.exact and odds.rules == ("Low luck",)
    assert (odds.attacker_wins, odds.attacker_losses) == pytest.approx((1, 4 / 6))
    assert state == before


def test_a_rule_that_reacts_is_sampled_only_if_it_acts_in_battle(few_trials):
    def desert(play, event):
        if event.kind is EventKind.ROUND:
            play.state.lift(WEST, [u for u in play.state.at(WEST) if u.owner == "Germany"])

    odds = odds_at(with_clause(overland(), REACT, desert), WEST)
    assert not odds.exact and odds.attacker_wins == pytest.approx(1)
    assert odds_at(with_clause(overland(), REACT, lambda play, event: None), WEST).exact
    assert odds_at(battle(WEST, MIXED, "2 Germany infantry", 'rules = ["nuclear"]'), WEST).exact


def test_a_round_that_is_half_fought_is_exact():
    assert agreed(waiting_at(TakeHits), EAST, trials=40).exact


def test_allies_whose_standing_orders_differ_are_sampled_if_they_are_many(few_trials):
    few = battle(WEST, "2 UK armor", "1 Germany infantry, 1 armor, 1 Japan fighter")
    assert agreed(ordering(few, Germany=("fighter",)), WEST, trials=40).exact
    state = battle(WEST, "9 UK armor", "4 Germany infantry, 3 Japan fighter")
    assert odds_at(ordering(state, Germany=("infantry",)), WEST).exact
    assert not odds_at(ordering(state, Germany=("fighter",)), WEST).exact


def test_a_term_that_touches_the_dice_is_sampled(few_trials):
    assert not odds_at(with_clause(overland(), Term("new", Touches.DICE), print), WEST).exact


def test_a_calculation_can_be_abandoned():
    with pytest.raises(Abandoned):
        odds_at(battle(WEST, "11 UK armor", "1 Germany fighter"), WEST, abandoned=lambda: True)


def test_a_battle_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match=f"this has {MOST_UNITS + 1}"):
        odds_at(battle(WEST, f"{MOST_UNITS + 1} UK infantry", "1 Germany infantry"), WEST)
