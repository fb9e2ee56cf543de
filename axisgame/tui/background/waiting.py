"""Thinking that play cannot go on without. The screen is still drawn, and keys wait for it."""

from collections.abc import Callable
from typing import TypeVar

from textual.widget import Widget

from axisgame.core.agenda import Action
from axisgame.session.session import Session
from axisgame.tui.background.threads import in_background
from axisgame.tui.widgets.typeahead import PatientApp

T = TypeVar("T")

_NOTICED = 0.5  # seconds after which a wait is explained


def is_waiting(widget: Widget) -> bool:
    return not _app(widget).listening.is_set()


def wait_for(widget: Widget, think: Callable[[], T], done: Callable[[T | Exception], None]) -> None:
    """Input is held meanwhile, so the position is still the one that was thought about."""
    app, explained = _app(widget), False

    def explain() -> None:
        nonlocal explained
        explained = True
        app.notify("The computer is thinking…")

    def thought(found: T | Exception) -> None:
        timer.stop()
        if explained:
            app.clear_notifications()
        try:
            if widget.is_attached:
                done(found)
        finally:
            app.release_input()

    app.hold_input()
    timer = app.set_timer(_NOTICED, explain)
    # The app gets the answer, since input must be released even if the widget has gone.
    in_background(app, think, thought)


def after_answers(widget: Widget, session: Session, then: Callable[[], object]) -> None:
    """Go on once the computers have answered all that is asked of them: at once, if nothing is."""

    def answered(answer: Action | Exception) -> None:
        session.play_for_computer(answer)
        after_answers(widget, session, then)

    if session.computer_answers:
        wait_for(widget, session.computers.question(session.game), answered)
    else:
        then()


def _app(widget: Widget) -> PatientApp:
    assert isinstance(widget.app, PatientApp)
    return widget.app
