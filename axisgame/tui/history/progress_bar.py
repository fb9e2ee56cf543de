"""The top line of the history: whose turn is shown, and how far into the game it is."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.widget import Widget

from axisgame.engine import control
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.storage.history.past import Past
from axisgame.tui.style.theme import GOLD, QUIET, chip

_SHARE = 0.36  # of the width. It is fixed, so that the track stays still as the words change


class Track(Widget):
    """A click on the track goes to that part of the game."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Track { height: 1; background: $panel; }"

    def __init__(self, past: Past, go: Callable[[int], None]) -> None:
        super().__init__()
        self._past, self._go = past, go
        self._stops = [*past.timeline.turns, len(past.timeline.moments) - 1]
        self._index = 0
        self._state: State | None = None

    def show(self, index: int, state: State | None) -> None:
        self._index, self._state = index, state
        self.refresh()

    @property
    def _length(self) -> int:
        return max(2, int(self.size.width * _SHARE))

    def render(self) -> Text:
        game, moment = self._past.game, self._past.timeline.moments[self._index]
        left = Text.assemble(
            (" History ", f"bold reverse {GOLD}"),
            f" Round {moment.round} of {game.state.round} ",
            chip(game.state.board, moment.power),
        )
        room = self.size.width - self._length - 2
        if state := self._state:
            cash = Text(f" {phrases.ipcs(state.cash[moment.power])}", f"bold {GOLD}")
            for part in (cash, Text(f" · income {control.income(state, moment.power)}")):
                if left.cell_len + part.cell_len <= room:
                    left.append(part)
        left.truncate(max(0, room), pad=True)
        stop = max(0, sum(stop <= self._index for stop in self._stops) - 1)
        done = round(stop * (self._length - 1) / max(1, len(self._stops) - 1))
        rest = "─" * (self._length - 1 - done)
        return Text.assemble(left, " ", ("━" * done + "●", GOLD), (rest, QUIET), no_wrap=True)

    def on_click(self, event: events.Click) -> None:
        along = event.x - (self.size.width - self._length - 1)
        if 0 <= along < self._length:
            self._go(self._stops[round(along * (len(self._stops) - 1) / (self._length - 1))])
