"""The close of a demo: a sentence of what changed, and a table of every difference."""

from collections.abc import Callable, Mapping, Sequence

from rich.table import Table
from rich.text import Text

from axisgame.core.events import EventKind
from axisgame.model.state import State
from axisgame.notation.comparison import differences, what_changed
from axisgame.odds.forecast import Odds
from axisgame.storage.demos import Showing
from axisgame.tui.background.live_odds import odds_or_none
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.text.odds import percent

BothOdds = Mapping[str, tuple[Odds, Odds]]  # by region, with the rule and without it
_MOST_BATTLES = 3


def battle_odds(sides: Sequence[Showing], abandoned: Callable[[], bool]) -> BothOdds:
    """Of the attacks made on both boards, as each stood before its first shot."""

    def before_it(side: Showing, region: str) -> Odds | None:
        states = (game.state for game in reversed([*side.earlier, side.game]))
        found = (odds_or_none(state, region, abandoned) for state in states if not state.battle)
        return next(filter(None, found), None)

    events = [event for step in sides[0].played for event in step.events]
    fought = [event.region for event in events if event.kind is EventKind.BATTLE]
    entered = [event.route[-1] for event in events if event.route]
    both: dict[str, tuple[Odds, Odds]] = {}
    for region in dict.fromkeys(fought + entered):
        if len(both) < _MOST_BATTLES and region in sides[1].game.state.board.regions:
            if (ours := before_it(sides[0], region)) and (theirs := before_it(sides[1], region)):
                both[region] = ours, theirs
    return both


def _chance(odds: Odds) -> str:
    chance = percent(odds.attacker_wins)
    return "about " * (not odds.exact and chance[0].isdigit()) + chance


def _changed(both: BothOdds) -> list[tuple[str, str, str]]:
    """A difference within the errors of sampling and rounding is none."""
    return [
        (region, _chance(ours), _chance(theirs))
        for region, (ours, theirs) in both.items()
        if abs(ours.attacker_wins - theirs.attacker_wins) > ours.margin + theirs.margin + 0.01
    ]


def sentence(first: State, second: State, both: BothOdds) -> str:
    clauses = what_changed(first, second)
    clauses += [
        f"the attacker in {r} wins {a} of the time instead of {b}" for r, a, b in _changed(both)
    ]
    return f"With the rule, {'; '.join(clauses) or 'the position is the same'}."


def table(first: State, second: State, both: BothOdds) -> Table:
    rows = differences(first, second)
    if first.side_games:
        # Rivals' idle programmes would push the mover's out of sight.
        rows.sort(key=lambda row: row[0].seat != first.power)
    odds = [(f"Odds in {region}", ours, theirs) for region, ours, theirs in _changed(both)]
    grid = Table(
        box=None, header_style=f"bold {GOLD}", pad_edge=False, show_header=bool(rows or odds)
    )
    grid.add_column(style=QUIET, max_width=28)
    grid.add_column("With the rule")
    grid.add_column("Without it")
    for subject, ours, theirs in (*odds, *rows):
        grid.add_row(Text(str(subject)), Text(ours), Text(theirs))
    return grid
