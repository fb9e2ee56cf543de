"""Raids, rockets, drops and the missions that rules add."""

from collections.abc import Iterator
from math import ceil
from random import Random

from axisgame.bots import jobs
from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import FAR
from axisgame.bots.lead import lead
from axisgame.bots.plan import Plan, Squad
from axisgame.bots.profiles import price
from axisgame.bots.rule_orders import waiting_game
from axisgame.bots.trials import gain_from
from axisgame.core.agenda import Action
from axisgame.engine import damage
from axisgame.engine.combat import battles, rockets
from axisgame.engine.combat.missions import Raid, mean_roll, missions
from axisgame.engine.movement import airlift
from axisgame.engine.terms import Adjust, At
from axisgame.model.actions import Fight, Move
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Trait, Unit


def armed_sorties(view: Assessment, draw: Random) -> Iterator[Move]:
    if any([mission.payload for mission in missions(view.state).values()]):
        aircraft = {squad: squad.count for squad in jobs.squads(view) if squad.profile.air}
        yield from _sorties(view, aircraft, draw, armed=True)


def with_idle_units(plan: Plan, draw: Random) -> Iterator[Action]:
    """Drops and missions for those whom no attack needs."""
    view, busy = plan.view, {job.target.name for job in plan.jobs if job.target}
    idle = dict[Squad, int]()
    for job in plan.jobs:
        if job.squad.origin and not job.target:
            idle[job.squad] = idle.get(job.squad, 0) + job.count
    if view.state.rules.with_trait[Trait.PARACHUTES]:
        yield from _drops(view, idle, set(busy))
    yield from _sorties(view, {s: n for s, n in idle.items() if s.profile.air}, draw, armed=False)
    if not busy:
        yield from waiting_game(view)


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


def _sorties(
    view: Assessment, squads: dict[Squad, int], draw: Random, armed: bool
) -> Iterator[Move]:
    """Missions for these aircraft: those with a payload, or else all the others."""
    state = view.state
    kinds = [m for m in missions(state).values() if bool(m.payload) == armed]
    for squad, count in squads.items() if kinds and state.phase == COMBAT_MOVE else ():
        scout, options = Unit(0, squad.profile.name, squad.profile.owner), []
        at_hand = {"", *(profile.name for profile in view.stacks[squad.origin].works)}
        able = [m for m in kinds if m.payload in at_hand and not m.unit_fault(state, scout)]
        if not (count and able):
            continue
        targets = sorted(
            _targets(view, squad),
            key=lambda n: -view.worth(n) - price(view.foes.get(n, {})),
        )
        for mission in able:
            for target in [n for n in targets if not mission.target_fault(state, n)][:2]:
                route = view.flight(squad.origin, target, squad.moves - int(view.way_home(target)))
                order = Move((squad.pick(1 if armed else count),), route, mission.name)
                if isinstance(mission, Raid):
                    gain = raid_harm(view, scout, target, squad.count) / mission.divisor
                else:
                    gain = (
                        gain_from(view, order, lead(state, view.side), draw) / order.picks[0].count
                    )
                spared = Trait.IGNORES_RAIDS if isinstance(mission, Raid) else Trait.IGNORES_ATTACKS
                guns = view.flak(target, spared) + sum(
                    view.flak(n, Trait.IGNORES_OVERFLIGHTS)
                    for n in route[1:-1]
                    if n not in view.held
                )
                risk = mission.draws_flak * guns / 6 + _interception(view, order)
                options.append(
                    (
                        gain
                        - risk * squad.profile.cost * view.thrift * view.weights.aircraft_worth,
                        order,
                    )
                )
        if options and (best := max(options, key=lambda pair: pair[0]))[0] > 0.5:
            yield best[1]


def raid_harm(view: Assessment, raider: Unit, target: str, raiders: int) -> float:
    """In IPCs, what each raider costs the enemy: in cash, or in repairs."""
    state, roll = view.state, mean_roll(view.state, raider)
    roll = min(0.9 * roll, Adjust.BOMBS.total(state, ceil(roll), raider.owner, target, raider))
    if rule := damage.rule_of_damage(state):
        return min(roll, rule.room(state, target) / raiders) * rule.price
    return min(roll, state.cash[view.plants[target]] / raiders)


def _interception(view: Assessment, order: Move) -> float:
    """Roughly the chance that each aircraft is lost to fighters, where a rule lets them rise."""
    state, target = view.state, order.route[-1]
    ways = (At.INTERCEPTION, At.BEFORE_FLAK)
    if not any(at.steps(state, target, order.mission) for at in ways):
        return 0
    fighters = sum(
        [n for profile, n in view.foes[target].items() if profile.air and profile.defence > 0.3]
    )
    return min(0.8, 0.3 * fighters / order.picks[0].count)


def _drops(view: Assessment, spare: dict[Squad, int], taken: set[str]) -> Iterator[Move]:
    """Troops flown to enemy land that nobody guards, where the rules let aircraft do that."""
    state = view.state
    for troops in (squad for squad in spare if spare[squad] and squad.profile.land):
        for plane in (s for s in spare if spare[s] and s.profile.air and s.origin == troops.origin):
            picks = plane.pick(1), troops.pick(1)
            if not airlift.is_drop(state, picks):
                continue
            near = view.geography.flights(view.closed)(plane.origin)
            empty = state.owners.keys() - view.held - view.foes.keys() - taken - view.closed
            inside = (
                n for n in sorted(empty) if near.get(n, FAR) + view.way_home(n) <= plane.moves
            )
            target = max(inside, key=view.worth, default="")
            if target and view.worth(target) > 3 and spare[troops]:
                spare[troops], spare[plane] = spare[troops] - 1, spare[plane] - 1
                taken.add(target)
                yield Move(
                    picks,
                    view.flight(plane.origin, target, plane.moves - int(view.way_home(target))),
                )
