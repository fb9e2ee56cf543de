"""What a screen can ask the application to open."""

from typing import Protocol

from axisgame.session.session import Session
from axisgame.storage.demos import Demo


class Navigation(Protocol):
    def open_session(self, session: Session) -> None: ...

    def watch_demo(self, demo: Demo) -> None: ...

    def switch_theme(self) -> None: ...
