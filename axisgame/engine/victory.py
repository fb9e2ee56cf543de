"""Who has won, and how near each side is."""

from attrs import frozen

from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.operations import Play, Step, tell
from axisgame.engine.terms import SCORES, Forbid
from axisgame.model import phrases
from axisgame.model.displays import Score
from axisgame.model.state import State

BY_INCOME = "income"


@frozen
class IncomeChange:
    """A power's income now against its income at the start."""

    power: str
    opening: int
    income: int

    @property
    def gain(self) -> float:
        return (self.income - self.opening) / max(1, self.opening)


def powers_of(state: State, side: str) -> list[str]:
    return [name for name, power in state.board.powers.items() if power.side == side]


def side_income(state: State, side: str) -> int:
    return sum(control.holdings(state, power) for power in powers_of(state, side))


def capitals_held(state: State, side: str) -> list[str]:
    """The enemy capitals in a side's hands."""
    return [
        capital
        for capital, power in state.board.capitals.items()
        if state.side(power) != side and state.owners.get(capital) in powers_of(state, side)
    ]


def capitals_to_win(state: State, side: str) -> int:
    """0 while a rule forbids it."""
    return 0 if Forbid.WIN.reason(state, side) else state.board.sides[side].capitals_to_win


def income_to_win(state: State, side: str) -> int:
    """0 if the map has no such victory, and while a rule forbids it."""
    needed = state.board.sides[side].income_to_win
    return needed and needed * (not Forbid.WIN.reason(state, side, mission=BY_INCOME))


def added_goals(state: State, side: str) -> list[Score]:
    """The ways to win that rules give a side."""
    return [score for score in SCORES.shown(state) if score.wins and score.holder == side]


def race(state: State, side: str) -> Score | None:
    """The goal by which to measure a side at a glance. The income race has no title."""
    if needed := income_to_win(state, side):
        return Score("", side, side_income(state, side), needed)
    return next(iter(added_goals(state, side)), None)


def income_changes(state: State, side: str) -> list[IncomeChange]:
    """A side's powers, the greatest gain in income first."""
    rows = [
        IncomeChange(p, state.board.starting_income(p), control.holdings(state, p))
        for p in powers_of(state, side)
    ]
    return sorted(rows, key=lambda row: -row.gain)


def individual_winners(state: State) -> list[str]:
    rows = income_changes(state, state.winner)
    return [row.power for row in rows if row.gain == rows[0].gain]


def _grounds(play: Play, side: str) -> str | None:
    state = play.state
    terms = state.board.sides[side]
    if 0 < terms.capitals_to_win <= len(held := capitals_held(state, side)):
        if not (objection := Forbid.WIN.reason(state, side)):
            return f"by holding {phrases.listed(held)}"
        tell(play, EventKind.WARNING, objection)
    round_over = state.power == state.board.turns[-1]
    if round_over and 0 < terms.income_to_win <= (total := side_income(state, side)):
        if income_to_win(state, side):
            return f"with an income of {total}"
    return None


def declare(play: Play, side: str, grounds: str) -> None:
    state = play.state
    state.winner, state.agenda, state.battle = side, (), None
    best = phrases.listed(individual_winners(state))
    text = f"Victory for the {side}, {grounds}. Greatest gain in income: {best}."
    tell(play, EventKind.VICTORY, text)


@frozen
class CheckVictory(Step):
    tag = "check-victory"

    def run(self, play: Play) -> None:
        state = play.state
        for side in sorted(state.board.sides, key=lambda side: side != state.side(state.power)):
            if grounds := _grounds(play, side):
                declare(play, side, grounds)
                return
