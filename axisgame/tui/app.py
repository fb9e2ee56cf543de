"""The application: the start screen, with a game or a demonstration on top of it.

Each screen is imported when it is first opened, so that the first one appears sooner.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from textual.command import Provider
from textual.filter import LineFilter
from textual.screen import Screen

from axisgame.game import Game
from axisgame.side_game import SideGame
from axisgame.storage.demos import Demo
from axisgame.tui.contrast import Contrast
from axisgame.tui.looks import LIGHT_THEME, THEME
from axisgame.tui.sitting import Sitting
from axisgame.tui.widgets.typeahead import PatientApp

_CONTRAST = Contrast()


def _commands() -> type[Provider]:
    from axisgame.tui.palette import Commands

    return Commands


class AxisApp(PatientApp):
    TITLE = "axisgame"
    CSS = "CommandPalette SearchIcon { display: none; }"  # an emoji, which many fonts lack
    COMMANDS = {_commands}  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-normal"), (170, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(
        self, first: Game | SideGame | Demo | None = None, loaded_from: Path | None = None
    ) -> None:
        super().__init__()
        self._first, self._loaded_from = first, loaded_from
        self.register_theme(THEME)
        self.register_theme(LIGHT_THEME)
        light = os.environ.get("AXISGAME_THEME", "").casefold() == "light"
        self.theme = (LIGHT_THEME if light else THEME).name

    def switch_theme(self) -> None:
        self.theme = (LIGHT_THEME if self.theme == THEME.name else THEME).name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_CONTRAST] * (self.theme == LIGHT_THEME.name)]

    def on_mount(self) -> None:
        if isinstance(self._first, Game):
            self.sit(Sitting(self._first, self._loaded_from))
        elif isinstance(self._first, SideGame):
            self.sit_aside(self._first, self._loaded_from)
        elif self._first:
            self.watch_demo(self._first)
        else:
            self._start()

    def _start(self) -> None:
        from axisgame.tui.start.screen import StartScreen

        self.push_screen(StartScreen(self))

    def sit(self, sitting: Sitting) -> None:
        from axisgame.tui.table.screen import TableScreen

        self._open(TableScreen(sitting, self))

    def sit_aside(self, game: SideGame, loaded_from: Path | None = None) -> None:
        from axisgame.tui.side.desk import OwnDesk
        from axisgame.tui.side.screens import screen_for

        self._open(screen_for(OwnDesk(game, loaded_from)))

    def watch_demo(self, demo: Demo) -> None:
        from axisgame.tui.house.demo import DemoScreen

        self._open(DemoScreen(demo, self.sit))

    def _open(self, screen: Screen[None]) -> None:
        first = len(self.screen_stack) == 1

        def left(_: None) -> None:
            if first:
                self._start()

        self.push_screen(screen, left)
