"""Passing the keyboard to the next player."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from axisgame.model import phrases
from axisgame.session.war_session import WarSession
from axisgame.tui.dialogs.base import Exit, GameDialog
from axisgame.tui.style.theme import GOLD, banner, lines
from axisgame.tui.text import reports
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.keys import Key

_FIXED_ROWS = 12  # all but the news and the powers


class HandOver(GameDialog):
    showing = Showing.HAND_OVER
    DEFAULT_CSS = """
    HandOver #whose { min-height: 3; content-align: center middle; text-align: center; }
    HandOver.-short #whose { min-height: 1; }
    HandOver VerticalScroll { margin-top: 1; }
    """

    def __init__(self, session: WarSession) -> None:
        super().__init__(f"Round {session.state.round}", session)

    def on_resize(self) -> None:
        """The news scrolls, so that the cash and income above it stay in view."""
        lesson = 7 * self._session.lesson
        fixed = _FIXED_ROWS + len(self._session.state.board.powers) + lesson
        self.query_one(VerticalScroll).styles.max_height = max(1, self.size.height - fixed)

    def body(self) -> ComposeResult:
        game, state = self._session.game, self._session.state
        economy = self._session.view.economy(state.power)
        cash, income = economy.cash, economy.income
        heading = f"{game.player(state.power)} to play · {phrases.ipcs(cash)} · income {income}"
        if not economy.governs:
            heading += "\nIts capital is lost: it neither buys nor collects."
        whose = Static(Text(heading, banner(state.board, state.power)), id="whose")
        whose.styles.background = state.board.powers[state.power].colour
        yield whose
        yield Static(reports.powers(game))
        parts = reports.turn_so_far(game)
        if news := reports.news(game):
            since = "Since your last turn" if state.round > 1 else "So far"
            parts += [Text(since, f"bold {GOLD}"), *news, Text()]
        with VerticalScroll():
            yield Static(lines([*parts, reports.goals(game)]))

    def keys(self) -> list[Key]:
        back = [Key("u", "Undo", self.closing(Exit.UNDO))] * self._session.can_undo
        state = self._session.state
        label = "Begin the turn" if state.phase in state.phases[:2] else "Go on with the turn"
        return [
            Key("enter,space", label, self.closing(Exit.DONE), pinned=True),
            *back,
            Key("C", "Seats", self.closing(Exit.SEATS), pinned=True),
            *self.scroll_keys(),
            *self.ways_out(),
        ]
