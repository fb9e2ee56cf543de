"""Work that is done in a thread, so that keys are still answered."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.events import Callback
from textual.widget import Widget

T = TypeVar("T")


def in_background(
    widget: Widget, think: Callable[[], T], done: Callable[[T | Exception], None]
) -> None:
    """Think in a thread. A failure is handed back too, so that it cannot end the game."""

    def work() -> None:
        found: T | Exception
        try:
            found = think()
        except Exception as error:
            found = error
        widget.post_message(Callback(partial(done, found)))

    widget.run_worker(work, group="computer", thread=True)
