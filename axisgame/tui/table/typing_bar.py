"""The line at which a player types an order, or the name of a region to go to."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Static

from axisgame.notation.orders import LONGEST
from axisgame.tui.looks import GOLD
from axisgame.tui.widgets.keys import Key


class TypingBar(Horizontal):
    DEFAULT_CSS = """
    TypingBar { height: 1; display: none; }
    TypingBar Static { width: auto; }
    TypingBar Input, TypingBar Input:focus { height: 1; width: 1fr; border: none; padding: 0 1; }
    """

    def __init__(self, closed: Callable[[], None]) -> None:
        super().__init__()
        self.label = ""
        self._label = Static()
        self._input = Input(max_length=LONGEST, select_on_focus=False)
        self._after_closing = closed
        self._submit: Callable[[str], None] = lambda text: None

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._input

    def open(self, label: str, hint: str, submit: Callable[[str], None], text: str = "") -> None:
        self._label.update(Text(f" {label} ", f"bold reverse {GOLD}"))
        self.label = label
        self._input.placeholder, self._submit = hint, submit
        self._input.value, self._input.cursor_position = text, len(text)
        self.display = True
        self.screen.set_focus(self._input)

    def close(self) -> None:
        self.display = False
        self._after_closing()

    def _enter(self) -> None:
        text = self._input.value.strip()
        self.close()
        if text:
            self._submit(text)

    def keys(self) -> list[Key]:
        return [Key("enter", "Go", self._enter), Key("escape", "Cancel", self.close)]
