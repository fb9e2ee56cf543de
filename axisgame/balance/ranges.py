"""Each share of wins as a band on a scale, which narrows as games finish."""

from collections.abc import Iterator

from attrs import frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from axisgame.balance.report import Report
from axisgame.core.reading import printable
from axisgame.odds.intervals import Estimate, share

_BAND = "rgb(74,150,220)"  # to be read on a dark terminal or a light one
_WIDEST, _LABEL, _FIGURES = 61, 16, 29


def band(estimate: Estimate | None, width: int, quiet: str = "") -> Text:
    """
    >>> band(Estimate(0.2, 0.1, 0.4), 11).plain
    '·━●━━┊·····'
    """
    cells = [("┊" if n == width // 2 else "·", quiet) for n in range(width)]
    if estimate:
        low, at, high = (
            round(n * (width - 1)) for n in (estimate.low, estimate.value, estimate.high)
        )
        for n in range(low, high + 1):
            cells[n] = ("●" if n == at else "┿" if n == width // 2 else "━", _BAND)
    return Text.assemble(*cells)


@frozen
class Ranges:
    report: Report
    quiet: str = "dim"

    def _rows(self) -> Iterator[tuple[str, int, int]]:
        """Each label, with the wins and the games that they are out of."""
        report = self.report
        if report.plan.sweep:
            for value, (won, lost) in report.scores.items():
                yield f"At {value}", won, won + lost
            return
        for side, wins in report.trial.wins.items():
            yield side + " with" * bool(report.control), wins, len(report.trial.games)
            if report.control:
                yield f"{side} without", report.control.wins[side], len(report.control.games)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = max(11, min(_WIDEST, options.max_width - _LABEL - _FIGURES - 4)) | 1
        table = Table(box=None, header_style=self.quiet, pad_edge=False)
        whose = f"{self.report.swept_side} wins" if self.report.plan.sweep else "Wins"
        table.add_column(Text(printable(whose)), max_width=_LABEL, no_wrap=True)
        table.add_column("0" + "50%".center(width - 2)[:-3] + "100%", no_wrap=True)
        table.add_column("Share (95% range)", no_wrap=True)
        for label, wins, games in self._rows():
            s = share(wins, games)
            figures = f"{s.value:>4.0%} ({100 * s.low:.0f}–{s.high:.0%}) of {games}"
            table.add_row(
                Text(printable(label)),
                band(s if games else None, width, self.quiet),
                Text(figures) if games else Text("none yet", self.quiet),
            )
        yield table
