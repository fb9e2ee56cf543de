"""What a screen can ask the application to open."""

from typing import Protocol

from axisgame.session.session import Session
from axisgame.session.show import Show


class Navigation(Protocol):
    def open_session(self, session: Session) -> None: ...

    def watch_demo(self, show: Show) -> None: ...

    def switch_theme(self) -> None: ...
