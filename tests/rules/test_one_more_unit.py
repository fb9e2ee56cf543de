"""Under every pack one more unit never weakens its side, but for the exceptions on the cards."""

from itertools import product
from math import sqrt

import pytest
from attrs import evolve

from axisgame.core.events import Tally
from axisgame.engine.combat import aim, forces
from axisgame.model.state import Battle
from axisgame.model.units import Domain, Trait
from axisgame.odds import sampling
from axisgame.odds.forecast import odds_at
from axisgame.odds.matchup import Matchup, staged
from tests.support import SOAK, game_from

PACKS = ["", "classic.low-luck", "experimental", "special", "nuclear", "manhattan", "intercept"]
HUNTERS_ONLY = 'set = { "special.submarine-warfare.hunters-only" = true }'
BATTLES = [  # attackers, defenders, and whether at sea
    ({"battleship": 1, "fighter": 2}, {"submarine": 4}, True),
    ({"battleship": 2}, {"submarine": 4}, True),
    ({"submarine": 4}, {"carrier": 1, "battleship": 1}, True),
    ({"bomber": 1, "submarine": 2}, {"carrier": 1, "fighter": 1, "submarine": 1}, True),
    ({"infantry": 2, "fighter": 1}, {"infantry": 3}, False),
    ({"armor": 2}, {"infantry": 1, "fighter": 1}, False),
]


def under(pack, more=""):
    return game_from(f'rules = {[pack] if pack else []}\nboard = "empty"\n{more}').state


def stage(state, attackers, defenders, at_sea):
    sides = (("UK", attackers), ("Germany", defenders))
    ours, theirs = (tuple(Tally(p, kind, n) for kind, n in side.items()) for p, side in sides)
    return staged(state, Matchup(ours, theirs, at_sea))


def reinforcements(state, battle):
    """The battle with one more of each kind that could fight on either side."""
    *sides, at_sea = battle
    for attacking, (name, kind) in product((True, False), state.rules.kinds.items()):
        force = sides[not attacking]
        if kind.domain is Domain.AIR:
            deck = "carrier" in force and Trait.LANDS_ON_CARRIERS in kind.traits
            fits = attacking or not at_sea or deck
        else:
            fits = (kind.domain is Domain.SEA) == at_sea and Trait.INSTALLATION not in kind.traits
        if fits:
            more = force | {name: force.get(name, 0) + 1}
            yield attacking, name, (*((more, sides[1]) if attacking else (sides[0], more)), at_sea)


def targets(state, battle, attacking):
    """Which kinds of the side can hit which of the enemy's."""
    position, region = stage(state, *battle)
    position = evolve(position, battle=Battle(region, round=1))
    return {
        (shot.unit.kind, enemy.kind)
        for shot in aim.side_shots(position, attacking)
        for enemy in forces.side(position, region, not attacking)
        if shot.need and aim.can_hit(position, shot.only, enemy)
    }


def wins(state, battle, attacking):
    """The side's chance, and the variance of that figure."""
    odds = odds_at(*stage(state, *battle))
    chance = odds.attacker_wins if attacking else odds.defender_wins
    return chance, 0 if odds.exact else 0.25 / odds.trials


def weakens(state, before, after, attacking):
    (was, one), (now, other) = (wins(state, each, attacking) for each in (before, after))
    return was - now > 3 * sqrt(one + other) + 1e-9


@pytest.mark.parametrize("pack", PACKS)
def test_it_takes_no_target_from_the_others(pack):
    state = under(pack)
    for battle in BATTLES:
        for attacking, kind, larger in reinforcements(state, battle):
            assert targets(state, battle, attacking) <= targets(state, larger, attacking), kind


@pytest.mark.parametrize("pack", PACKS)
def test_it_does_not_lower_the_chance_of_winning(pack, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 150 if SOAK else sampling.FEWEST_TRIALS)
    state = under(pack)
    for battle in BATTLES if SOAK else BATTLES[-1:]:
        for attacking, kind, larger in list(reinforcements(state, battle))[:: 1 if SOAK else 4]:
            assert not weakens(state, battle, larger, attacking), (battle, attacking, kind)


def test_the_exception_of_hunters_only(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 60)
    fleet, pack = {"battleship": 4}, {"submarine": 7}
    battles = (fleet, pack, True), (fleet | {"destroyer": 1}, pack, True)
    assert weakens(under("special", HUNTERS_ONLY), *battles, attacking=True)
    assert not weakens(under("special"), *battles, attacking=True)


def test_the_exception_of_air_combat():
    """Jets fire at 4 while there is an aircraft to fire at, and otherwise attack at 3."""
    state = under("special.air-combat", 'tech = { UK = ["jet-power"] }')

    def needs(defenders):
        position, region = stage(state, {"fighter": 12}, defenders, False)
        position = evolve(position, battle=Battle(region, round=1))
        return {shot.need for shot in aim.side_shots(position, True)}

    assert (needs({"infantry": 18}), needs({"infantry": 18, "bomber": 1})) == ({3}, {4})
