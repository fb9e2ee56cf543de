"""A side's lead in IPCs, by which the computer judges an order that it has tried out."""

from axisgame.engine import control, victory
from axisgame.engine.terms import Adjust
from axisgame.model.state import State

_TURNS = 4.0  # of income that land is taken to be worth
_CAPITAL = 100  # IPCs, beside what it brings in
_CITY = 15
_DAMAGE = 8  # IPCs, of a hit that a ship has taken
_VICTORY = 2000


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
        sign[owner] for name, owner in state.owners.items() if board.regions[name].city
    )
    for stack in state.units.values():
        for unit in stack:
            kind = state.kind(unit)
            # A bomb is there to be used.
            total += sign[unit.owner] * (kind.cost - _DAMAGE * unit.damage) * (not kind.carried_by)
    # Figures take time to work out, and a loss that income does not show is one of output.
    for figures in control.figures(state).values() if state.rules.on(Adjust.OUTPUT) else ():
        for figure in figures:
            if figure.loss and figure.region in state.owners:
                total -= figure.loss * sign[state.owners[figure.region]]
    waiting = sum(state.rules.kinds[p.kind].cost for p in state.purchases if not p.region)
    return total + sign[state.power] * waiting
