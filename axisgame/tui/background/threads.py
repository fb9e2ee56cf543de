"""Work that is done in a thread, so that keys are still answered."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode
from textual.events import Callback

T = TypeVar("T")


def post(widget: DOMNode, call: Callable[..., None], *arguments: object) -> None:
    """From a thread: have the widget make the call in its own turn, if it is still there."""
    widget.post_message(Callback(partial(call, *arguments)))


def in_background(
    widget: DOMNode, think: Callable[[], T], done: Callable[[T | Exception], None]
) -> None:
    """Think in a thread. A failure is handed back too, so that it cannot end the game."""

    def work() -> None:
        try:
            post(widget, done, think())
        except Exception as error:
            post(widget, done, error)

    widget.run_worker(work, group="computer", thread=True)
