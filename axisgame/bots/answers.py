"""Answering the game's questions: casualties, retreats, and what house rules ask."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from axisgame.bots import interception, research
from axisgame.bots import plan as plans
from axisgame.bots.assessment import Assessment
from axisgame.bots.offers import taken_up
from axisgame.bots.profiles import price
from axisgame.core.agenda import Action, Decision
from axisgame.engine import groups
from axisgame.engine.answers import ADD, CHART, INTERCEPT, JOIN
from axisgame.engine.combat import forces
from axisgame.engine.research import ChooseDice
from axisgame.model.actions import Choose, Lose
from axisgame.model.decisions import Casualties, Choice, Offering, Option
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit

_RESTLESS = 0.5  # IPCs: units that stay can mostly still leave after the next round


def answer(
    state: State, asked: Decision, look: Callable[[], Assessment], plan: plans.Plan | None
) -> Action:
    """What is returned may be illegal in some corner of the rules; the default never is."""
    if isinstance(asked, Casualties):
        return _casualties(state, asked)
    if isinstance(asked, Choice):
        return _choice(state, asked, look, plan)
    if isinstance(asked, Offering):
        return taken_up(state, asked, look)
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
    if first.verb == INTERCEPT.verb:
        return first.action if _is_worth_rising(state, asked) else others[0].action
    if first.verb == JOIN.verb and asked.places:
        gain = -_gain_by_absence(look(), asked, asked.places[0], first)
        return first.action if gain >= 0 else others[0].action
    if first.verb in (ADD.verb, CHART.verb):
        return max(asked.options, key=lambda o: research.promise(state, _prizes(state, o))).action
    if not state.battle:
        return asked.default
    region = state.battle.region
    if asked.default == Choose("press"):
        view = look()
        if _is_worth_pressing(view, region, plan):
            return asked.default
        return max(others, key=lambda o: sum(view.friends.get(o.region, {}).values())).action
    if first.verb == "stay" and (ways := [option for option in others if option.groups]):
        view = look()
        stacks = view.friends if state.allied(state.power, asked.seat) else view.foes
        ways.sort(key=lambda option: -price(stacks.get(option.region, {})))
        gains = [(_gain_by_absence(view, asked, region, option), option) for option in ways]
        gain, best = max(gains, key=lambda pair: pair[0])
        return best.action if gain > _RESTLESS else asked.default
    return asked.default


def _prizes(state: State, option: Option) -> Sequence[str]:
    """The advances that a breakthrough could bring, with this choice of chart or of dice."""
    charts, step = state.rules.charts, state.agenda[0]
    if isinstance(step, ChooseDice):
        return charts[step.chart].reached_by(int(option.name))
    return list(charts.values())[int(option.name) - 1].advances


def _is_worth_rising(state: State, asked: Choice) -> bool:
    if any(forces.attackers(state, region) for region in asked.places):
        return False  # they would be missed in the battle that follows
    losses = interception.losses(state, asked)
    return losses.raiders >= losses.defenders


def _gain_by_absence(view: Assessment, asked: Choice, region: str, option: Option) -> float:
    """In IPCs, how much better a battle is for the seat without the option's units than with."""
    state, attacking = view.state, view.state.allied(view.power, asked.seat)
    doomed = state.battle.marked if state.battle else ()
    theirs, ours = (
        {unit.id: unit for unit in forces.side(state, region, side) if unit.id not in doomed}
        for side in (not attacking, attacking)
    )
    some = {unit.id: unit for group in option.groups for unit in group.units}
    prize = view.worth(region) if region in state.owners else 0

    def force(units: Iterable[Unit]) -> int:
        return sum([view.profile(unit.owner, unit.kind).one for unit in units])

    def value(units: Iterable[Unit]) -> float:
        sides = force(units), force(theirs.values())
        outcome = view.battles().outcome(*(sides if attacking else sides[::-1]))
        won = outcome.defender_loss - outcome.attacker_loss + outcome.captures * prize
        return won if attacking else -won

    return value(u for u in ours.values() if u.id not in some) - value((ours | some).values())


def _is_worth_pressing(view: Assessment, region: str, plan: plans.Plan | None) -> bool:
    """Whether to fight another round."""
    now = view.state.round, view.power
    current = plan and (plan.view.state.round, plan.view.power) == now and plan.places.get(region)
    place = copy(current) if current else plans.Place(view, region)
    place.attack, place.defenders = view.packed(region, ours=True), view.packed(region, ours=False)
    place.stay, place.attacks = 0, view.battles(place.attacks.terms._replace(flak=0))
    gain, risk, _ = place.judge()
    # Those who retreat are exposed too, so only a part of the reply counts.
    return gain - risk / 2 + view.weights.resolve * place.attacks.line(place.attack).cost > 0
