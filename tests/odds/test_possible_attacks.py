"""The forces that threats are made of, held against the moves that the engine allows."""

import pytest

from axisgame.core.dice import Dice
from axisgame.engine import control
from axisgame.engine.combat import assault, battles, forces
from axisgame.engine.movement import move, moving_units, reach
from axisgame.engine.operations import Play
from axisgame.engine.stats import moves_left
from axisgame.model.actions import Move, Pick
from axisgame.model.decisions import Group
from axisgame.model.state import Battle
from axisgame.model.units import Domain
from axisgame.notation.scenario import Scenario
from axisgame.odds import garrison
from axisgame.odds.possible_attacks import PossibleAttacks
from tests.bots.random_player import play_unchecked


def go(state, route, *units):
    """Move these very units, or raise the engine's refusal."""
    if len(route) > 1:
        now = [u for unit in units for u in state.at(route[0]) if u.id == unit.id]
        order = Move(tuple(Pick(1, u.kind, u.owner, (str(u.id),)) for u in now), route)
        groups = tuple(Group(u.owner, u.kind, (str(u.id),), (u,)) for u in now)
        move.travel(Play(state, Dice(0)), order, groups, route)


def ferry(state, ship, load):
    voyage = load[0].voyage
    for step, zone in enumerate(voyage):
        # The engine would choose among the transports.
        others = [u for u in state.at(zone) if u.id != ship.id and u.owner == ship.owner]
        state.lift(zone, others)
        for sent in load:
            if sent.route[1:-1] == voyage[step:] and sent.unit.aboard is None:
                go(state, sent.route[:2], sent.unit)
        state.put(zone, others)
        go(state, voyage[step : step + 2], ship)
    go(state, load[0].route[-2:], *(sent.unit for sent in load))


def carried_out(turn, force):
    state, loads = turn.copy(), {}
    everyone = [*force.fighters, *force.waiting, *force.escorts, *force.gunships]
    for sent in everyone:
        loads.setdefault(sent.carrier, []).append(sent)
    unaided = loads.pop(None, [])
    for carrier, load in loads.items():
        if turn.kind(carrier).domain is Domain.AIR:
            go(state, load[0].route, carrier, *(sent.unit for sent in load))
        else:
            ferry(state, carrier, load)
    for sent in sorted(unaided, key=lambda sent: turn.kind(sent.unit).domain is Domain.AIR):
        go(state, sent.route, sent.unit)
    return state


def left_out(turn, region, found):
    """The units that are in none of the forces, and could get there by a move of their own."""
    sent = {s.unit.id for force in found for s in (*force.fighters, *force.waiting)}
    carriers = {s.carrier for force in found for s in (*force.fighters, *force.waiting)}
    for origin, steps in turn.board.distances(region).items():
        for group in moving_units.movable(turn, origin) if steps and origin in turn.units else ():
            unit = group.units[0]
            if (
                unit.id in sent
                or steps > moves_left(turn, unit)
                or not moving_units.fights(turn, group)
            ):
                continue
            troops = turn.kind(unit).domain is Domain.LAND
            if troops and (turn.board.is_sea(region) or control.is_irregular(turn, unit)):
                continue
            for order in reach.alternatives(turn, (group.pick(1),), (origin, region), most=1):
                full = troops and any(carriers) and moving_units.sea_leg(turn, order.route)
                if not (order.mission or full) and turn.kind(unit).attack:
                    yield unit, order.route


def defended(state):
    """Each enemy's turn, with each region in which the mover has something to attack."""
    rest = garrison.at_rest(state)
    for region in dict.fromkeys(region for region, _ in rest.acting_units()):
        for enemy in state.board.powers:
            turn = garrison.turn_of(garrison.holding(rest, region), enemy)
            if not state.allied(state.power, enemy) and control.is_hostile(turn, enemy, region):
                yield turn, region


def check_force(turn, region, force):
    state = carried_out(turn, force)
    arrived = {unit.id for unit in battles.attacking_force(state, Battle(region))}
    assert arrived >= {sent.unit.id for sent in (*force.fighters, *force.waiting)}
    # A landing that waits has no ships to fire for it yet.
    if not forces.waiting_to_land(state, region):
        guns = {ship.id for _, ship in assault.gunships(state, region)}
        assert guns >= {sent.unit.id for sent in force.gunships}


@pytest.mark.parametrize("rules", [(), ("special",), ("experimental",)])
@pytest.mark.parametrize("rounds", [0, 2])
def test_the_engine_allows_each_force_and_no_other_unit(rules, rounds):
    state = play_unchecked(Scenario(rules=rules, seed=1), 1, rounds).state
    checked = 0
    for power in ("Germany", "UK"):
        state.power, state.acting = power, (power,)
        for turn, region in defended(state):
            found = PossibleAttacks(turn).forces(region)
            for force in found:
                check_force(turn, region, force)
            assert not list(left_out(turn, region, found))
            checked += len(found)
    assert checked > 10
