"""Passing the keyboard to the next player."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from axisgame.engine import control
from axisgame.model import words
from axisgame.tui import reports
from axisgame.tui.dialogs.base import Exit, GameDialog
from axisgame.tui.looks import GOLD, banner, lines
from axisgame.tui.sitting import Sitting
from axisgame.tui.widgets.keys import Key


class HandOver(GameDialog):
    DEFAULT_CSS = """
    HandOver > #frame { width: 80; }
    HandOver #whose { height: 3; content-align: center middle; text-align: center; }
    HandOver.-full > #frame { height: 100%; }
    HandOver.-full VerticalScroll { height: 1fr; max-height: 100%; }
    HandOver Static { margin-top: 1; }
    HandOver #whose { margin-top: 0; }
    """

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(f"Round {sitting.state.round}", sitting)
        self._length = 18  # rows, before any news

    def on_resize(self) -> None:
        self.set_class(self._length > self.size.height, "-full")

    def body(self) -> ComposeResult:
        game, state = self._sitting.game, self._sitting.state
        cash, income = state.cash[state.power], control.income(state, state.power)
        heading = f"{game.player(state.power)} to play  ·  {words.ipcs(cash)}  ·  income {income}"
        if not control.governs(state, state.power):
            heading += "\nIts capital is lost, so it can neither buy nor collect."
        whose = Static(Text(heading, banner(state.board, state.power)), id="whose")
        whose.styles.background = state.board.powers[state.power].colour
        yield whose
        with VerticalScroll():
            if opening := reports.turn_so_far(game):
                self._length += len(opening) + 1
                yield Static(lines(opening))
            if news := reports.news(game):
                self._length += len(news)
                since = "Since your last turn" if state.round > 1 else "So far"
                yield Static(lines([Text(since, f"bold {GOLD}"), *news]))
            yield Static(reports.powers(game))
            yield Static(reports.goals(game))

    def keys(self) -> list[Key]:
        back = [Key("u", "Undo", self.closing(Exit.UNDO))] * self._sitting.can_undo
        state = self._sitting.state
        label = "Begin the turn" if state.phase in state.phases[:2] else "Go on with the turn"
        return [
            Key("enter,space", label, self.closing(Exit.DONE)),
            *back,
            Key("C", "Seats", self.closing(Exit.SEATS), pinned=True),
            *self.scroll_keys(),
            *self.ways_out(),
        ]
