"""The random player and its reloaded twin, under house rules."""

import random
from collections import Counter
from itertools import combinations

import pytest
from attrs import evolve

from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.rules.selection import clash, with_needs
from axisgame.storage import opening
from tests.bots.random_player import play_checked
from tests.side_games.random_director import well_stocked
from tests.support import SOAK, classic_rule_ids, reloaded

POWERS = ("USSR", "Germany", "UK", "Japan", "USA")
BASES = dict(zip(("Karelia", "Germany", "United Kingdom", "Japan", "China"), POWERS, strict=True))
CLASSIC_ADVANCES = opening.start(Scenario()).state.rules.advances

# What the player must be seen to do under a rule, or the run has not tried it.
USES = {
    "classic.bid": {"bid"},
    "cookbook.chinese-divisions": {"muster"},
    "cookbook.coastal-forts": {"place coastal-fort"},
    "cookbook.conscription": {"conscript"},
    "cookbook.damaged-battleships": {"refit"},
    "cookbook.handover": {"convert"},
    "cookbook.kamikaze": {"kamikaze"},
    "cookbook.russian-winter": {"winter"},
    "cookbook.scorched-earth": {"scorch"},
    "cookbook.shared-technology": {"adopt"},
    "intercept.air-battle": {"escort", "intercept", "steer", "change", "shoot"},
    "intercept": {"intercept", "steer", "change", "shoot", "resolve"},
    "manhattan.workers": {"fund", "work", "construct", "pick", "retrieve"},
    "manhattan.build": {"build"},
    "manhattan.implosion-test": {"test"},
    "manhattan.load": {"load"},
    "manhattan": {"fund", "pick", "build", "test", "load", "strike", "mend", "skip", "delegate"},
    "nuclear.factory-damage": {"repair"},
    "nuclear.labs": {"place lab"},
    "nuclear.atomic-bomb": {"place atomic-bomb", "airlift"},
    "nuclear.atomic-bombers": {"nuke complex", "nuke units"},
    "nuclear.atomic-rockets": {"nuke rocket"},
    "nuclear": {"repair", "airlift", "nuke complex", "nuke units", "nuke rocket"},
    "experimental.air-cover": {"intercept"},
    "experimental.aircraft-retreat": {"fly"},
    "experimental.atomic-power": {"nuke units", "nuke production", "nuke rocket units", "suffer"},
    "experimental.blitzkrieg": {"second attack"},
    "experimental.bomber-escort": {"escort", "intercept"},
    "experimental.carpet-bombing": {"carpet"},
    "experimental.destroyer": {"place destroyer"},
    "experimental.fifth-column": {"sabotage"},
    "experimental.fortification": {"place fortification"},
    "experimental.home-guard": {"capital"},
    "experimental.interdiction": {"pay"},
    "experimental.lend-lease": {"lend"},
    "experimental.paratroops": {"drop"},
    "experimental.partisans": {"place partisan"},
    "experimental.rockets": {"rocket"},
    "experimental.shore-bombardment": {"shell"},
    "experimental.submerge": {"submerge"},
    "experimental": {"drop", "place partisan", "sabotage", "lend", "carpet", "nuke units"},
    "special.battleships": {"repair ship"},
    "special.carrier-placement": {"embark"},
    "special.convoys": {"convoy"},
    "special.d-day": {"joint move"},
    "special.defender-retreat": {"disengage"},
    "special.event-cards": {"play"},
    "special.fighter-bomber": {"join"},
    "special.fighter-escort": {"escort", "intercept"},
    "special.lend-lease": {"lend"},
    "special.military-buildup": {"assign"},
    "special.neutral-armies": {"raise"},
    "special.night-bombing": {"night raid"},
    "special.second-attack": {"second attack"},
    "special.submarine-warfare": {"submerge"},
    "special.technology": {"add"},
    "special": {"play", "assign", "d-day", "night raid", "lend", "disengage"},
}


