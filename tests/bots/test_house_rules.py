"""The random player and its reloaded twin, under house rules."""

import os
from collections import Counter

import pytest
from attrs import evolve

from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import built_in_ids
from tests.bots.random_player import play_checked
from tests.support import reloaded

SOAK = bool(os.environ.get("AXISGAME_SOAK"))

POWERS = ("USSR", "Germany", "UK", "Japan", "USA")
BASES = dict(zip(("Karelia", "Germany", "United Kingdom", "Japan", "China"), POWERS, strict=True))
CHART = ("nuclear-labs", "atomic-bomb", "atomic-bombers", "atomic-rockets")

# What the player must be seen to do under a rule, or the run has not tried it.
USES = {
    "classic.bid": {"bid"},
    "nuclear.factory-damage": {"repair"},
    "nuclear.labs": {"place lab"},
    "nuclear.atomic-bomb": {"place atomic-bomb", "airlift"},
    "nuclear.atomic-bombers": {"nuke complex", "nuke units"},
    "nuclear.atomic-rockets": {"nuke rocket"},
    "nuclear": {"repair", "airlift", "nuke complex", "nuke units", "nuke rocket"},
}


def armed(rule):
    """The opening, with every power able to use the rule from its first turn."""
    bombs = rule == "nuclear" or rule.startswith("nuclear.atomic")
    force = "4 infantry, 1 aa-gun, 4 bomber" + ", 2 lab, 4 atomic-bomb" * bombs
    advances = CHART if bombs else CHART[:1] if rule == "nuclear.labs" else ()
    return Scenario(
        rules=(rule,),
        cash=dict.fromkeys(POWERS, 90),
        tech=dict.fromkeys(POWERS, ("rockets", *advances)),
        units=dict.fromkeys(BASES, force),
    )


@pytest.mark.parametrize("rule", [*built_in_ids(), "nuclear"])
def test_random_play_under_a_rule(rule):
    wanted, done = {"battle", *USES.get(rule, ())}, Counter()
    for seed in range(12):
        game, deeds = play_checked(evolve(armed(rule), seed=seed), seed, rounds=4 if SOAK else 1)
        assert reloaded(game) == game
        done += deeds
        if wanted <= done.keys() and (seed > 2 or not SOAK):
            break
    assert wanted - done.keys() == set()


ODD = """
title = "Oddities"
text = "Units that no sensible table would add."
[units.mime]
domain = "land"
cost = 1
move = 3
attack_dice = 0
bulk = { troops = 1 }
traits = ["blitzes", "hits-ships-only"]
[units.titan]
domain = "land"
cost = 2
move = 2
attack = 20
defence = 1
hits = 3
flak = 6
bombard = 3
rocket_range = 20
carried_by = ["zeppelin", "submarine", "armor"]
traits = ["strikes-first"]
[units.zeppelin]
domain = "air"
cost = 2
move = 5
hits = 2
flak = 2
rocket_range = 2
holds = { troops = 3 }
traits = ["raids", "lands-on-carriers", "built-on-site"]
[units.raft]
domain = "sea"
cost = 1
move = 3
deck = 1
flak = 1
hits = 2
holds = { troops = 5 }
traits = ["withdraws", "built-on-site"]
[units.mill]
domain = "land"
cost = 1
defence = 6
bulk = { troops = 1 }
traits = ["installation", "produces", "built-on-site"]
[[changes]]
powers = ["Axis"]
add = { move = 1, deck = 1 }
[[barred]]
powers = ["UK"]
regions = ["North Sea", "Karelia"]
[[income]]
holding = ["Japan"]
amount = -500
"""


@pytest.mark.parametrize("seed", range(12 if SOAK else 1))
def test_odd_units_neither_crash_nor_hang_the_engine(tmp_path, seed):
    (path := tmp_path / "odd.toml").write_text(ODD)
    fleets = {"North Sea": "UK", "Baltic Sea": "Germany", "Japan Sea Zone": "Japan"}
    plan = Scenario(
        rules=(str(path),),
        seed=seed,
        units=dict.fromkeys(BASES, "3 mime, 2 titan, 3 zeppelin, 1 mill")
        | {"Ukraine": "3 mime", "Caucasus": "3 mime"}
        | {zone: f"2 {power} raft, 1 submarine, 2 mime" for zone, power in fleets.items()},
    )
    game, deeds = play_checked(plan, seed, rounds=4 if SOAK else 1)
    assert deeds["battle"]
    assert reloaded(game) == game
