"""The application: the start screen, with a game on top of it."""

from collections.abc import Callable
from pathlib import Path

from textual.app import App

from axisgame.game import Game
from axisgame.tui.looks import THEME
from axisgame.tui.sitting import Sitting
from axisgame.tui.start.screen import StartScreen
from axisgame.tui.table.screen import TableScreen


class AxisApp(App[None]):
    TITLE = "axisgame"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-normal"), (170, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, game: Game | None = None, loaded_from: Path | None = None) -> None:
        super().__init__()
        self._first = game, loaded_from
        self.register_theme(THEME)
        self.theme = THEME.name

    def on_mount(self) -> None:
        game, loaded_from = self._first
        if game:
            self._sit(game, loaded_from, lambda _: self._show_start())
        else:
            self._show_start()

    def _show_start(self) -> None:
        self.push_screen(StartScreen(self._sit))

    def _sit(
        self, game: Game, loaded_from: Path | None, left: Callable[[None], None] | None = None
    ) -> None:
        self.push_screen(TableScreen(Sitting(game, loaded_from)), left)
