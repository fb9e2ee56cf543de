"""What a screen can ask the application to open."""

from pathlib import Path
from typing import Protocol

from axisgame.games.side_game import SideGame
from axisgame.session.war_session import WarSession
from axisgame.storage.demos import Demo


class Navigation(Protocol):
    def open_session(self, session: WarSession) -> None: ...

    def sit_aside(self, game: SideGame, loaded_from: Path | None = None) -> None: ...

    def watch_demo(self, demo: Demo) -> None: ...

    def switch_theme(self) -> None: ...
