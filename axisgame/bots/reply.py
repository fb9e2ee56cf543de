"""Looking at the enemy's reply: a plan of attack is judged by the position that it leaves."""

from collections.abc import Container

from attrs import evolve

from axisgame.bots.attacks import Attack, Planner
from axisgame.bots.marches import Deployment
from axisgame.bots.outlook import Outlook, Squad
from axisgame.engine.play import with_status
from axisgame.model.state import State
from axisgame.model.units import Status, Unit

# The enemy cannot make every attack with the same units, so each further one counts for less.
_FADING = 0.7


def best_plan(view: Outlook, squads: list[Squad], barred: Container[object]) -> Planner:
    """The best of some plans, each less whatever attack it is better without."""
    level, found = view.level, []
    for style in (level, evolve(level, wary=False, sure=0.97), evolve(level, wary=False, sure=0.8)):
        planner = Planner(view, squads, barred, style)
        attacks = planner.plan()
        score = _score(planner, attacks)
        for attack in attacks[::-1]:
            if not (attack.at_sea or attack.present):
                fewer = [other for other in attacks if other is not attack]
                if (without := _score(planner, fewer)) > score:
                    attacks, score = fewer, without
        planner.keep_only(attacks)
        found.append((score, planner))
    return max(found, key=lambda pair: pair[0])[1]


def _score(planner: Planner, attacks: list[Attack]) -> float:
    view = planner.view
    state, gain = view.state.copy(), 0.0
    for attack in attacks:
        gain += planner.profit(attack, attack.sent, wary=False)
        if not attack.at_sea:
            _win(view, state, attack)
    army = Deployment(after := view.of(state))
    army.hold_the_line()
    army.advance({})
    risks = sorted(army.risks(), reverse=True)
    return gain - after.thrift * view.level.caution * sum(
        r * _FADING**n for n, r in enumerate(risks)
    )


def _win(view: Outlook, state: State, attack: Attack) -> None:
    """Make the position what the attack would leave, if it goes as expected."""
    target, force = attack.target, attack.force(attack.sent)
    outcome, troops = attack.outcome(force), list[Unit]()
    for way, count in attack.sent:
        sort, origin = way.squad.sort, way.squad.origin
        like = [
            u for u in state.at(origin) if (u.owner, u.kind, u.spent) == (sort.owner, sort.name, 0)
        ]
        if sort.air:
            # It will be back in the neighbourhood.
            state.put(origin, [evolve(unit, spent=sort.move - 1) for unit in like[:count]])
        else:
            state.lift(origin, like[:count])
            troops += like[:count]
    if outcome.wins < 0.5:
        return
    state.lift(target, [u for u in state.at(target) if view.sort(u.owner, u.kind).fights])
    troops.sort(key=lambda unit: view.sort(unit.owner, unit.kind).cost)
    if left := troops[min(round(outcome.fallen), len(troops) - 1) :]:
        state.put(target, [with_status(evolve(unit, aboard=None), Status.FOUGHT) for unit in left])
        state.taken[target], state.owners[target] = state.owners.get(target, ""), view.power
