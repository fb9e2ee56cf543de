"""Naming a new game and its players."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Static

from axisgame.core.reading import printable
from axisgame.game import Game, Seat
from axisgame.model.board import Board
from axisgame.notation.scenario import Scenario
from axisgame.storage import opening
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.looks import QUIET, chip
from axisgame.tui.widgets.keys import Key


class NewGame(Dialog[Game | None]):
    DEFAULT_CSS = """
    NewGame Horizontal { height: 1; margin-top: 1; }
    NewGame Horizontal Static { width: 20; }
    NewGame Input { width: 1fr; }
    NewGame #note { margin-top: 1; }
    """

    def __init__(self, board: Board) -> None:
        super().__init__("New game")
        self._board = board
        self._title = Input(placeholder=opening.default_name(), max_length=40)
        self._players = {p: Input(placeholder="player's name", max_length=20) for p in board.powers}

    def body(self) -> ComposeResult:
        yield Horizontal(Static("Name of the game"), self._title)
        width = max(map(len, self._board.powers))
        for name, power in self._board.powers.items():
            label = Text.assemble(
                chip(self._board, name, name.ljust(width)), (f" {power.side}", QUIET)
            )
            yield Horizontal(Static(label), self._players[name])
        yield Static(
            Text("Names are optional. One player can lead several powers.", QUIET), id="note"
        )

    def _start(self) -> None:
        seats = {p: Seat(printable(box.value).strip()) for p, box in self._players.items()}
        plan = Scenario(title=printable(self._title.value).strip(), map=self._board.name)
        self.close(opening.start(plan, {power: seat for power, seat in seats.items() if seat.name}))

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Start", self._start),
            Key("tab,down", "Next name", self.focus_next),
            Key("up", "", self.focus_previous),
            Key("escape", "Back", self.closing(None)),
        ]
