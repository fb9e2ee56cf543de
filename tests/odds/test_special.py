"""The odds under the Special Rules, against values worked by hand."""

import json

import pytest

from axisgame.odds import sampling
from axisgame.odds.battle_inputs import inputs_at
from axisgame.odds.forecast import odds_at
from tests.odds.test_experimental import TRIALS, duel, either, near, opened
from tests.rules.test_special_combat import LONDON, NORTH, NORWAY, SEA, STRIKE, WEST, turn
from tests.support import give

LAND = "Caucasus"


@pytest.fixture(autouse=True)
def fewer_trials(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", TRIALS)


def two_on_one(both, last, defence):
    """Two attackers against one: what they hit on together, and what the survivor does."""
    hit, reply = both / 6, defence / 6
    return (hit + (1 - hit) * reply * duel(last, defence)) / (1 - (1 - hit) * (1 - reply))


def searched(attack, defence):
    """A lone hunter against a submarine, which it finds on 2. The first hit on it is the last."""
    found = duel(attack, defence)
    return 2 / 6 * found / (1 - 4 / 6 * (1 - defence / 6))


@pytest.mark.parametrize(
    ("rules", "attackers", "defenders", "options", "wins"),
    [
        ("soviet-ground-attack", "1 USSR fighter", "1 infantry", "", duel(4, 2)),
        ("soviet-ground-attack", "1 USSR fighter", "1 transport", "", duel(3, 1)),
        ("soviet-ground-attack", "1 UK fighter", "1 infantry", "", duel(3, 2)),
        ("marines", "1 USA infantry", "1 infantry", "", duel(1, 2)),
        ("marines", "1 USA infantry", "1 infantry", "--landing", opened(2, 2, duel(1, 2))),
        (
            "marines",
            "1 USA infantry, 1 battleship",
            "1 infantry",
            "",
            opened(either(2, 4), 2, duel(1, 2)),
        ),
        ("mechanized-infantry", "1 mech", "1 mech", "", duel(2, 2)),
        ("artillery", "1 infantry, 1 artillery", "1 fighter", "", two_on_one(either(2, 2), 2, 4)),
        ("destroyer", "1 destroyer", "1 transport", "", duel(2, 1)),
        ("cruiser", "1 cruiser", "1 cruiser", "", duel(3, 3)),
        ("cruiser", "1 bomber", "1 cruiser", "", 5 / 6 * duel(4, 3)),
        ("fighter-bomber", "1 fighter-bomber", "1 fighter-bomber", "", duel(3, 2)),
        ("battleships", "1 battleship", "1 carrier", "", two_on_one(4, 4, 3)),
        ("air-combat", "1 bomber", "1 fighter", "", duel(1, 3)),
        ("air-combat", "1 fighter", "1 bomber", "--attacker-tech jet-power", duel(4, 1)),
        ("defender-retreat", "1 armor", "1 armor", "", duel(3, 2)),
        ("neutral-armies", "1 armor", "1 infantry", "", duel(3, 2)),
        ("finland-defense", "1 USSR armor", "1 infantry", "", duel(3, 2)),
        ("finland-defense", "1 USSR armor", "1 infantry", "--at Finland", duel(3, 2) ** 2),
        ("submarine-warfare", "1 submarine", "1 battleship", "", 2 / 6 / (1 - 4 / 6 * 2 / 6)),
        ("submarine-warfare", "1 destroyer", "1 submarine", "", searched(2, 2)),
        ("submarine-warfare cruiser", "1 cruiser", "1 submarine", "", searched(2, 2)),
    ],
)
def test_the_command(axisgame, rules, attackers, defenders, options, wins):
    ids = ",".join(f"special.{rule}" for rule in rules.split())
    more = "--rules", ids, *options.split(), "--json"
    status, out, err = axisgame("odds", attackers, defenders, *more)
    assert (status, err) == (0, "")
    found = json.loads(out)
    assert found["attacker_wins"] == near(wins, found["exact"])


def test_a_place_where_the_forces_cannot_meet(axisgame):
    status, _, err = axisgame("odds", "1 armor", "1 infantry", "--at", SEA)
    assert status and SEA in err


def check(game, region, wins):
    found = odds_at(game.state, region)
    assert found.attacker_wins == near(wins, found.exact)


def test_soviet_fighters_that_have_flown_leave_none_for_the_next_battle():
    units = {"Karelia": "3 fighter", "Ukraine": "1 infantry", NORTH: "1 infantry"}
    moves = "move 2 fighter: Karelia > Ukraine", f"move 1 fighter: Karelia > {NORTH}"
    game = turn("USSR", "soviet-ground-attack", units, *moves, "advance combat", USSR=[1])
    check(game, NORTH, duel(4, 2))
    check(give(game, "fight Ukraine"), NORTH, duel(3, 2))


def test_fighter_bombers_next_door_count_until_they_hold():
    units = {"Ukraine": "1 armor", LAND: "1 infantry", "Russia": "1 fighter-bomber"}
    game = turn("Germany", "fighter-bomber", units, STRIKE)
    against_both = duel(3, either(2, 2)) * duel(3, 2)
    check(game, LAND, against_both)
    check(give(game, "advance combat"), LAND, against_both)
    check(give(game, "hold"), LAND, duel(3, 2))


def test_a_battleship_that_is_damaged_has_one_hit_left():
    units = {SEA: "1 Germany submarine, 1 UK battleship", "Baltic Sea": "1 Germany carrier"}
    orders = "end turn", "advance combat-move", f"move 1 battleship: {SEA} > Baltic Sea"
    game = turn("Germany", "battleships", units, *orders, Germany=[1], UK=[1])
    check(game, "Baltic Sea", duel(4, 3))


def test_d_day_counts_both_armies():
    units = {LONDON: "1 UK armor, 1 USA armor", SEA: "2 UK transport", WEST: "1 fighter"}
    landing = f"move 1 UK armor, 1 USA armor: {LONDON} > {SEA} > {WEST}"
    orders = "d-day", "end turn", "end turn", "advance combat-move", landing
    check(turn("UK", "d-day", units, *orders), WEST, two_on_one(either(3, 3), 3, 4))


def test_norway_needs_its_six_first():
    units = {LONDON: "1 UK infantry", SEA: "1 UK transport", NORTH: "1 bomber"}
    game = turn("UK", "atlantic-invasions", units, NORWAY)
    check(game, NORTH, duel(1, 1) / 6)
    check(give(game, "advance combat"), NORTH, duel(1, 1))


def test_an_empty_norway_falls_one_time_in_six():
    units = {LONDON: "1 UK infantry", SEA: "1 UK transport"}
    found = odds_at(turn("UK", "atlantic-invasions", units, NORWAY).state, NORTH)
    assert found.captures == near(1 / 6, found.exact)


@pytest.mark.parametrize("raid", ["raid", "night raid"])
def test_interceptors_do_not_defend(raid):
    units = {"Ukraine": "1 bomber, 1 armor", "Karelia": "1 fighter, 1 infantry"}
    orders = f"{raid} 1 bomber: Ukraine > Karelia", "move 1 armor: Ukraine > Karelia"
    check(turn("Germany", "fighter-escort night-bombing", units, *orders), "Karelia", duel(3, 2))


def test_a_neutral_army_before_and_after_it_is_raised():
    invasion = "move 1 armor: Germany > Switzerland"
    game = turn("Germany", "neutral-armies", {"Germany": "1 armor"}, invasion, UK=[2], USSR=[2])
    beats, wins = 1.0, 1 / 36
    # Of 36 rolls, so many buy one infantry, two, three and four.
    for infantry, rolls in enumerate((9, 16, 9, 1), start=1):
        beats *= duel(3, either(*[2] * infantry))
        wins += rolls / 36 * beats
    check(game, "Switzerland", wins)
    check(give(game, "advance combat", "done"), "Switzerland", duel(3, 2))


def test_a_second_attack_on_a_neutral_meets_its_army():
    orders = STRIKE, "advance noncombat-move", "move 1 armor: Caucasus > Turkey"
    game = turn("Germany", "second-attack neutral-armies", {"Ukraine": "1 armor"}, *orders)
    assert odds_at(game.state, "Turkey").attacker_wins < 0.05


def test_each_half_of_a_split_landing_has_its_own_odds():
    units = {LONDON: "1 UK infantry, 1 UK artillery", SEA: "1 UK transport"}
    shores = {NORTH: "1 infantry", WEST: "1 infantry"}
    aboard = f"move 1 infantry, 1 artillery: {LONDON} > {SEA}"
    landings = f"move 1 infantry: {SEA} > {NORTH}", f"move 1 artillery: {SEA} > {WEST}"
    game = turn("UK", "transports artillery", units | shores, aboard, *landings)
    check(game, NORTH, duel(1, 2))
    check(game, WEST, duel(2, 2))


def test_submarines_that_are_found_need_no_search():
    units = {SEA: "1 Germany destroyer, 1 UK submarine"}
    orders = "dice real", "advance combat", f"fight {SEA}", "roll 1", "roll 6", "roll 6", "stay"
    check(turn("Germany", "submarine-warfare", units, *orders), SEA, duel(2, 2))


def test_exact_odds_agree_with_the_engine():
    ours = "2 infantry, 1 artillery, 3 fighter"
    units = {"Karelia": ours, NORTH: "2 infantry, 1 armor"}
    rules = "artillery soviet-ground-attack finland-defense defender-retreat air-combat"
    state = turn("USSR", rules, units, f"move {ours}: Karelia > {NORTH}").state
    exact = odds_at(state, NORTH)
    sampled = sampling.sampled_odds(inputs_at(state, NORTH, False, lambda: False), 100)
    assert exact.exact and sampled.attacker_wins == pytest.approx(exact.attacker_wins, abs=0.1)
