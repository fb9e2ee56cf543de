"""The report for people, in a terminal or on the screen."""

from collections.abc import Iterator
from statistics import median

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.balance.agreement import headline
from axisgame.balance.chart import IncomeChart
from axisgame.balance.ranges import Ranges
from axisgame.balance.report import Report, Series
from axisgame.balance.verdict import CAVEAT, sentence
from axisgame.bots.levels import LEVELS
from axisgame.core.reading import printable
from axisgame.model.phrases import amount, listed
from axisgame.odds.intervals import Estimate, share


def page(report: Report, quiet: str = "dim") -> RenderableType:
    said = headline(report) if report.by_level else sentence(report)
    parts: list[RenderableType] = [
        Group(Text(said, "bold"), *(Text(note, quiet) for note in _notes(report)))
    ]
    for name, part in report.by_level.items():
        parts += [Text(f"{LEVELS[name].title}: {sentence(part)}", "bold"), *_figures(part, quiet)]
    if not report.by_level:
        parts += _figures(report, quiet, IncomeChart(report))
    return _spaced(parts)


def _figures(report: Report, quiet: str, *charts: RenderableType) -> list[RenderableType]:
    if not report.trial.games:
        return []
    if report.plan.sweep:
        return [Ranges(report, quiet)]
    return [_shares(report, quiet), *charts, *([_uses(report, quiet)] if report.uses else [])]


def _spaced(parts: list[RenderableType]) -> Group:
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def so_far(report: Report, quiet: str = "dim") -> RenderableType:
    """While games are played. A comparison gets no verdict yet: luck would often pass one."""
    if levels := report.by_level.items():
        return _spaced([Group(Text(LEVELS[n].title, "bold"), so_far(r, quiet)) for n, r in levels])
    changes = [f"{side} {_points(s.change)}" for side, s in report.shifts.items() if s.pairs]
    note = f"Change, in points: {'; '.join(changes)}." * bool(changes)
    if report.plan.sweep and report.trial.games:
        note = sentence(report)
    return Group(Ranges(report, quiet), Text(), Text(printable(note)))


def progress(report: Report) -> str:
    plan, done = report.plan, len(report.outcomes)
    if plan.seconds is None:
        left = f", about {_clock(report.seconds / done * (plan.size - done))} left" if done else ""
        return f"{done} of {plan.size} played{left}."
    if plan.is_spent(report.seconds):
        return f"{done} played. Time is up, and the games under way are being finished."
    return f"{done} played, {_clock(plan.seconds - report.seconds)} left."


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _points(change: Estimate) -> str:
    return f"{100 * change.value:+z.0f} ({100 * change.low:+z.0f} to {100 * change.high:+z.0f})"


def _notes(report: Report) -> Iterator[str]:
    plan, games = report.plan, len(report.trial.games)
    planned = f" of {plan.games * len(plan.sweep.variants) if plan.sweep else plan.games}" * (
        plan.seconds is None
    )
    played = f"Stopped at {games}{planned} games" if report.interrupted else ""
    yield (
        f"{played or amount(games, 'game')}{' each way' * bool(plan.control)} from seed "
        f"{plan.seed}; {_players(report)}; {amount(plan.rounds, 'round')} at most; "
        f"{report.seconds:.0f} s."
    )
    if plan.sweep:
        parts = report.by_level.values() or [report]
        left_out = sum(part.trial.unfinished + part.trial.failed for part in parts)
        yield (
            f"Games with no winner are left out: {left_out}. " * bool(left_out)
            + "The estimate takes the wins to rise or fall steadily with the value."
        )
    yield CAVEAT


def _players(report: Report) -> str:
    if report.by_level:
        return f"{listed(LEVELS[name].title for name in report.by_level)} play in turn"
    levels = {side: report.plan.level(side).title for side in report.trial.sides}
    if len(set(levels.values())) == 1:
        return f"{next(iter(levels.values()))} play"
    return listed(f"{level} for the {side}" for side, level in levels.items())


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
        columns["Change, in points"] = list(map(_points, changes))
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
