"""Raids, rockets, drops and the missions that rules add."""

from collections.abc import Iterator
from math import ceil

from axisgame.bots import interception, jobs
from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import FAR
from axisgame.bots.plan import Plan, Squad
from axisgame.bots.profiles import price
from axisgame.bots.trials import gain_from, results
from axisgame.core.agenda import Action
from axisgame.engine import damage
from axisgame.engine.combat import battles, rockets
from axisgame.engine.combat.missions import Mission, Raid, is_escort, mean_roll, missions
from axisgame.engine.movement import airlift
from axisgame.engine.terms import Adjust, At
from axisgame.model.actions import Fight, Move
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Trait, Unit

_WORTH_FLYING = 0.5  # IPCs for each aircraft
_ESCORTING = 0.2  # IPCs, since an escort may not land where the plan wanted it
_MOST_ESCORTS = 6


def armed_sorties(view: Assessment) -> Iterator[Move]:
    if any([mission.payload for mission in missions(view.state).values()]):
        aircraft = {squad: squad.count for squad in jobs.squads(view) if squad.profile.air}
        yield from _sorties(view, aircraft, armed=True)


def with_idle_units(plan: Plan) -> Iterator[Action]:
    """Drops and missions for those whom no attack needs."""
    view, busy = plan.view, {job.target.name for job in plan.jobs if job.target}
    idle = dict[Squad, int]()
    for job in plan.jobs:
        if job.squad.origin and not job.target:
            idle[job.squad] = idle.get(job.squad, 0) + job.count
    traits = view.state.rules.with_trait
    if traits[Trait.PARACHUTES] or traits[Trait.RIDES]:
        yield from _drops(view, idle, busy)
    yield from _sorties(view, {s: n for s, n in idle.items() if s.profile.air}, armed=False)


def rocket(state: State) -> Iterator[Action]:
    shots = rockets.possible_rockets(state)
    yield from sorted(shots, key=lambda shot: -state.cash[state.owners[shot.target]])


def optional_battles(view: Assessment) -> Iterator[Action]:
    """The battles that nobody has to fight, where we have two units or more."""
    for battle in battles.optional(view.state):
        troops = view.friends.get(battle.region, {})
        if sum(n for profile, n in troops.items() if profile.owner == view.power) >= 2:
            yield Fight(battle.region)


def _targets(view: Assessment, squad: Squad) -> list[str]:
    near = view.geography.flights(view.closed)(squad.origin, squad.moves)
    enemy = (n for n in (*view.foes, *view.plants) if n not in view.held and n not in view.closed)
    inside = (n for n in dict.fromkeys(enemy) if 0 < near.get(n, FAR) < squad.moves)
    return [name for name in inside if near[name] + view.way_home(name) <= squad.moves]


def _sorties(view: Assessment, squads: dict[Squad, int], armed: bool) -> Iterator[Move]:
    """Missions for these aircraft: those with a payload, or else all the others."""
    state = view.state
    kinds = [m for m in missions(state).values() if bool(m.payload) == armed]
    for squad in squads if kinds and state.phase == COMBAT_MOVE else ():
        at_hand = {"", *(profile.name for profile in view.stacks[squad.origin].works)}
        scout, count = _scout(squad), min(squads[squad], 1) if armed else squads[squad]
        able = [m for m in kinds if m.payload in at_hand and not m.unit_fault(state, scout)]
        if not (count and able):
            continue
        targets = sorted(
            _targets(view, squad), key=lambda n: -view.worth(n) - price(view.foes.get(n, {}))
        )
        options = [
            _sortie(view, squads, squad, count, mission, target)
            for mission in able
            for target in [n for n in targets if not mission.target_fault(state, n)][:2]
        ]
        gain, flight = max(options, key=lambda pair: pair[0], default=(0, {}))
        for each, order in flight.items() if gain > _WORTH_FLYING * count else ():
            squads[each] -= order.picks[0].count
            yield order


def _scout(squad: Squad) -> Unit:
    return Unit(0, squad.profile.name, squad.profile.owner)


def _order(view: Assessment, squad: Squad, count: int, mission: Mission, target: str) -> Move:
    route = view.flight(squad.origin, target, squad.moves - int(view.way_home(target)))
    return Move((squad.pick(count),), route, mission.name)


