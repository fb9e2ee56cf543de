"""All that can be brought against one region: by the power whose turn it is, or by its enemies."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.groups import picks_for
from axisgame.engine.movement import airfields, party, reach
from axisgame.engine.stats import moves_left
from axisgame.model.actions import Move
from axisgame.model.decisions import Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Unit

_FERRY_REACH = 4  # spaces from coast to coast, beyond which no route is looked for

# Ships go first, since aircraft may count on where they end up.
_ORDER = (Domain.SEA, Domain.LAND, Domain.AIR)


@frozen
class Contingent:
    origin: str
    group: Group
    rash: bool = False  # it cannot hit, or would have to sail into enemy ships unescorted


def _best(state: State, part: Contingent, count: int, target: str) -> Move | None:
    """The best plain attack, by a route that pays no fee on the way."""
    groups = party.movable(state, part.origin)
    # Earlier moves may have changed how a ship is told from its like, but not which it is.
    ids = {unit.id for unit in part.group.units}
    same = next((g for g in groups if any(unit.id in ids for unit in g.units)), None)
    if same is None:
        return None
    picks = picks_for(groups, [count * (group is same) for group in groups], state.power)
    with suppress(Refusal):
        for order in reach.alternatives(state, picks, (part.origin, target), most=3):
            if not (order.mission or any(control.is_neutral(state, r) for r in order.route[:-1])):
                return order
    return None


def able(state: State, target: str) -> list[Contingent]:
    """The groups of which at least one unit could join an attack on the target."""
    found, near = [], state.board.distances(target)
    for origin in sorted(state.units.keys() & near.keys() - {target}, key=lambda r: (near[r], r)):
        for group in party.movable(state, origin):
            unit = group.units[0]
            troops = state.kind(unit).domain is Domain.LAND
            if (troops and state.board.is_sea(target)) or not party.fights(state, group):
                continue
            if near[origin] <= max(moves_left(state, unit), _FERRY_REACH * troops):
                if order := _best(state, Contingent(origin, group), 1, target):
                    unescorted = troops and any(
                        control.is_hostile(state, state.power, zone)
                        and not forces.attackers(state, zone)
                        for zone in party.sea_leg(state, order.route)
                    )
                    unarmed = not forces.value(state, unit, attacking=True)
                    found.append(Contingent(origin, group, unescorted or unarmed))
    return found


def send(
    state: State, target: str, wanted: Iterable[tuple[Contingent, int]]
) -> tuple[list[Move], State, list[int]]:
    """Moves for as many as can go together, the position after them, and how many of each went."""
    parts = list(wanted)
    orders, sent = [], [0] * len(parts)
    kinds = state.rules.kinds
    for index in sorted(
        range(len(parts)), key=lambda i: _ORDER.index(kinds[parts[i][0].group.kind].domain)
    ):
        part, most = parts[index]
        for count in range(most, 0, -1):
            if order := _best(state, part, count, target):
                orders.append(order)
                state, sent[index] = reach.after(state, order), count
                break
    return orders, state, sent


def garrison(state: State, region: str) -> list[Unit]:
    """The moving side's units in a region, less aircraft that cannot land there."""
    leaving = {unit.id for unit in airfields.stranded(state).get(region, ())}
    ours = (unit for unit in state.at(region) if state.allied(state.power, unit.owner))
    return [unit for unit in ours if unit.id not in leaving]


def threats(state: State, region: str) -> list[State]:
    """For each enemy that can reach it, the position with all that it has now sent there.

    The region is taken to be held by the side whose turn it is, with only that side's units.
    """
    found = []
    for enemy in state.board.powers:
        if not state.allied(state.power, enemy):
            turn = _turn_of(state, enemy, region)
            parts = [(part, len(part.group.units)) for part in able(turn, region)]
            moves, after, _ = send(turn, region, parts)
            found += [after] * bool(moves)
    return found


def _turn_of(state: State, enemy: str, region: str) -> State:
    order = list(state.board.powers)
    turn = evolve(
        state.copy(),
        power=enemy,
        acting=(enemy,),
        round=state.round + (order.index(enemy) < order.index(state.power)),
        phase=COMBAT_MOVE,
        units={name: tuple(u.rested() for u in stack) for name, stack in state.units.items()},
        taken={},
        battles=(),
        battle=None,
        agenda=(),
        embattled=frozenset(),
        used=frozenset(),
    )
    staying = {unit.id for unit in garrison(state, region)}
    turn.lift(region, [unit for unit in turn.at(region) if unit.id not in staying])
    if not (state.board.is_sea(region) or control.is_friendly(state, state.power, region)):
        turn.owners[region] = state.power
    if not control.is_hostile(turn, enemy, region):
        # Someone must be there to attack, or aircraft and ships would have no reason to come.
        domain = Domain.SEA if state.board.is_sea(region) else Domain.LAND
        sentry = next(k for k in state.rules.kinds.values() if k.domain is domain and k.defence)
        turn.put(region, [turn.new_unit(sentry.name, state.power)])
    airfields.launch(turn)
    return turn
