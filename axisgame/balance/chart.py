"""Income by round, drawn as text for both the command and the screen."""

from itertools import cycle

from attrs import frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from axisgame.balance.report import Report

# A sign with the rules and one without, so that lines differ with no colour. The colours are
# middling, to be read on a dark terminal or a light one.
_LOOKS = (("▲", "△", (226, 112, 76)), ("■", "□", (74, 150, 220)), ("◆", "◇", (80, 170, 100)))
_GREY = (128, 138, 150)
_WIDEST, _HEIGHT = 110, 16


@frozen
class _Line:
    name: str
    sign: str
    colour: tuple[int, int, int]
    values: list[float]


def _step(span: float, most: int) -> int:
    """A round number that cuts a span into at most so many parts.

    >>> _step(36, 6)
    10
    """
    steps = (size * 10**power for power in range(20) for size in (1, 2, 5))
    return int(next(step for step in steps if span / step <= most))


@frozen
class IncomeChart:
    report: Report

    def _lines(self) -> list[_Line]:
        trial, control = self.report.trial.incomes(), self.report.control
        without, lines = control.incomes() if control else {}, []
        for side, (sign, hollow, colour) in zip(sorted(trial), cycle(_LOOKS)):
            lines.append(_Line(side, sign, colour, trial[side]))
            lines.append(_Line(f"{side} without", hollow, _GREY, without.get(side, [])))
        return [line for line in lines if line.values]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if lines := self._lines():
            keys = (Text(f"{e.sign} {e.name}", "rgb({},{},{})".format(*e.colour)) for e in lines)
            yield Text("  ").join([Text("Income by round", "bold"), *keys])
            drawn = self._drawn(lines, max(20, min(options.max_width, _WIDEST)))
            yield Text.from_ansi(drawn.rstrip("\n"), no_wrap=True, overflow="crop")

    def _drawn(self, lines: list[_Line], width: int) -> str:
        import plotext as plot  # type: ignore[import-untyped]

        values = [value for line in lines for value in line.values]
        step = _step(max(values) - min(values), max(2, (_HEIGHT - 3) // 2))
        low = int(min(values) // step * step)
        parts = max(1, int(-((low - max(values)) // step)))
        last = max(len(line.values) for line in lines) - 1
        plot.clear_figure()
        plot.theme("clear")
        plot.limit_size(False, False)
        # As many rows between any two ticks, and three for the frame and the rounds.
        plot.plot_size(width, max(1, (_HEIGHT - 4) // parts) * parts + 4)
        plot.xlim(0, max(1, last))
        plot.ylim(low, low + parts * step)
        for mark, ticks in (
            (plot.xticks, range(0, last + 1, _step(last, width // 6))),
            (plot.yticks, range(low, low + parts * step + 1, step)),
        ):
            mark(list(ticks), list(map(str, ticks)))
        # The games with the rules go on top.
        ordered = sorted(lines, key=lambda line: line.colour != _GREY)
        for line in ordered:
            plot.plot(range(len(line.values)), line.values, marker="·", color=line.colour)
        for line in ordered:
            plot.scatter(range(len(line.values)), line.values, marker=line.sign, color=line.colour)
        return str(plot.build())
