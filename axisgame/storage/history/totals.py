"""Each power's income and army, round by round."""

from contextlib import suppress

from attrs import frozen

from axisgame.core.refusal import BadFile
from axisgame.engine import control
from axisgame.model.state import State
from axisgame.storage.history.past import Past


@frozen
class RoundTotals:
    played: float  # rounds: 0 at the start, and 1 when the first is over
    income: dict[str, int]
    army: dict[str, int]  # the printed cost of its units, leaving out complexes and guns


def round_totals(past: Past) -> list[RoundTotals]:
    """At the start, as each round ended, and now."""
    timeline, found = past.timeline, []
    for index in timeline.rounds.values():
        with suppress(BadFile):
            found.append(_totals(past.position(timeline.moments[index])))
    now = _totals(past.game.state)
    return [*(totals for totals in found if totals.played < now.played), now]


def _totals(state: State) -> RoundTotals:
    powers, army = list(state.board.powers), control.army_values(state)
    turns = powers.index(state.power) + bool(state.winner)
    return RoundTotals(
        state.round - 1 + turns / len(powers),
        {power: control.income(state, power) for power in powers},
        {power: army[power] for power in powers},
    )
