"""Giving powers to the computer, and taking them back."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.notation.seats import LEVELS, SetSeat
from axisgame.session.war_session import WarSession
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import GOLD, QUIET, chip
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

ABOUT_LEVELS = "Strong thinks ahead; Quick is easier to beat."


def next_level(level: str, by: int = 1) -> str:
    ring = ("", *LEVELS)
    return ring[(ring.index(level) + by) % len(ring)]


def level_label(level: str) -> Text:
    return Text(f"Computer: {level.title()}", f"bold {GOLD}") if level else Text("Human")


class Seats(Dialog[list[SetSeat] | None]):
    DEFAULT_CSS = "Seats Rows { margin: 1 0; max-height: 60vh; }"

    def __init__(self, session: WarSession) -> None:
        super().__init__("Who plays each power")
        self._board, self._rows = session.state.board, Rows(wrap=False)
        self._before = {power: session.game.level(power) for power in self._board.turns}
        self._levels = dict(self._before)

    def body(self) -> ComposeResult:
        yield self._rows
        yield Static(Text(ABOUT_LEVELS, QUIET))

    def on_mount(self) -> None:
        self._rows.on_choose = self._change
        self._show()

    def _show(self) -> None:
        board, width = self._board, max(map(len, self._levels))
        labels = (
            Text.assemble(
                chip(board, power, power.ljust(width)),
                (f" {board.powers[power].side:<10}", QUIET),
                level_label(level),
            )
            for power, level in self._levels.items()
        )
        self._rows.show([Row(label) for label in labels], index=self._rows.index)

    def _change(self, by: int = 1) -> None:
        power = list(self._levels)[self._rows.index]
        self._levels[power] = next_level(self._levels[power], by)
        self._show()

    def _done(self) -> None:
        changed = ((p, level) for p, level in self._levels.items() if level != self._before[p])
        self.close([SetSeat((power,), level) for power, level in changed])

    def keys(self) -> list[Key]:
        return [
            Key("space,right", "Human or computer", self._change, pinned=True),
            Key("left", "", partial(self._change, -1)),
            Key("enter", "Done", self._done, pinned=True),
            Key("escape", "Cancel", self.closing(None), pinned=True),
            *self._rows.keys(),
        ]
