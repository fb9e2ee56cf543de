"""Exact odds and threats in the later editions, against the engine's own battles."""

import random

import pytest

from axisgame.model.picks import read_force
from axisgame.odds import sampling
from axisgame.odds.battle_inputs import inputs_at
from axisgame.odds.forecast import odds_at
from axisgame.odds.matchup import Matchup, is_naval, staged
from axisgame.odds.threats import threat_to
from tests.support import SOAK, game_from, give

TRIALS = 500 if SOAK else 50
REVISED, ANNIVERSARY, SECOND = MAPS = ("revised", "anniversary-1941", "1942-second")


def stage(board, attackers, defenders):
    state = game_from(f'map = "{board}"\nboard = "empty"').state
    ours = tuple(read_force(state.board, state.rules, attackers, "Germany"))
    theirs = tuple(read_force(state.board, state.rules, defenders, "UK"))
    return staged(state, Matchup(ours, theirs, is_naval(state, ours, theirs)))


def check(state, region, keep_land=False):
    odds = odds_at(state, region, keep_land=keep_land)
    fought = sampling.sampled_odds(inputs_at(state, region, keep_land, lambda: False), TRIALS)
    assert odds.exact
    assert odds.attacker_wins + odds.defender_wins + odds.both_destroyed == pytest.approx(1)
    for name in ("attacker_survivors", "defender_survivors"):
        for exact, seen in zip(getattr(odds, name), getattr(fought, name), strict=True):
            spread = (abs(exact * (1 - exact)) / TRIALS) ** 0.5
            assert seen == pytest.approx(exact, abs=4 * spread + 1.5 / TRIALS)


@pytest.mark.parametrize(
    ("board", "attackers", "defenders", "wins", "both"),
    [
        (REVISED, "1 carrier", "1 submarine", 1 / 4, 0),
        (REVISED, "1 submarine", "1 submarine", 2 / 5, 1 / 5),
        (REVISED, "1 destroyer", "1 submarine", 1 / 2, 1 / 4),
        (REVISED, "1 submarine", "1 destroyer", 1 / 4, 1 / 4),
        (REVISED, "1 fighter", "1 submarine", 1, 0),
        (ANNIVERSARY, "1 fighter", "1 submarine, 1 transport", 0, 0),
        (ANNIVERSARY, "1 fighter", "3 transport", 1, 0),
        (ANNIVERSARY, "1 cruiser", "1 submarine", 5 / 7, 0),
        (ANNIVERSARY, "1 submarine", "1 destroyer", 2 / 5, 1 / 5),
        (ANNIVERSARY, "1 submarine", "1 battleship", 1 / 49 * 3, 0),
        (SECOND, "1 destroyer", "1 destroyer, 1 transport", 2 / 5, 0),
    ],
)
def test_odds_worked_out_by_hand(board, attackers, defenders, wins, both):
    odds = odds_at(*stage(board, attackers, defenders))
    assert odds.exact
    assert (odds.attacker_wins, odds.both_destroyed) == pytest.approx((wins, both))


@pytest.mark.parametrize("board", MAPS if SOAK else MAPS[:2])
@pytest.mark.parametrize(
    ("attackers", "defenders"),
    [
        ("2 submarine, 1 destroyer, 1 fighter", "2 submarine, 1 battleship, 1 transport"),
        ("2 submarine, 2 fighter", "1 submarine, 1 destroyer, 1 carrier, 1 fighter"),
        ("2 infantry, 1 artillery, 1 battleship", "3 infantry"),
    ],
)
def test_the_engine_agrees(board, attackers, defenders):
    check(*stage(board, attackers, defenders))


@pytest.mark.parametrize("seed", range(24 * SOAK))
def test_the_engine_agrees_on_fleets_drawn_by_lot(seed):
    draw = random.Random(seed)
    kinds = ["submarine", "submarine", "destroyer", "battleship", "carrier", "transport", "fighter"]
    ours, theirs = ([draw.choice(kinds[:5]), *draw.choices(kinds, k=3)] for _ in range(2))
    theirs += ["carrier"] * ((theirs.count("fighter") + 1) // 2)
    check(*stage(MAPS[seed % 3], *(", ".join(f"1 {k}" for k in side) for side in (ours, theirs))))


def position(board, power, units):
    listed = "\n".join(f'"{region}" = "{force}"' for region, force in units.items())
    top = f'map = "{board}"\nboard = "empty"\npower = "{power}"\nphase = "combat-move"'
    return game_from(f"{top}\n[units]\n{listed}")


@pytest.mark.parametrize(
    ("enemy", "order"),
    [
        ("1 Germany submarine", "ignore Sea Zone 7"),
        ("1 Germany submarine, 1 Germany transport", "attack Sea Zone 7"),
        ("1 Germany submarine, 1 Germany destroyer", "attack Sea Zone 7"),
    ],
)
def test_a_landing_with_artillery_among_enemy_ships(enemy, order):
    units = {
        "Sea Zone 7": f"1 UK transport, 1 UK infantry, 1 UK artillery, 1 UK cruiser, {enemy}",
        "France": "1 Germany infantry",
    }
    game = position(ANNIVERSARY, "UK", units)
    give(game, "move 1 infantry, 1 artillery: Sea Zone 7 > France", order)
    check(game.state, "France", keep_land=True)


@pytest.mark.parametrize("board", MAPS[:2])
@pytest.mark.parametrize(
    ("units", "target", "orders"),
    [
        (
            {
                "Sea Zone 7": "2 Germany submarine, 1 Germany destroyer",
                "Sea Zone 6": "1 UK submarine, 1 UK battleship, 1 UK transport",
            },
            "Sea Zone 6",
            ["move 2 submarine, 1 destroyer: Sea Zone 7 > Sea Zone 6"],
        ),
        (
            {
                "Sea Zone 12": "2 Germany submarine, 1 Germany battleship",
                "Sea Zone 8": "1 USA carrier",
                "Sea Zone 2": "1 UK destroyer",
            },
            "Sea Zone 2",
            ["move 2 submarine: Sea Zone 12 > Sea Zone 8 > Sea Zone 2"],
        ),
        (
            {
                "Sea Zone 7": "1 Germany transport, 1 Germany infantry, 3 Germany battleship",
                "United Kingdom": "2 UK infantry",
            },
            "United Kingdom",
            ["move 1 infantry: Sea Zone 7 > United Kingdom"],
        ),
    ],
)
def test_a_threat_has_the_odds_of_the_attack(board, units, target, orders):
    threat, game = (
        threat_to(position(board, "UK", units).state, target),
        position(board, "Germany", units),
    )
    give(game, *orders)
    odds = odds_at(game.state, target)
    sunk = odds.both_destroyed * game.state.board.is_sea(target)
    assert threat.exact
    assert threat.chance == pytest.approx(odds.captures + sunk, abs=1e-6)


def test_aircraft_alone_threaten_a_submarine_only_in_revised():
    units = {"Norway": "2 Germany fighter", "Sea Zone 6": "1 UK submarine"}
    found = (threat_to(position(board, "UK", units).state, "Sea Zone 6") for board in MAPS[:2])
    assert [threat.chance for threat in found] == pytest.approx([1, 0], abs=1e-6)