BREAKTHROUGH = {
    "power": "Germany",
    "phase": "combat-move",
    "orders": """
        edit units Caucasus: none
        move 2 armor: Ukraine > Caucasus
        advance noncombat-move
    """,
}
OFF_JAPAN = {
    "power": "USA",
    "phase": "combat-move",
    "units": {"North Pacific": "2 USA battleship"},
    "orders": "move 2 battleship: North Pacific > Japan Sea Zone",
}
AT_SEA = {
    "power": "Germany",
    "phase": "combat-move",
    "orders": "move 3 submarine: Spain Sea Zone > North Sea",
}
NEXT_DOOR = {
    "power": "Germany",
    "phase": "combat-move",
    "orders": "move 2 armor: Ukraine > Caucasus",
}
ESCORTED = {"power": "Germany", "units": {"Western Europe": "4 bomber, 4 fighter"}}
ASHORE = {"owners": {"Eire": "UK"}, "units": {"North Sea": "2 UK transport"}}
D_DAY = {"special.d-day": {"round": 1, "first new unit": 9999}}
# Where a rule's two turns begin, if not with Germany's and the UK's.
STARTS = {
    "classic.bid": {},
    "classic.russia-restricted": {},
    "cookbook.chinese-divisions": {"power": "USA"},
    "cookbook.conscription": {},
    "cookbook.damaged-battleships": {
        "power": "UK",
        "units": {"North Sea": "3 UK damaged-battleship"},
    },
    "cookbook.handover": {"units": {"Russia": "2 UK armor, 2 USA infantry"}},
    "cookbook.kamikaze": OFF_JAPAN,
    "cookbook.russian-winter": {},
    "cookbook.shared-technology": {"power": "UK", "tech": {"USA": ("rockets",)}},
    "experimental.blitzkrieg": BREAKTHROUGH,
    "experimental.bomber-escort": ESCORTED,
    "experimental.conscripts": {},
    "experimental.home-guard": {"power": "UK", "owners": {"United Kingdom": "Germany"}},
    "experimental.interdiction": {"power": "UK", "phase": "placement"},
    "experimental.japanese-subs": {"power": "Japan"},
    "experimental.submerge": AT_SEA,
    "experimental.us-research": {"power": "USA"},
    "special.battleships": {"power": "UK", "damaged": {"North Sea": "2 battleship"}},
    "special.carrier-placement": {"power": "UK", "phase": "placement", "bought": "2 carrier"},
    "special.convoys": {"power": "UK", "phase": "placement", "bought": "4 infantry", **ASHORE},
    "special.d-day": {"power": "Japan", "phase": "placement", "memory": D_DAY},
    "special.fighter-bomber": NEXT_DOOR,
    "special.fighter-escort": ESCORTED,
    "special.finland-defense": {},
    "special.japanese-production": {"power": "Japan"},
    "special.lend-lease": {"power": "USA"},
    "special.liberty-ships": {"power": "USA"},
    "special.marines": {"power": "USA"},
    "special.russia-restricted": {},
    "special.second-attack": BREAKTHROUGH,
    "special.soviet-armor": {},
    "special.soviet-ground-attack": {},
    "special.submarine-warfare": AT_SEA,
    "special.technology": {"power": "USA", "tech": {}},
}
PACKS = ("nuclear", "experimental", "special", "manhattan", "intercept")
# Pieces and advances that every power is given, where the rules in force have them.
PIECES = ("2 lab", "4 atomic-bomb", "5 a-bomb", "3 paratroop", "2 artillery", "2 fighter-bomber")
FLEETS = {
    "North Sea": "2 UK battleship, 2 UK transport, 2 UK submarine, 1 Germany submarine",
    "Spain Sea Zone": "3 Germany submarine, 1 Germany battleship",
    "Hawaii Sea Zone": "2 USA submarine, 1 USA carrier, 1 USA fighter",
    "Wake Island Sea Zone": "3 Japan submarine, 1 Japan battleship",
}


