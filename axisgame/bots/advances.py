"""What an advance is worth to a power, in IPCs, read from the numbers that it changes."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt

from axisgame.engine import control
from axisgame.engine.stats import stat_of
from axisgame.model.state import State
from axisgame.model.units import Stat, Trait

TURNS = 5  # for which an advance is taken to serve
_ROCKET = 2.0  # IPCs a turn
_SPACE = 0.06  # of a unit's price, for each space more that it moves
_OTHER = 0.1  # and for any other number that does not fight
# Guesses, in turns of income, at advances that change no number.
_WEAPON, _UNKNOWN = 1.1, 0.5
_FIGHTING = (Stat.ATTACK, Stat.ATTACK_DICE, Stat.DEFENCE, Stat.SUPPORT, Stat.HITS)


def worths(state: State, power: str, advances: Iterable[str]) -> dict[str, float]:
    rules, income = state.rules, control.holdings(state, power)
    counts = Counter(u.kind for stack in state.units.values() for u in stack if u.owner == power)
    owned = {name: count * rules.kinds[name].cost for name, count in counts.items()}
    # It is taken to go on buying what it has, less its buildings.
    army = {n: v for n, v in owned.items() if n not in rules.with_trait[Trait.INSTALLATION]}
    coming = {name: TURNS * income * value / sum(army.values()) for name, value in army.items()}
    found, after = dict[str, float](), state.copy()
    for advance in advances:
        if not (changes := [change for change in rules.changes if change.advance == advance]):
            found[advance] = income * (_WEAPON if _brings_a_unit(state, advance) else _UNKNOWN)
            continue
        after.tech = {**state.tech, power: (*state.tech[power], advance)}
        found[advance] = 0
        for kind, value in owned.items():
            if stats := {c.stat for c in changes if kind in c.kinds or not c.kinds}:
                later = coming.get(kind, 0)
                found[advance] += _gain((state, after), power, kind, stats, value + later, later)
    return found


def _brings_a_unit(state: State, advance: str) -> bool:
    """By itself, or as a step on a chart that is won in order."""
    needed = {kind.advance for kind in state.rules.kinds.values()}
    steps = (c.advances for c in state.rules.charts.values() if c.in_order)
    return advance in needed or any(advance in each and needed.intersection(each) for each in steps)


def _gain(
    states: tuple[State, State], power: str, kind: str, stats: set[Stat], value: float, later: float
) -> float:
    """For one kind, of which it will have so many IPCs, some of them bought later."""
    gain = 0.0
    if not stats.isdisjoint(_FIGHTING):
        old, new = (_strength(state, power, kind) for state in states)
        gain = value * (sqrt(new / old) - 1)
    for stat in sorted(stats.difference(_FIGHTING)):
        old, new = (stat_of(state, power, kind, stat) for state in states)
        if stat is Stat.COST:
            gain += later * (old / new - 1)
        elif stat is Stat.ROCKET_RANGE:
            gain += _ROCKET * TURNS * (new > old)
        else:
            gain += value * (new - old) * (_SPACE if stat is Stat.MOVE else _OTHER)
    return gain


def _strength(state: State, power: str, kind: str) -> float:
    attack, dice, defence, support, hits = (stat_of(state, power, kind, s) for s in _FIGHTING)
    return max(1, attack * dice + defence + support) * hits
