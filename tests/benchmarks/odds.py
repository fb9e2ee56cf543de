"""Exact odds from a position: 100 units a side in Classic, and 20 under each pack and edition."""

from functools import partial

from axisgame.model.picks import read_force
from axisgame.notation.scenario import Scenario
from axisgame.odds import forecast, hits
from axisgame.odds.matchup import Matchup, is_naval, staged
from axisgame.storage import opening
from tests.odds.recurrence import TABLE, attacker_wins, spelled

ATTACK = "10 infantry, 6 armor, 3 fighter, 1 bomber"
DEFENCE = "15 infantry, 3 armor, 2 fighter, 1 aa-gun"
GUNS = "8 infantry, 3 artillery, 5 armor, 3 fighter, 1 bomber"
FLEET = "5 submarine, 5 transport, 2 carrier, 4 fighter, 4 battleship"
ESCORTED = "4 submarine, 3 destroyer, 3 transport, 2 carrier, 4 fighter, 4 battleship"
# A map, its rules, and forces that use what those add.
BATTLES = [
    *(("classic", rule, ATTACK, DEFENCE) for rule in ("", "low-luck", "column-rolling")),
    *(("classic", rule, ATTACK, DEFENCE) for rule in ("average-dice", "low-luck-flak")),
    *(("classic", pack, ATTACK, DEFENCE) for pack in ("nuclear", "manhattan", "intercept")),
    ("classic", "experimental", ATTACK, DEFENCE),
    ("classic", "experimental", ATTACK, f"{DEFENCE}, 1 fortification"),
    ("classic", "special", ATTACK, DEFENCE),
    ("classic", "special", GUNS, DEFENCE),
    ("classic", "special low-luck", GUNS, DEFENCE),
    *((edition, "", GUNS, DEFENCE) for edition in ("revised", "anniversary-1942", "1942-second")),
    *(("classic", rule, FLEET, FLEET) for rule in ("", "low-luck", "column-rolling", "special")),
    ("classic", "experimental", ESCORTED, ESCORTED),
    *((edition, "", ESCORTED, ESCORTED) for edition in ("revised", "anniversary-1942")),
]


def position_of(board, rules, attackers, defenders):
    state = opening.start(Scenario(map=board, rules=tuple(rules.split()), seed=1)).state
    ours, theirs = (
        tuple(read_force(state.board, state.rules, force, power))
        for force, power in ((attackers, "USSR"), (defenders, "Germany"))
    )
    return staged(state, Matchup(ours, theirs, is_naval(state, ours, theirs)))


def afresh(position):
    forecast.forget()
    hits.total.cache_clear()
    return forecast.odds_at(*position)


def twenty_a_side(report, median_ms):
    for board, rules, attackers, defenders in BATTLES:
        position = position_of(board, rules, attackers, defenders)
        how = "exact" if afresh(position).exact else "SAMPLED"
        where = "at sea" if position[0].board.is_sea(position[1]) else "on land"
        extra = [kind for kind in ("artillery", "fortification") if kind in attackers + defenders]
        what = ", ".join([f"20 a side {where}", how, rules or board, *extra])
        report(what, median_ms(partial(afresh, position), 7))


def run(report, median_ms):
    attackers, defenders, _ = TABLE[-1]
    position = position_of("classic", "", spelled(attackers), spelled(defenders))
    plain = median_ms(lambda: attacker_wins(attackers, defenders), 3)
    exact = median_ms(partial(afresh, position))
    report("exact odds, 100 units a side", exact, "the plain recurrence", plain)
    report("the plain recurrence", plain, "exact odds", exact)
    report("exact odds again, from the cache", median_ms(lambda: forecast.odds_at(*position)))
    twenty_a_side(report, median_ms)
