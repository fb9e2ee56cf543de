"""Using what rules add: research, their own orders, missions and drops from the air.

An order whose offer does not say what it is worth is tried, with dice of the computer's own.
"""

from collections.abc import Callable, Iterator
from math import ceil
from random import Random

from axisgame.bots import jobs
from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import FAR
from axisgame.bots.lead import lead
from axisgame.bots.plan import Plan, Squad
from axisgame.bots.profiles import price
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.refusal import Refusal
from axisgame.engine import damage, production, research, rule_orders
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat import battles, rockets
from axisgame.engine.combat.missions import Raid, mean_roll, missions
from axisgame.engine.movement import airlift
from axisgame.engine.operations import Play
from axisgame.engine.terms import Adjust, At
from axisgame.model.actions import Fight, Move, Research
from axisgame.model.decisions import Offer
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Trait, Unit

_LOOKED_AHEAD = 6  # of a rule's offers, or a mission's targets
_TROOP = 4  # IPCs, of an ordinary land unit
_MOST_GIVEN = 6  # IPCs to an ally in a turn


def experiments(state: State, look: Callable[[], Assessment], draw: Random) -> Iterator[Action]:
    """Free dice always; others when rich and safe, and more on a chart that a rule has brought."""
    for chart in research.open_charts(state):
        cash, dice = state.cash[state.power], research.free_dice(state, chart)
        novel = chart.in_order or bool(chart.dice)
        if cash >= (28 if novel else 45) and draw.random() < (0.75 if novel else 0.5):
            view = look()
            if not (
                view.capital
                and view.peril(view.capital, view.packed(view.capital, ours=True)) > 0.02
            ):
                dice += cash // (chart.cost * (3 if chart.in_order else 6))
        if dice:
            aim = draw.choice(research.still_to_win(state, chart)) if chart.named else ""
            yield Research(dice, chart.name, aim)


def _played_out(state: State, dice: Dice) -> State:
    while state.agenda and (asked := decision(state)):
        state, _ = apply(state, asked.default, dice)
    return state


def _gain(view: Assessment, action: Action, before: float, draw: Random) -> float:
    state = view.state.copy()
    state.real_dice = False
    dice = Dice(draw.getrandbits(32))
    try:
        state, _ = apply(state, action, dice)
        if isinstance(action, Move):
            play = Play(state := state.copy(), dice)
            play.next(battles.BeginMission(action.route[-1], action.mission))
            play.run()
        return lead(_played_out(state, dice), view.side) - before
    except Refusal:
        return -FAR


def best_rule_order(view: Assessment, draw: Random, done: set[object]) -> Action | None:
    """The rules' order that gains most now, if one gains."""
    state = view.state
    offers = [offer for offer in rule_orders.offers(state, secret=True) if offer.action not in done]
    if damage.rule_of_damage(state):  # `repairs` sees to those
        offers = [o for o in offers if getattr(o.action, "verb", "") != damage.REPAIR]
    for offer in offers:
        if offer.worth is not None and offer.worth > offer.fee:
            done.add(offer.action)
            return offer.taken(offer.most)
        if offer.benefits:
            done.add(offer.action)
            if _needs_it_more(view, offer.benefits) and not offer.fee:
                return offer.taken(min(offer.most, _MOST_GIVEN))
    placed = sorted((o for o in offers if o.route), key=lambda offer: -_promise(view, offer))
    free = [o for o in offers if not (o.route or o.fee or o.price) and o.worth is None]
    if not (tried := placed[:_LOOKED_AHEAD] + free[:_LOOKED_AHEAD]):
        return None
    before = lead(state, view.side)
    gains = [(_gain(view, o.taken(o.most), before, draw), o) for o in tried]
    gain, offer = max(gains, key=lambda pair: pair[0])
    done.add(offer.action)
    return offer.taken(offer.most) if gain > 0 or (gain == 0 and offer.groups) else None


def _promise(view: Assessment, offer: Offer) -> float:
    target = offer.route[-1]
    return view.values.get(target, 0) * 3 + price(view.foes.get(target, {})) / 4 - offer.fee


def _needs_it_more(view: Assessment, ally: str) -> bool:
    """Whether an ally's capital is on the front, and ours is not."""
    distance = view.influence.distance
    return view.influence.is_overseas(view.state.board.home(view.power)) and (
        distance(view.state.board.home(ally)) <= 2
    )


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
        yield from _waiting_game(view)


def _waiting_game(view: Assessment) -> Iterator[Action]:
    """With no attack worth making, an order that needs nothing named is worth a try."""
    if view.state.round > 2:
        yield from (o.action for o in rule_orders.offers(view.state) if not o.route and not o.most)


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
                    gain = _gain(view, order, lead(state, view.side), draw) / order.picks[0].count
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


def repairs(view: Assessment) -> Iterator[Action]:
    """Enough for the army that the cash would buy, at the complexes nearest the front."""
    state = view.state
    if not (rule := damage.rule_of_damage(state)):
        return
    offers = {offer.route[0]: offer for offer in rule.order().offers(state)}
    cash, limits = state.cash[view.power], production.limits(state) if offers else {}
    wanted = cash // _TROOP
    for plant in sorted(
        limits, key=lambda name: (name != view.capital, view.influence.distance(name))
    ):
        wanted -= sum(limits[plant].values())
        if wanted > 0 and (offer := offers.get(plant)):
            # Damage beyond the complex's output must go before it builds anything.
            excess = max(0, rule.points.of(state, plant) - view.values[plant])
            count = min(offer.most, excess + wanted, (cash - _TROOP) // rule.price)
            if count > excess:
                cash, wanted = cash - count * rule.price, wanted - count + excess
                yield offer.taken(count)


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
