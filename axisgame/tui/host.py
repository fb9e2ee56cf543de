"""What a screen can ask the application to open."""

from typing import Protocol

from axisgame.storage.demos import Demo
from axisgame.tui.sitting import Sitting


class Host(Protocol):
    def sit(self, sitting: Sitting) -> None: ...

    def watch_demo(self, demo: Demo) -> None: ...

    def switch_theme(self) -> None: ...
