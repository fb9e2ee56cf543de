"""A unit's numbers under the advances and rules in force."""

from axisgame.model.ruleset import Change
from axisgame.model.state import State
from axisgame.model.units import Stat, Unit


def changes(state: State, power: str, kind: str, stat: Stat) -> list[Change]:
    """The changes that now apply to one number, for the screen to name."""
    return [
        change
        for change in state.rules.changes_to[kind, stat]
        if not change.advance or change.advance in state.tech[power]
    ]


def stat_of(state: State, power: str, kind: str, stat: Stat) -> int:
    value: int = getattr(state.rules.kinds[kind], stat)
    if not state.rules.changes_to[kind, stat]:
        return value
    applying = changes(state, power, kind, stat)
    for change in applying:
        if change.set is not None:
            value = change.set
    value += sum(change.add for change in applying)
    return max([value, 0, *(change.least for change in applying)])


def stat(state: State, unit: Unit, which: Stat) -> int:
    return stat_of(state, unit.owner, unit.kind, which)


def moves_left(state: State, unit: Unit) -> int:
    return max(0, stat(state, unit, Stat.MOVE) - unit.spent)
