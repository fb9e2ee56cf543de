"""Answering the game's questions: casualties, retreats, and what house rules ask."""

from collections.abc import Callable
from copy import copy

from axisgame.bots import plan as plans
from axisgame.bots.assessment import Assessment
from axisgame.core.agenda import Action, Decision
from axisgame.engine import groups
from axisgame.engine.answers import INTERCEPT
from axisgame.engine.combat import forces
from axisgame.model.actions import Choose, Lose, Pick, Place
from axisgame.model.decisions import Casualties, Choice, Offering
from axisgame.model.state import State
from axisgame.model.units import Domain


def answer(
    state: State, asked: Decision, look: Callable[[], Assessment], plan: plans.Plan | None
) -> Action:
    """What is returned may be illegal in some corner of the rules; the default never is."""
    if isinstance(asked, Casualties):
        return _casualties(state, asked)
    if isinstance(asked, Choice):
        return _choice(state, asked, look, plan)
    if isinstance(asked, Offering):
        return _offer(asked, look)
    return asked.default


def _casualties(state: State, asked: Casualties) -> Action:
    """The cheapest, but for the last land unit of an attack that has aircraft to lose instead."""
    if not (state.battle and state.power in asked.owners):
        return asked.default
    sizes = [len(group.units) for group in asked.groups]
    land = [state.rules.kinds[group.kind].domain is Domain.LAND for group in asked.groups]
    troops = sum(size for size, walks in zip(sizes, land, strict=True) if walks)
    region = state.battle.region
    won = len(forces.defenders(state, region)) == len(state.battle.marked)
    place = state.board.regions[region]
    prized = region in state.board.capitals or place.city or (won and place.value > 3)
    if not (prized and 0 < troops <= asked.count < sum(sizes)):
        return asked.default
    sizes[max(index for index, walks in enumerate(land) if walks)] -= 1
    counts, left = [], asked.count
    for size in sizes:
        counts.append(min(size, left))
        left -= counts[-1]
    return Lose(groups.picks_for(asked.groups, counts))


def _choice(
    state: State, asked: Choice, look: Callable[[], Assessment], plan: plans.Plan | None
) -> Action:
    first, others = asked.options[0], asked.options[1:]
    if not others:
        return asked.default
    if not state.battle:
        if first.verb == INTERCEPT.verb and any(forces.attackers(state, r) for r in asked.places):
            # They would be missed in the battle that follows.
            return others[0].action
        return others[-1].action if first.name.isdecimal() and state.round % 2 else asked.default
    view, region = look(), state.battle.region
    if asked.default == Choose("press"):
        if _is_worth_pressing(view, region, plan):
            return asked.default
        return max(others, key=lambda o: sum(view.friends.get(o.region, {}).values())).action
    if first.verb == "stay":
        wins = view.battles().outcome(view.packed(region, True), view.packed(region, False)).wins
        attacking = state.allied(state.power, asked.seat)
        if (wins < 0.3 if attacking else wins > 0.9) and region not in state.board.capitals:
            stacks = view.friends if attacking else view.foes
            return max(others, key=lambda o: sum(stacks.get(o.region, {}).values())).action
    return asked.default


def _is_worth_pressing(view: Assessment, region: str, plan: plans.Plan | None) -> bool:
    """Whether to fight another round."""
    now = view.state.round, view.power
    current = plan and (plan.view.state.round, plan.view.power) == now and plan.places.get(region)
    place = copy(current) if current else plans.Place(view, region)
    place.attack, place.defenders = view.packed(region, ours=True), view.packed(region, ours=False)
    place.stay, place.attacks = 0, view.battles(place.attacks.terms._replace(flak=0))
    exposed, _ = place.judge()
    # Those who retreat are exposed too, so only a part of the reply counts.
    place.threat = 0
    return exposed + place.judge()[0] > 0


def _offer(asked: Offering, look: Callable[[], Assessment]) -> Action:
    first = asked.offers[0]
    if isinstance(first.action, Place):
        view = look()

        def merit(place: str) -> float:
            if place in view.held or place not in view.state.owners:
                return 0
            guards = sum(view.foes.get(place, {}).values())
            return 3 + min(view.values[place], 2) - 0.6 * min(4, guards)

        return max(asked.offers, key=lambda offer: merit(offer.route[0]) - offer.fee).action
    if first.goods and len(asked.offers) > 1:
        # A sum to lay out: on the cheapest troops, where the enemy is nearest.
        state = look().state
        enemy = [n for n, owner in state.owners.items() if not state.allied(asked.seat, owner)]
        ashore = [offer for offer in asked.offers if not state.board.is_sea(offer.route[0])]

        def contact(place: str) -> int:
            return sum(len(state.at(n)) for n in state.board.regions[place].adjacent if n in enemy)

        if ashore:
            best = max(ashore, key=lambda offer: contact(offer.route[0]))
            kind, price = min(best.goods, key=lambda goods: goods[1])
            return best.taken(picks=(Pick(best.budget // price, kind),))
    return asked.default
