"""Charts of the game so far: income, armies and luck, by round."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from math import ceil, floor

from attrs import frozen
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static
from textual_plotext import PlotextPlot

from axisgame.engine import victory
from axisgame.storage.history.luck import luck
from axisgame.storage.history.past import Past
from axisgame.storage.history.totals import RoundTotals, round_totals
from axisgame.tui.map import palette
from axisgame.tui.style.theme import GOLD, QUIET, chip, tint
from axisgame.tui.widgets.keys import Key, KeyBar, KeyedScreen

_SIDE_SIGNS = "▲■◆▼"  # sides have no initials, and "Allies" and "Axis" would share one
_SIGN_GAP = 4  # columns, at the least, from one sign to the next


@frozen
class Series:
    name: str
    sign: str  # tells it from the others without colour
    colour: str
    values: Sequence[float]


@frozen
class Chart:
    title: str
    rounds: Sequence[float]
    series: Sequence[Series]
    foot: RenderableType
    levels: Sequence[int] = ()  # lines across it


def _ticks(low: float, high: float, most: int) -> list[int]:
    """Round numbers that take in a range.

    >>> _ticks(57, 93, 6)
    [50, 60, 70, 80, 90, 100]
    """
    high = max(high, low + 1)
    steps = (size * 10**power for power in range(12) for size in (1, 2, 5))
    step = next((step for step in steps if (high - low) / step <= most), ceil(high - low))
    return list(range(floor(low / step) * step, ceil(high / step) * step + 1, step))


class ChartsScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    ChartsScreen { background: $surface; }
    ChartsScreen PlotextPlot {
        height: 1fr; padding: 0 1;
        border: round $primary 70%; border-title-color: $accent; border-title-style: bold;
        border-subtitle-color: $text-muted;
    }
    ChartsScreen #foot { padding: 0 2; }
    """

    def __init__(self, past: Past) -> None:
        super().__init__()
        self._past, self._board = past, past.game.state.board
        self._round_totals = round_totals(past)
        self._rounds = [totals.played for totals in self._round_totals]
        self._pages: dict[str, Callable[[], Chart]] = {
            "Sides": self._sides,
            "Income": partial(self._powers, "Income of each power", lambda f: f.income),
            "Armies": partial(
                self._powers, "Army value: the cost of its fighting units", lambda f: f.army
            ),
            "Luck": self._luck,
        }
        self._page = 0
        self._plot, self._foot = PlotextPlot(), Static(id="foot")

    def compose(self) -> ComposeResult:
        yield self._plot
        yield self._foot
        yield KeyBar()

    def on_mount(self) -> None:
        self._plot.border_subtitle = "rounds played"
        self._turn_to(0)

    def _of_power(self, power: str, values: Sequence[float]) -> Series:
        return Series(power, self._board.powers[power].initial, tint(self._board, power), values)

    def _sides(self) -> Chart:
        series, goals, levels = [], Text(), []
        for index, name in enumerate(self._board.sides):
            powers = [each.name for each in self._board.powers.values() if each.side == name]
            totals = [sum(f.income[power] for power in powers) for f in self._round_totals]
            colour = tint(self._board, powers[0]) if powers else QUIET
            series.append(Series(name, _SIDE_SIGNS[index % len(_SIDE_SIGNS)], colour, totals))
            if needed := victory.income_to_win(self._past.game.state, name):
                goals.append(f"   ╌╌ {needed} wins for the {name}", GOLD)
                levels.append(needed)
        return Chart("Income of each side", self._rounds, series, _legend(series) + goals, levels)

    def _powers(self, title: str, figure: Callable[[RoundTotals], dict[str, int]]) -> Chart:
        series = [
            self._of_power(power, [figure(totals)[power] for totals in self._round_totals])
            for power in self._board.powers
        ]
        return Chart(title, self._rounds, series, _legend(series))

    def _luck(self) -> Chart:
        board, timeline = self._board, self._past.timeline
        rounds = sorted({moment.round for moment in timeline.moments})
        table = Table(box=None, header_style=QUIET, pad_edge=False)
        table.add_column(no_wrap=True)
        for heading in ("Dice", "Hits", "Expected", "Luck"):
            table.add_column(heading, justify="right")
        table.add_column("How unusual")
        series, width = [], max(map(len, board.powers))
        for power, rolled in luck(timeline, list(board.powers)).items():
            gains = (rolled.by_round.get(number, 0) for number in rounds)
            series.append(self._of_power(power, [0, *accumulate(gains)]))
            table.add_row(
                chip(board, power, f"{board.powers[power].initial} {power:<{width}}"),
                str(rolled.dice),
                str(rolled.hits),
                f"{rolled.expected:.1f}",
                f"{rolled.hits - rolled.expected:+z.1f}",
                rolled.verdict,
            )
        title = "Luck in battle: hits rolled, less hits expected"
        return Chart(title, [rounds[0] - 1, *rounds], series, table, [0])

    def _turn_to(self, page: int) -> None:
        self._page = page % len(self._pages)
        chart = list(self._pages.values())[self._page]()
        self._plot.border_title = Content(chart.title)
        self._foot.update(chart.foot)
        self._draw(chart)
        self.show_keys()

    def _draw(self, chart: Chart) -> None:
        plot, rounds = self._plot.plt, list(chart.rounds)
        plot.clear_figure()
        values = [*chart.levels, *(value for series in chart.series for value in series.values)]
        heights = _ticks(min(values), max(values), 8 if self.app.size.height > 30 else 5)
        first, last = floor(rounds[0]), max(ceil(rounds[-1]), floor(rounds[0]) + 1)
        marked = [tick for tick in _ticks(first, last, 15) if first <= tick <= last]
        plot.xlim(first, last)
        plot.ylim(heights[0], heights[-1])
        plot.xticks([*marked], list(map(str, marked)))
        labelled = [*heights, *chart.levels]  # of two on one row, the later is shown
        plot.yticks([*labelled], list(map(str, labelled)))
        for level in chart.levels:
            plot.plot([first, last], [level, level], marker="╌", color=palette.rgb(GOLD))
        # Braille would draw finer lines, but many terminals' fonts have none.
        for series in chart.series:
            plot.plot(rounds, series.values, marker="•", color=palette.rgb(series.colour))
        # Signs go on last, and in turn, so that lines which run together do not hide each other's.
        every = ceil(len(rounds) * _SIGN_GAP / max(1, self.app.size.width))
        for index, series in enumerate(chart.series):
            at = sorted({*range(index % every, len(rounds), every), len(rounds) - 1})
            xs, ys = [rounds[i] for i in at], [series.values[i] for i in at]
            plot.scatter(xs, ys, marker=series.sign, color=palette.rgb(series.colour), style="bold")
        self._plot.refresh()

    def keys(self) -> list[Key]:
        return [
            *(
                Key(str(index + 1), name, partial(self._turn_to, index))
                for index, name in enumerate(self._pages)
            ),
            Key("right,tab,n,space", "", lambda: self._turn_to(self._page + 1)),
            Key("left,shift+tab,b", "", lambda: self._turn_to(self._page - 1)),
            Key("escape,q,c", "Back to the map", self.dismiss, pinned=True),
        ]


def _legend(series: Sequence[Series]) -> Text:
    """Each line's sign, name and value now."""
    return Text("   ").join(
        Text.assemble((f"{s.sign} {s.name}", f"bold {s.colour}"), f" {s.values[-1]:g}")
        for s in series
    )
