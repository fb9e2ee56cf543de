"""The report for people, in a terminal or on the screen."""

from collections.abc import Iterator
from statistics import median

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.balance.chart import IncomeChart
from axisgame.balance.report import Report, Series
from axisgame.balance.verdict import CAVEAT, sentence
from axisgame.core.reading import printable
from axisgame.model.phrases import amount, listed
from axisgame.odds.intervals import share


def page(report: Report, quiet: str = "dim") -> RenderableType:
    parts: list[RenderableType] = [
        Group(Text(sentence(report), "bold"), *(Text(note, quiet) for note in _notes(report)))
    ]
    if report.trial.games:
        parts += [_shares(report, quiet), IncomeChart(report)]
        parts += [_uses(report, quiet)] if report.uses else []
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def _notes(report: Report) -> Iterator[str]:
    plan, games = report.plan, len(report.trial.games)
    levels = {side: plan.level(side).title for side in report.trial.sides}
    players = listed(f"{level} for the {side}" for side, level in levels.items())
    if len(set(levels.values())) == 1:
        players = f"{next(iter(levels.values()))} play"
    played = f"Stopped at {games} of {plan.games} games" if report.interrupted else ""
    yield (
        f"{played or amount(games, 'game')}{' each way' * bool(plan.control)} from seed "
        f"{plan.seed}; {players}; {amount(plan.rounds, 'round')} at most; {report.seconds:.0f} s."
    )
    yield CAVEAT


def _table(quiet: str, *headings: str) -> Table:
    table = Table(box=None, header_style=quiet, pad_edge=False)
    for heading in headings:
        table.add_column(heading)
    return table


def _column(series: Series) -> list[str]:
    total, lengths = len(series.games), series.lengths

    def cell(count: int) -> str:
        return f"{count:>{len(str(total))}} {count / total:>4.0%}"

    shares = ((wins, share(wins, total)) for wins in series.wins.values())
    return [
        *(f"{cell(wins)} ({100 * s.low:.0f}–{s.high:.0%})" for wins, s in shares),
        cell(series.unfinished),
        f"median {median(lengths):g} ({lengths[0]}–{lengths[-1]})" if lengths else "none was won",
        cell(series.failed),
    ]


def _shares(report: Report, quiet: str) -> Table:
    labels = [*(f"{side} win" for side in report.trial.sides), "Unfinished", "Rounds to win"]
    labels += ["Failed"] * bool(report.failures)
    columns = {"With (95% range)" if report.control else "Games (95% range)": _column(report.trial)}
    if report.control:
        columns["Without"] = _column(report.control)
        changes = (shift.change for shift in report.shifts.values() if shift.pairs)
        columns["Change, in points"] = [
            f"{100 * c.value:+z.0f} ({100 * c.low:+z.0f} to {100 * c.high:+z.0f})" for c in changes
        ]
    table = _table(quiet, "", *columns)
    for row, label in enumerate(labels):
        cells = (column[row] if row < len(column) else "" for column in columns.values())
        table.add_row(*map(Text, (label, *cells)))
    return table


def _uses(report: Report, quiet: str) -> Table:
    total = len(report.trial.games)
    table = _table(quiet, "Rule", "Came into play", "Only indirectly")
    for rule, use in sorted(report.uses.items(), key=lambda item: -item[1].used):
        twin = sum(other.title == use.title for other in report.uses.values()) > 1
        used = f"in {use.used} of {amount(total, 'game')}"
        table.add_row(
            Text(printable(rule if twin else use.title)),
            used if use.used else "not directly" if use.indirect else "never",
            f"in {amount(use.indirect, 'game')}" * bool(use.indirect),
        )
    return table
