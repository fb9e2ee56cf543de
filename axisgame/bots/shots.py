"""What the rules in force make of each kind's fire in one place, read from a staged battle."""

from axisgame.bots.estimate import Conditions
from axisgame.bots.forces import Forces
from axisgame.bots.profiles import FIRST_STRIKE
from axisgame.engine.combat import aim
from axisgame.model.state import Battle
from axisgame.model.units import Unit

_ALIKE = 2  # of a kind are staged at most, so that like battles are staged once
_GRAIN = 24  # hits are rounded to one part in so many, for the same reason


def under_rules(
    view: Forces, terms: Conditions, region: str, power: str, attackers: int, defenders: int
) -> Conditions:
    """These conditions, with the shots of a power's attack on a region."""
    if not (attackers and defenders and view.state.rules.on(aim.AIM)):
        return terms
    profiles, board = view.memory.profiles, view.state.board
    sides = tuple(
        tuple([(one, min(_ALIKE, count)) for _, count, one in profiles.unpacked(force)])
        for force in (attackers, defenders)
    )
    if (found := view.memory.shots.get(key := (region, power, sides))) is None:
        state, ones, units = view.state.copy(), dict[int, int](), list[Unit]()
        enemies = sorted(board.enemies[power], key=lambda p: p != state.owners.get(region))
        for side, owners in zip(sides, ([power], enemies), strict=True):
            for one, count in side:
                for profile in profiles.like(one, owners)[:1] * count:
                    units.append(Unit(state.next_id + len(units), profile.name, profile.owner))
                    ones[units[-1].id] = one
        state.power, state.acting, state.units[region] = power, (power,), tuple(units)
        fire = dict[int, list[float]](), dict[int, list[float]]()
        for number in (1, 2):
            state.battle = Battle(region, round=number)
            for attacking, hits in zip((True, False), fire, strict=True):
                for shot in aim.side_shots(state, attacking):
                    each = min(6, shot.need) * shot.dice / 6 * (FIRST_STRIKE if shot.first else 1)
                    hits.setdefault(ones[shot.unit.id], []).append(each)
        attack, defence = (
            tuple(
                [
                    (one, round(_GRAIN * sum(each) / len(each)) / _GRAIN)
                    for one, each in hits.items()
                ]
            )
            for hits in fire
        )
        found = Conditions(
            attack=profiles.changed(attack, True), defence=profiles.changed(defence, False)
        )
        view.memory.shots[key] = found
    return terms._replace(attack=found.attack, defence=found.defence)
