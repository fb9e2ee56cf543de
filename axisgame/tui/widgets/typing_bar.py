"""The line at which a player types an order, or the name of a region to go to."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import Input, Static

from axisgame.notation.orders import LONGEST
from axisgame.tui.style.theme import GOLD
from axisgame.tui.widgets.keys import Key


class _Completer(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete: Callable[[str], str | None] = lambda text: None

    async def get_suggestion(self, value: str) -> str | None:
        return self.complete(value)


class TypingBar(Horizontal):
    DEFAULT_CSS = """
    TypingBar { height: 1; display: none; }
    TypingBar Static { width: auto; }
    TypingBar Input, TypingBar Input:focus { height: 1; width: 1fr; border: none; padding: 0 1; }
    """

    def __init__(self, toggled: Callable[[], None]) -> None:
        super().__init__()
        self._completes = False
        self._label = Static()
        self._completer = _Completer()
        self._input = Input(max_length=LONGEST, select_on_focus=False, suggester=self._completer)
        self._history: Sequence[str] = ()
        self._back = 0  # how far into the history the line is
        self._toggled = toggled
        self._changed: Callable[[str], None] = lambda text: None
        self._submit: Callable[[str], None] = lambda text: None

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._input

    def open(
        self,
        label: str,
        hint: str,
        submit: Callable[[str], None],
        text: str = "",
        complete: Callable[[str], str | None] | None = None,
        history: Sequence[str] = (),
        changed: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._completes, self._history, self._back = bool(complete), history, 0
        self._completer.complete = complete or (lambda text: None)
        self._label.update(Text(f" {label} ", f"bold reverse {GOLD}"))
        self._input.placeholder, self._submit, self._changed = hint, submit, changed
        with self._input.prevent(Input.Changed):
            self._write(text)
        self.display = True
        self.screen.set_focus(self._input)
        self._toggled()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.display:
            self._changed(event.value)

    def _write(self, text: str) -> None:
        self._input.value, self._input.cursor_position = text, len(text)

    def _recall(self, by: int) -> None:
        self._back = max(0, min(self._back + by, len(self._history)))
        self._write(self._history[-self._back] if self._back else "")

    def _complete(self) -> None:
        self._write(self._completer.complete(self._input.value) or self._input.value)

    def close(self) -> None:
        self.display = False
        self._toggled()

    def _enter(self) -> None:
        text = self._input.value.strip()
        self.close()
        if text:
            self._submit(text)

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Go", self._enter),
            Key("tab", "Complete" * self._completes, self._complete),
            Key("up", "Earlier" * bool(self._history), lambda: self._recall(1)),
            Key("down", "", lambda: self._recall(-1)),
            Key("escape", "Cancel", self.close),
        ]