def armed(*rules):
    """The opening, with every power able to use the rules from its first turn."""
    in_force = opening.start(Scenario(rules=rules)).state.rules
    extra = [piece for piece in PIECES if piece.split()[1] in in_force.kinds]
    force = ", ".join(["4 infantry, 2 armor, 1 aa-gun, 2 fighter, 4 bomber", *extra])
    hunters = ", 1 destroyer" * ("destroyer" in in_force.kinds)
    added = [name for name in in_force.advances if name not in CLASSIC_ADVANCES]
    heavy = ["heavy-bombers"] * ("experimental.carpet-bombing" in in_force.cards)
    return Scenario(
        rules=rules,
        side={"bomb-race": well_stocked(POWERS)} if "manhattan.workers" in in_force.cards else {},
        cash=dict.fromkeys(POWERS, 90),
        tech=dict.fromkeys(POWERS, ("rockets", *added, *heavy)),
        units=dict.fromkeys(BASES, force)
        | {zone: ships + hunters for zone, ships in FLEETS.items()},
    )


def play_until(scenario, wanted, turns=5):
    """Play one seed after another until all that is wanted has been seen. Returns what was not."""
    done, seen = Counter(), set()
    for seed in range(20):
        game, rule_orders = play_checked(
            evolve(scenario, seed=seed), seed, turns=20 if SOAK else turns, seen=seen
        )
        assert reloaded(game) == game
        done += rule_orders
        if wanted <= done.keys() and (seed > 2 or not SOAK):
            break
    return wanted - done.keys()


@pytest.mark.parametrize("rule", sorted({*built_in_ids()} - {*classic_rule_ids()}))
def test_random_play_under_an_option_of_a_later_edition(rule):
    board = Catalogue()[rule].file.demo.scenario["map"]
    assert play_until(Scenario(map=board, rules=(rule,)), {"battle"}, turns=2) == set()


def go_together(*rules):
    """They do not conflict, and no use of one could be taken for a use of another."""
    catalogue = Catalogue()
    in_force = [catalogue[rule] for rule in with_needs(rules, catalogue)]
    uses = [use for rule in in_force for use in USES.get(rule.id, ())]
    return len(uses) == len({*uses}) and not any(clash(*two) for two in combinations(in_force, 2))


def tables(most):
    """Every rule once, with others that begin as it does. The soak plays each alone."""
    found = []
    # In an order that parts those of one pack, which are played together anyway.
    for rule in sorted(classic_rule_ids(), key=lambda rule: rule[::-1]):
        alike = (t for t in found if len(t) < most and STARTS.get(t[0]) == STARTS.get(rule))
        if table := next((t for t in alike if go_together(rule, *t)), None):
            table.append(rule)
        else:
            found.append([rule])
    return found


@pytest.mark.parametrize("rules", tables(1 if SOAK else 6), ids=",".join)
def test_random_play_under_a_rule(rules):
    scenario = evolve(armed(*rules), **STARTS.get(rules[0], {"power": "Germany"}))
    wanted = {"battle", *(use for rule in rules for use in USES.get(rule, ()))}
    assert play_until(scenario, wanted, turns=2) == set()


@pytest.mark.parametrize("pack", PACKS)
def test_random_play_under_a_pack(pack):
    assert play_until(armed(pack), {"battle", *USES[pack]}) == set()


@pytest.mark.parametrize("pack", [("experimental", "-experimental.atomic-power"), ("special",)])
def test_random_play_under_a_pack_beside_the_nuclear_one(pack):
    assert play_until(armed(*pack, "nuclear"), {"battle", "nuke units"}) == set()


def mix(seed):
    """Half of all the rules, less each that would conflict with one already drawn.

    An odd seed draws from the half that the seed before it left.
    """
    catalogue, draw, chosen = Catalogue(), random.Random(seed // 2), set()
    for rule in draw.sample(rules := classic_rule_ids(), len(rules))[seed % 2 :: 2]:
        wider = chosen | with_needs([rule], catalogue)
        if not any(clash(catalogue[a], catalogue[b]) for a in wider - chosen for b in chosen):
            chosen = wider
    return sorted(chosen)


@pytest.mark.parametrize("seed", range(40 if SOAK else 2))
def test_random_play_under_a_mix_of_all_packs(seed):
    game, rule_orders = play_checked(
        evolve(armed(*mix(seed)), seed=seed), seed, rounds=3 if SOAK else 1
    )
    assert rule_orders["battle"] or game.state.winner  # a stocked bomb programme can win at once
    assert reloaded(game) == game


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
    game, rule_orders = play_checked(plan, seed, rounds=4 if SOAK else 1)
    assert rule_orders["battle"]
    assert reloaded(game) == game
