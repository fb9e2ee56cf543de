"""Keys as data: one list drives the keyboard, the footer and clicks on the footer."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import frozen
from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.screen import Screen
from textual.widgets import Input

from axisgame.tui.style.theme import GOLD
from axisgame.tui.widgets.lines import Lines

T = TypeVar("T")
R = TypeVar("R")

_SHOWN = {
    "escape": "esc",
    "question_mark": "?",
    "colon": ":",
    "ctrl+s": "^s",
    "ctrl+q": "^q",
    "ctrl+r": "^r",
    "ctrl+b": "^b",
    "slash": "/",
    "semicolon": ";",
    "full_stop": ".",
    "plus": "+",
    "minus": "-",
    "ctrl+t": "^t",
    "ctrl+o": "^o",
    "left": "←",
    "right": "→",
    "backspace": "⌫",
    "f1": "F1",
    "pagedown": "pgdn",
    "pageup": "pgup",
}


@frozen
class Key:
    names: str  # Textual's, with commas between; the first is the one shown
    label: str  # empty for a key that the footer leaves out
    press: Callable[[], object]
    pinned: bool = False  # kept when the footer is short of room

    @property
    def shown(self) -> str:
        name = self.names.split(",")[0]
        return _SHOWN.get(name, name)

    @property
    def width(self) -> int:
        return cell_len(self.shown) + cell_len(self.label) + 3


class KeyBar(Lines):
    """The keys that work now, each of which is also a button."""

    DEFAULT_CSS = "KeyBar { height: 1; background: $panel; }"

    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[Key] = ()

    def show(self, keys: Sequence[Key]) -> None:
        before = [(key.names, key.label) for key in self._keys]
        self._keys = [key for key in keys if key.label]
        if before != [(key.names, key.label) for key in self._keys]:
            self.refresh()

    def _rows(self) -> list[list[Key]]:
        keys = list(self._keys)
        while True:
            rows: list[list[Key]] = [[]]
            for key in keys:
                if rows[-1] and sum(k.width for k in rows[-1]) + key.width > self.size.width:
                    rows.append([])
                rows[-1].append(key)
            spare = [key for key in keys if not key.pinned]
            if len(rows) <= self.size.height or not spare:
                return rows
            keys.remove(spare[-1])

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(Text.assemble((f" {key.shown} ", f"bold {GOLD}"), f"{key.label} ") for key in row)
            )
            for row in self._rows()
        ]

    def offset_of(self, label: str) -> tuple[int, int]:
        """Where a button is."""
        return next((x, y) for x, y, key in self._places() if key.label.startswith(label))

    def _places(self) -> list[tuple[int, int, Key]]:
        return [
            (sum(key.width for key in row[:index]), y, key)
            for y, row in enumerate(self._rows())
            for index, key in enumerate(row)
        ]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        for x, y, key in self._places():
            if y == event.y and x <= event.x < x + key.width:
                key.press()


class KeyedScreen(Screen[T]):
    """A screen whose keys are whatever `keys` returns at the moment."""

    ALLOW_SELECT = False
    KEEPS_KEYS = False  # whether those last shown are sure to be the ones for the next key
    _kept: Sequence[Key] = ()

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def ask(self, dialog: Screen[R | None], then: Callable[[R], object]) -> None:
        """Open a dialog, and go on with its answer unless it was cancelled."""

        def answered(answer: R | None) -> None:
            if answer:
                then(answer)

        self.app.push_screen(dialog, answered)

    def show_keys(self) -> None:
        for bar in self.query(KeyBar):
            self._kept = self.keys() if self.app.screen is self else ()
            bar.show(self._kept)

    def forget_keys(self) -> None:
        self._kept = ()

    def on_screen_suspend(self) -> None:
        """The keys under a window do not work, so they are not shown."""
        for bar in self.query(KeyBar):
            bar.show(())

    def on_resize(self) -> None:
        self.call_after_refresh(self.show_keys)

    def on_screen_resume(self) -> None:
        self.show_keys()

    def on_key(self, event: events.Key) -> None:
        if isinstance(self.focused, Input) and event.is_printable:
            return
        for key in (self.KEEPS_KEYS and self._kept) or self.keys():
            if event.key in key.names.split(","):
                event.stop()
                event.prevent_default()
                self.forget_keys()
                key.press()
                return
