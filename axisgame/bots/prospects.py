"""What an order does for a power beyond its side's lead: to its dangers, prices and battles."""

from axisgame.bots import advances
from axisgame.bots.assessment import Assessment
from axisgame.bots.memory import Memory
from axisgame.bots.profiles import Force, packed, price
from axisgame.bots.shots import under_rules
from axisgame.bots.worth import CAPITAL
from axisgame.engine import production, purchase
from axisgame.engine.combat import battles
from axisgame.engine.stats import list_price
from axisgame.engine.terms import Forbid
from axisgame.model.state import COMBAT_MOVE, PURCHASE, State
from axisgame.model.units import Domain, Trait, Unit

_SPOILS = 1.25  # times their price, what works count for when the enemy takes them
_COMMAND = 0.05  # of its price, by how much a unit of our own is better than an ally's
_WAIT = 6.0  # IPCs that a passing effect must bring, since it may not be had again


def apart(view: Assessment, state: State) -> Assessment:
    """Of another position, which would spoil what this one's memory holds."""
    return Assessment(state, Memory(view.level, view.weights, view.memory.seed))


def change(view: Assessment, after: State, places: tuple[str, ...]) -> float:
    """In IPCs, from the position that is assessed to one in which an order has been given."""
    state, power = view.state, view.power
    won = [name for name in after.tech[power] if name not in state.tech[power]]
    gain = sum(advances.worths(state, power, won).values()) if won else 0.0
    if not (won or places) and (after.units, after.cash) == (state.units, state.cash):
        # It shows nowhere, so it has begun some passing effect.
        gain += _bargain(after) - _bargain(state) - _WAIT
        places = tuple(name for name in view.friends if view.threat(name).force)
    elif state.phase != COMBAT_MOVE and _ours(view, after, places) == _ours(view, state, places):
        return gain
    later = apart(view, after)
    return gain + sum([_standing(later, name) - _standing(view, name) for name in places])


def _ours(view: Assessment, state: State, places: tuple[str, ...]) -> list[tuple[str, str, str]]:
    return [(n, u.owner, u.kind) for n in places for u in state.at(n) if u.owner in view.allies]


def _bargain(state: State) -> float:
    """The most that it could now save on the printed price of troops."""
    if state.phase != PURCHASE:
        return 0
    room = sum(sum(lines.values()) for lines in production.limits(state).values())
    savings = [0]
    for name, kind in state.rules.kinds.items():
        if kind.domain is Domain.LAND and kind.defence:
            if not purchase.sale_fault(state, state.power, name):
                cost = list_price(state, state.power, name)
                savings.append(min(room, state.cash[state.power] // cost) * (kind.cost - cost))
    return max(savings)


def _standing(view: Assessment, name: str) -> float:
    ours = {p: n for p, n in view.friends.get(name, {}).items() if p.owner == view.power}
    worth = _COMMAND * price(ours) - _danger(view, name)
    if view.state.phase == COMBAT_MOVE and name in view.geography.sea:
        if battles.is_sea_battle(view.state, name):
            outcome = view.battles().outcome(packed(ours), packed(_cornered(view, name)))
            worth += outcome.defender_loss - outcome.attacker_loss
    return worth


def _cornered(view: Assessment, zone: str) -> Force:
    """The enemy's ships there, less those that would submerge before a shot was fired."""
    return {
        ship: count
        for ship, count in view.foes.get(zone, {}).items()
        if Trait.SUBMERGES_EARLY not in ship.kind.traits
        or Forbid.SUBMERGE.reason(
            view.state, ship.owner, (Unit(0, ship.name, ship.owner),), (zone,)
        )
    }


def _danger(view: Assessment, name: str) -> float:
    """What the enemy would gain by attacking there."""
    threat, garrison = view.threat(name), view.packed(name, ours=True)
    if name in view.geography.sea:
        return view.exposure(name, garrison)
    if not (threat.force and name in view.held):
        return 0
    terms = under_rules(view, view.defences(name).terms, name, threat.power, threat.force, garrison)
    outcome = view.battles(terms).outcome(threat.force, garrison)
    prize = view.weights.land * view.values[name]
    if name in view.state.board.capitals:
        prize += CAPITAL
    gain = outcome.defender_loss - outcome.attacker_loss + outcome.captures * prize
    return max(0, gain) + _spoils(view, name)


def _spoils(view: Assessment, name: str) -> float:
    """Of the works there, if it would fall with all the help that is next door."""
    if name in view.state.board.capitals or name not in view.stacks:
        return 0
    near = (name, *view.geography.coasts[name])
    garrison = sum([packed(view.friends.get(place, {})) for place in near])
    return _SPOILS * price(view.stacks[name].works) * view.peril(name, garrison)