def _sortie(
    view: Assessment, idle: dict[Squad, int], squad: Squad, count: int, mission: Mission, end: str
) -> tuple[float, dict[Squad, Move]]:
    """What a mission would gain in IPCs, and its orders, with as many escorts as pay."""
    state, flight = view.state, {squad: (order := _order(view, squad, count, mission, end))}
    if isinstance(mission, Raid):
        gain = count * raid_harm(view, _scout(squad), end, squad.count) / mission.divisor
    else:
        gain = gain_from(state, order, view.side)
    gain -= _flak(view, squad, order, mission)
    if gain <= 0 or not interception.steps(state, order):
        return gain, flight
    # Escorts who fight before the guns fire are gone when they do.
    spared = bool(At.BEFORE_FLAK.steps(state, end, mission.name))

    def cost(flight: dict[Squad, Move]) -> float:
        if (fighters := interception.cost_of(state, [*flight.values()])) is None:
            return FAR
        escorts = [(each, move) for each, move in flight.items() if each is not squad]
        return fighters * view.weights.aircraft_worth + sum(
            _ESCORTING * move.picks[0].count + _flak(view, each, move, mission, spared)
            for each, move in escorts
        )

    least = cost(flight)
    for other, spare in idle.items():
        if least and is_escort(state, _scout(other), mission.name) and end in _targets(view, other):
            for number in range(1, min(spare, _MOST_ESCORTS) + 1):
                escorted = flight | {other: _order(view, other, number, mission, end)}
                if (now := cost(escorted)) < least:
                    least, flight = now, escorted
    return gain - least, flight


def _flak(
    view: Assessment, squad: Squad, order: Move, mission: Mission, spared: bool = False
) -> float:
    """What guns would cost those who fly it, unless they are spared by those at its end."""
    ignoring = Trait.IGNORES_RAIDS if isinstance(mission, Raid) else Trait.IGNORES_ATTACKS
    passed = (name for name in order.route[1:-1] if name not in view.held)
    guns = sum([view.flak(name, Trait.IGNORES_OVERFLIGHTS) for name in passed])
    guns += view.flak(order.route[-1], ignoring) * (not spared)
    stake = order.picks[0].count * squad.profile.cost * view.thrift * view.weights.aircraft_worth
    return mission.draws_flak * guns / 6 * stake


def raid_harm(view: Assessment, raider: Unit, target: str, raiders: int) -> float:
    """In IPCs, what each raider costs the enemy: in cash, or in repairs."""
    state, roll = view.state, mean_roll(view.state, raider)
    roll = min(0.9 * roll, Adjust.BOMBS.total(state, ceil(roll), raider.owner, target, raider))
    if rule := damage.rule_of_damage(state):
        return min(roll, rule.room(state, target) / raiders) * rule.price
    return min(roll, state.cash[view.plants[target]] / raiders)


def drop_zones(view: Assessment, origin: str, moves: int) -> list[str]:
    """Enemy land that nobody guards, and that is worth a flight there and back. The best first."""
    near = view.geography.flights(view.closed)(origin)
    empty = view.state.owners.keys() - view.held - view.foes.keys() - view.closed
    inside = (n for n in sorted(empty) if near.get(n, FAR) + view.way_home(n) <= moves)
    return sorted((n for n in inside if view.worth(n) > 3), key=view.worth, reverse=True)


def _drops(view: Assessment, spare: dict[Squad, int], taken: set[str]) -> Iterator[Move]:
    """Troops flown to enemy land that nobody guards, where the rules let aircraft do that."""
    state = view.state
    for troops in (squad for squad in spare if spare[squad] and squad.profile.land):
        for plane in (s for s in spare if spare[s] and s.profile.air and s.origin == troops.origin):
            picks = plane.pick(1), troops.pick(1)
            if not (spare[troops] and airlift.is_drop(state, picks)):
                continue
            for target in (
                n for n in drop_zones(view, plane.origin, plane.moves) if n not in taken
            ):
                route = view.flight(plane.origin, target, plane.moves - int(view.way_home(target)))
                # Some troops may jump only into the first enemy land on the way.
                if next(results(state, order := Move(picks, route)), None):
                    spare[troops], spare[plane] = spare[troops] - 1, spare[plane] - 1
                    taken.add(target)
                    yield order
                    break
