"""Judging a plan by playing it out: the rest of the round, with dice that give their average."""

from collections.abc import Iterable
from math import floor

from attrs import Factory, define, evolve

from axisgame.bots import cities
from axisgame.core.dice import Dice, Throw
from axisgame.engine import control, victory
from axisgame.engine.terms import Adjust
from axisgame.model.state import NONCOMBAT_MOVE, State

_TURNS = 4.0  # of income that land is taken to be worth
_CAPITAL = 100  # IPCs, beside what it brings in
_CITY = 15
_VICTORY = 2000


@define
class AverageDice(Dice):
    """Each roller hits exactly as often as it should; what is left of a hit carries over."""

    owed: dict[str, float] = Factory(dict)

    def copy(self) -> "AverageDice":
        return self

    def roll(self, throw: Throw) -> Throw:
        self.rolled += 1
        if throw.or_more:
            return evolve(throw, faces=(1,) * throw.count)
        if not throw.need:
            middle = (min(3 + (self.rolled + n) % 2, throw.sides) for n in range(throw.count))
            return evolve(throw, faces=tuple(middle))
        due = self.owed.get(throw.roller, 0.5) + throw.count * min(1, throw.need / throw.sides)
        hits = min(throw.count, floor(due))
        self.owed[throw.roller] = due - hits
        return evolve(throw, faces=(1,) * hits + (throw.sides,) * (throw.count - hits))


def lead(state: State, side: str) -> float:
    """A side's lead in IPCs: units, cash, capitals, and some turns of income."""
    if state.winner:
        return _VICTORY if state.winner == side else -_VICTORY
    board, total = state.board, 0.0
    sign = {name: 1 if owner.side == side else -1 for name, owner in board.owners.items()}
    incomes = dict.fromkeys(board.sides, 0)
    for power in board.powers:
        incomes[state.side(power)] += (land := control.holdings(state, power))
        wealth = state.cash[power] + _TURNS * land * (1 if control.governs(state, power) else 0.5)
        total += sign[power] * (wealth + _CAPITAL * control.holds_capital(state, power))
    for name in board.sides:
        if needed := victory.income_to_win(state, name):
            # The last steps to an economic victory count for more.
            total += (5 if name == side else -5) * max(0, incomes[name] + 15 - needed)
    total += _CITY * sum(
        sign[state.owners[n]] for n in board.derived(cities.on) & state.owners.keys()
    )
    for stack in state.units.values():
        for unit in stack:
            kind = state.kind(unit)
            # A bomb is there to be used.
            total += sign[unit.owner] * (kind.cost - 8 * unit.damage) * (not kind.carried_by)
    # Figures take time to work out, and a loss that income does not show is one of output.
    for figures in control.figures(state).values() if state.rules.on(Adjust.OUTPUT) else ():
        for figure in figures:
            if figure.loss and figure.region in state.owners:
                total -= figure.loss * sign[state.owners[figure.region]]
    waiting = sum(state.rules.kinds[p.kind].cost for p in state.purchases if not p.region)
    return total + sign[state.power] * waiting


def a_round_on(start: State, states: Iterable[State]) -> State:
    """The position once the enemy has replied, and the power has struck back."""
    state = start
    for state in states:
        if (state.round, state.power, state.phase) == (
            start.round + 1,
            start.power,
            NONCOMBAT_MOVE,
        ):
            break
    return state
