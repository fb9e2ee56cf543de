"""The application: the start screen, with a game or a demonstration on top of it.

Each screen is imported when it is first opened, so that the first one appears sooner.
"""

import asyncio
import io
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from axisgame.core.reading import printable
from axisgame.core.refusal import BAD_INPUT, INTERNAL_ERROR
from axisgame.games.side_game import SideGame
from axisgame.games.war import War
from axisgame.session.session import Session
from axisgame.session.show import Show
from axisgame.session.war_session import WarSession, session_for
from axisgame.tui.style.contrast import Contrast
from axisgame.tui.style.theme import LIGHT_THEME, THEME
from axisgame.tui.widgets.keys import KeyedScreen
from axisgame.tui.widgets.typeahead import PatientApp

_CONTRAST = Contrast()


class AxisApp(PatientApp):
    TITLE = "axisgame"
    BINDINGS = [Binding("ctrl+c", "help_quit", show=False, priority=True)]  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-normal"), (170, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(
        self, first: War | SideGame | Show | None = None, loaded_from: Path | None = None
    ) -> None:
        super().__init__()
        self._first, self._loaded_from = first, loaded_from
        self._kept: list[Session] = []  # the games that are open, trials aside
        self._farewell: list[str] = []
        self.register_theme(THEME)
        self.register_theme(LIGHT_THEME)
        light = os.environ.get("AXISGAME_THEME", "").casefold() == "light"
        self.theme = (LIGHT_THEME if light else THEME).name

    def action_help_quit(self) -> None:
        self.notify("Q or ctrl+q quits. A game is saved after every order.")

    def action_command_palette(self) -> None:
        from axisgame.tui.game.command_palette import Palette

        if isinstance(screen := self.screen, KeyedScreen) and not isinstance(screen, Palette):
            screen.ask(Palette(screen), lambda key: key.press())

    def switch_theme(self) -> None:
        self.theme = (LIGHT_THEME if self.theme == THEME.name else THEME).name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_CONTRAST] * (self.theme == LIGHT_THEME.name)]

    def on_mount(self) -> None:
        if not self.is_headless and sys.platform != "win32":
            for stop in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, self._stopped, stop)
        if isinstance(self._first, War | SideGame):
            self.open_session(session_for(self._first, self._loaded_from))
        elif self._first:
            self.watch_demo(self._first)
        else:
            self._start()

    def _stopped(self, stop: int) -> None:
        from axisgame.session.emergency_save import save_all

        self._farewell, _ = save_all(self._kept)
        if stop != signal.SIGTERM:
            # The terminal is gone, and writing to it to put it back would only fail.
            os._exit(128 + stop)
        self.exit(return_code=128 + stop)

    def _run_catching(self) -> str:
        """Returns the traceback of an error that ended the app, which Textual would print."""
        self.error_console = Console(file=(printed := io.StringIO()), color_system=None)
        try:
            self.run()
        except Exception:
            traceback.print_exc(file=printed)
        return printed.getvalue()

    def run_to_the_end(self) -> int:
        """Returns the exit status, having said any last words on the restored terminal."""
        crash = self._run_catching()
        from axisgame.session.emergency_save import save_all
        from axisgame.storage.recovery import report

        lines, status = self._farewell, self.return_code or 0
        if crash and not lines:
            lines, _ = save_all(self._kept)
            lines, status = [f"axisgame: {report(crash)}", *lines], INTERNAL_ERROR
        elif not lines:
            lines, saved = save_all(kept for kept in self._kept if kept.autosave.fault)
            status = status if saved else BAD_INPUT
        for line in lines:
            print(printable(line, keep="\n"), file=sys.stderr)
        return status

    def _start(self) -> None:
        from axisgame.tui.start.screen import StartScreen

        self.push_screen(StartScreen(self))

    def open_session(self, session: Session) -> None:
        if isinstance(session, WarSession):
            from axisgame.tui.game.screen import GameScreen

            self._open(GameScreen(session, self), None if session.trial else session)
        else:
            from axisgame.tui.side_games.screens import screen_for

            assert isinstance(session.game, SideGame)
            self._open(screen_for(session, session.game.state.game), session)

    def watch_demo(self, show: Show) -> None:
        from axisgame.tui.demo.screen import DemoScreen

        self._open(DemoScreen(show, self.open_session))

    def _open(self, screen: Screen[None], kept: Session | None = None) -> None:
        first, before = len(self.screen_stack) == 1, self._kept
        self._kept = [*before, kept] if kept else before

        def left(_: None) -> None:
            self._kept = before
            if first:
                self._start()

        self.push_screen(screen, left)
