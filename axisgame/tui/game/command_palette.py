"""The command palette: whatever can be done now, and every region, found by typing."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input

from axisgame.model.names import plain
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.game.commands import commands
from axisgame.tui.game.screen import GameScreen
from axisgame.tui.style.theme import QUIET
from axisgame.tui.widgets.keys import Key, KeyedScreen
from axisgame.tui.widgets.rows import Row, Rows

_PAGE = 12  # rows


class Palette(Dialog[Key | None]):
    """Textual's own fills its list in the background, and fails on a key that comes before."""

    DEFAULT_CSS = f"Palette Rows {{ height: {_PAGE}; }}"

    def __init__(self, screen: KeyedScreen[object]) -> None:
        super().__init__("Find a command or a region")
        keys, self._places = screen.keys(), []
        if isinstance(screen, GameScreen):
            keys += commands(screen.flow)
            regions = screen.session.state.board.regions
            self._places = [Key("", f"Go to {n}", partial(screen.go_to, n)) for n in regions]
        self._commands = list({key.label: key for key in keys if key.label.strip()}.values())
        self._rows = Rows(wrap=False)
        self._rows.on_choose = self._choose
        self._list(self._commands)

    def body(self) -> ComposeResult:
        yield Input(max_length=100)
        yield self._rows

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted, found = plain(event.value).split(), self._commands
        if wanted:
            found = [k for k in found + self._places if all(w in plain(k.label) for w in wanted)]
            found.sort(key=lambda key: len(key.label))
        self._list(found)

    def _list(self, keys: list[Key]) -> None:
        self._found = keys
        self._rows.show([Row(Text.assemble(k.label, (f"  {k.shown}", QUIET))) for k in keys])

    def _choose(self) -> None:
        if self._found:
            self.close(self._found[self._rows.index])

    def _page(self, by: int) -> None:
        index = self._rows.index
        self._rows.move(max(-index, min(by * _PAGE, len(self._found) - 1 - index)))

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Choose", self._choose),
            Key("escape", "Back", self.closing(None)),
            Key("pagedown", "", partial(self._page, 1)),
            Key("pageup", "", partial(self._page, -1)),
            *self._rows.keys(),
        ]
