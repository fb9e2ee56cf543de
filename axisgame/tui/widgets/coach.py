"""The strip in which the first lesson speaks."""

from rich.text import Text
from textual.widgets import Static

from axisgame.session.war_session import WarSession
from axisgame.tui.text import lesson


class Coach(Static):
    DEFAULT_CSS = "Coach { display: none; padding: 0 1; background: #2f6b3c; color: #ffffff; }"

    def advise(self, session: WarSession, view: lesson.Showing | None) -> None:
        advice = lesson.advise(session.state, view) if session.lesson and view else None
        self.display = advice is not None
        if advice:
            text = Text.assemble((f"Lesson {advice.step}/{lesson.STEPS}  ", "bold"), advice.text)
            if text != self.content:
                self.update(text)
