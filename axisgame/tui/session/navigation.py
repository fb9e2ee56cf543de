"""What a screen can ask the application to open."""

from pathlib import Path
from typing import Protocol

from axisgame.session.side_game import SideGame
from axisgame.storage.demos import Demo
from axisgame.tui.session.sitting import Sitting


class Navigation(Protocol):
    def sit(self, sitting: Sitting) -> None: ...

    def sit_aside(self, game: SideGame, loaded_from: Path | None = None) -> None: ...

    def watch_demo(self, demo: Demo) -> None: ...

    def switch_theme(self) -> None: ...
