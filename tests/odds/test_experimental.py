"""The odds under the Experimental Rules, against values worked by hand."""

import json
from math import sqrt

import pytest

from axisgame.odds import sampling
from axisgame.odds.battle_inputs import inputs_at
from axisgame.odds.forecast import odds_at
from tests.support import game_from, give

TRIALS = 300
LAND, SEA = "Caucasus", "North Sea"
HEAVY = "heavy-bombers"
ARMOR = "move 1 armor: Ukraine > Caucasus"
DROP = "move 1 bomber, 1 paratroop: Ukraine > Caucasus"


@pytest.fixture(autouse=True)
def fewer_trials(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", TRIALS)


def duel(attack, defence):
    """The chance that one unit alone outlives another, given what each hits on."""
    hit, reply = attack / 6, defence / 6
    return hit * (1 - reply) / (1 - (1 - hit) * (1 - reply))


def opened(attack, defence, later):
    """A duel whose first round has values of its own."""
    return (1 - defence / 6) * (attack / 6 + (1 - attack / 6) * later)


def either(*needs):
    """What one die would need, to hit as often as any of these does."""
    miss = 1.0
    for need in needs:
        miss *= 1 - need / 6
    return 6 * (1 - miss)


def near(chance, exact):
    return pytest.approx(chance, abs=1e-9 if exact else 3 * sqrt(chance * (1 - chance) / TRIALS))


@pytest.mark.parametrize(
    ("rule", "attackers", "defenders", "tech", "wins"),
    [
        (
            "super-submarines",
            "1 battleship",
            "1 submarine",
            "--defender-tech super-subs",
            duel(4, 3),
        ),
        ("super-submarines", "1 submarine", "1 battleship", "--attacker-tech super-subs", 3 / 5),
        ("jet-fighters", "1 fighter", "1 infantry", "--attacker-tech jet-power", duel(4, 2)),
        ("jet-fighters", "1 armor", "1 fighter", "--defender-tech jet-power", duel(3, 5)),
        (HEAVY, "1 bomber", "1 infantry", f"--attacker-tech {HEAVY}", duel(either(4, 4, 4), 2)),
        (
            "improved-radar",
            "1 fighter",
            "1 infantry, 1 aa-gun",
            "--defender-tech improved-radar",
            4 / 6 * duel(3, 2),
        ),
        (
            "improved-radar",
            "1 battleship",
            "1 transport",
            "--defender-tech improved-radar",
            opened(4, 2, duel(4, 1)),
        ),
        (
            "improved-sonar",
            "1 battleship",
            "1 submarine",
            "--attacker-tech improved-sonar",
            duel(4, 2),
        ),
        ("destroyer", "1 destroyer", "1 transport", "", duel(2, 1)),
        ("destroyer", "1 destroyer", "1 submarine", "", duel(3, 2)),
        ("destroyer", "1 submarine", "1 destroyer", "", duel(2, 3)),
        (
            "destroyer",
            "1 infantry, 1 destroyer",
            "1 infantry",
            "",
            opened(either(1, 2), 2, duel(1, 2)),
        ),
        ("fortification", "1 armor", "1 fighter, 1 fortification", "", 2 / 6 * duel(3, 4)),
        ("paratroops", "1 paratroop", "1 paratroop", "", duel(2, 3)),
        ("anti-aircraft", "1 bomber", "1 infantry, 3 aa-gun", "", (5 / 6) ** 3 * duel(4, 2)),
        ("anti-aircraft", "1 bomber", "1 transport, 1 aa-gun", "", 5 / 6 * duel(4, 1)),
        ("aircraft-retreat", "1 armor", "1 fighter", "", duel(3, 4)),
        (
            "shore-bombardment",
            "1 fighter, 1 battleship",
            "1 infantry",
            "",
            opened(either(3, 4), 2, duel(3, 2)),
        ),
    ],
)
def test_the_command(axisgame, rule, attackers, defenders, tech, wins):
    options = "--rules", f"experimental.{rule}", *tech.split(), "--json"
    status, out, err = axisgame("odds", attackers, defenders, *options)
    assert (status, err) == (0, "")
    found = json.loads(out)
    assert found["attacker_wins"] == near(wins, found["exact"])


def test_ships_alone_fight_no_battle_ashore(axisgame):
    rules = "--rules", "experimental.shore-bombardment"
    status, _, err = axisgame("odds", "1 battleship", "1 infantry", *rules)
    assert status and "only for a landing" not in err


def planned(rules, units, *orders, tech=""):
    """Germany's combat move on an empty board."""
    ids = [rule if "." in rule else f"experimental.{rule}" for rule in rules.split()]
    listed = "\n".join(f'"{region}" = "{force}"' for region, force in units.items())
    text = f'rules = {json.dumps(ids)}\nboard = "empty"\npower = "Germany"\nphase = "combat-move"'
    advances = f"tech = {{ Germany = {json.dumps(tech.split())} }}"
    return give(game_from(f"{text}\n{advances}\n[units]\n{listed}"), *orders).state


def front(rules, ours, theirs, *orders, tech="", **elsewhere):
    return planned(rules, {"Ukraine": ours, LAND: theirs, **elsewhere}, *orders, tech=tech)


def check(state, region, wins):
    found = odds_at(state, region)
    assert found.attacker_wins == near(wins, found.exact)
    return found


def test_a_drop_counts_the_paratroop_and_the_flak_but_not_the_bomber():
    state = front("paratroops", "1 bomber, 1 paratroop", "1 USSR inf, 1 USSR aa-gun", DROP)
    check(state, LAND, 5 / 6 * duel(2, 2))


def test_a_drop_on_empty_land_has_only_the_flak_to_fear():
    state = front("paratroops anti-aircraft", "1 bomber, 1 paratroop", "3 USSR aa-gun", DROP)
    assert odds_at(state, LAND).captures == near((5 / 6) ** 3, exact=False)


def test_carpet_bombing_comes_first():
    orders = "carpet 1 bomber: Ukraine > Caucasus", ARMOR
    state = front("carpet-bombing", "1 bomber, 1 armor", "1 USSR fighter", *orders, tech=HEAVY)
    check(state, LAND, 4 / 6 + 2 / 6 * duel(3, 4))


def test_air_cover_that_rises_does_not_defend():
    units = {"Ukraine": "1 bomber, 1 fighter, 1 armor", "Karelia": "1 USSR fighter, 1 USSR inf"}
    orders = "raid 1 bomber, 1 fighter: Ukraine > Karelia", "move 1 armor: Ukraine > Karelia"
    check(planned("bomber-escort", units, *orders), "Karelia", duel(3, 2))
    grounded = planned("bomber-escort", units, "losses USSR: infantry", *orders)
    assert odds_at(grounded, "Karelia").attacker_wins < 0.15


def test_ships_open_an_overland_attack():
    fleet = {"Black Sea": "1 Germany battleship"}
    state = front("shore-bombardment", "1 armor", "1 USSR infantry", ARMOR, **fleet)
    assert check(state, LAND, opened(either(3, 4), 2, duel(3, 2))).exact


def test_a_second_attack_with_flak_still_to_come():
    orders = ARMOR, "advance noncombat-move", "move 1 armor: Caucasus > Persia"
    beyond = {"Persia": "1 UK infantry, 1 UK aa-gun"}
    check(front("blitzkrieg", "1 armor", "", *orders, **beyond), "Persia", duel(3, 2))
    joined = *orders, "move 1 bomber: Ukraine > Caucasus > Persia"
    state = front("blitzkrieg", "1 armor, 1 bomber", "", *joined, **beyond)
    hit = either(3, 4) / 6
    together = (hit + (1 - hit) * 2 / 6 * duel(4, 2)) / (1 - (1 - hit) * 4 / 6)
    check(state, "Persia", duel(3, 2) / 6 + 5 / 6 * together)


def test_radar_is_over_after_the_first_round():
    units = {"Baltic Sea": "1 Germany carrier", SEA: "1 UK transport"}
    state = planned(
        "improved-radar", units, "move 1 carrier: Baltic Sea > North Sea", tech="improved-radar"
    )
    check(state, SEA, opened(2, 1, duel(1, 1)))
    orders = (
        "move 1 carrier: Baltic Sea > North Sea",
        "dice real",
        "advance combat",
        "fight North Sea",
    )
    later = planned("improved-radar", units, *orders, "hits 0", "hits 0", tech="improved-radar")
    check(later, SEA, duel(1, 1))


def test_submerged_submarines_are_out_of_the_reckoning():
    units = {"Baltic Sea": "1 Germany carrier", SEA: "1 UK transport, 2 UK submarine"}
    orders = (
        "move 1 carrier: Baltic Sea > North Sea",
        "dice real",
        "advance combat",
        "fight North Sea",
    )
    check(planned("submerge", units, *orders, "hits 0", "roll 6 6 6", "submerge"), SEA, duel(1, 1))


def test_low_luck_with_a_fortification():
    theirs = "3 USSR infantry, 1 USSR fortification"
    check(front("fortification classic.low-luck", "1 armor", theirs, ARMOR), LAND, 0)


@pytest.mark.parametrize(
    ("units", "order", "region"),
    [
        (
            {"Ukraine": "3 fighter", LAND: "2 USSR paratroop, 2 USSR aa-gun"},
            "move 3 fighter: Ukraine > Caucasus",
            LAND,
        ),
        (
            {"Western Europe": "2 fighter", SEA: "2 UK transport, 2 UK aa-gun, 1 UK destroyer"},
            "move 2 fighter: Western Europe > North Sea",
            SEA,
        ),
    ],
)
def test_exact_odds_agree_with_the_engine(units, order, region):
    rules = "anti-aircraft paratroops destroyer jet-fighters submerge aircraft-retreat"
    state = planned(rules, units, order, tech="jet-power")
    exact = odds_at(state, region)
    sampled = sampling.sampled_odds(inputs_at(state, region, False, lambda: False), TRIALS)
    assert exact.exact and sampled.attacker_wins == near(exact.attacker_wins, exact=False)
