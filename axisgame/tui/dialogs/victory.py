"""The end of the game."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.core.events import EventKind
from axisgame.engine import victory
from axisgame.session.war_session import WarSession
from axisgame.storage.maps import drawing_of
from axisgame.tui.dialogs.base import Exit, GameDialog
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import GOLD, QUIET, chip
from axisgame.tui.widgets.keys import Key


class Victory(GameDialog):
    DEFAULT_CSS = """
    Victory { align: center middle; }
    Victory KeyBar { height: 1; }
    Victory > #frame { width: 100; height: 38; border: double $accent; }
    Victory #verdict { text-align: center; margin: 1 0; }
    Victory MapPicture { height: 1fr; }
    Victory #incomes { margin-top: 1; content-align: center top; }
    """

    def __init__(self, session: WarSession) -> None:
        super().__init__(session.game.name, session)

    def body(self) -> ComposeResult:
        game, state = self._session.game, self._session.state
        told = (e.text for e in game.latest_events() if e.kind is EventKind.VICTORY)
        headline = " ".join(f"★ {state.winner} victory ★".upper())
        verdict = Text.assemble(
            (headline, f"bold {GOLD}"), f"\nRound {state.round}. ", next(told, "")
        )
        yield Static(verdict, id="verdict")
        yield MapPicture(drawing_of(state.board), map_scene.scene(state))
        table = Table("", "Income", "Gain", "", box=None, header_style=QUIET)
        best = victory.individual_winners(state)
        for side in sorted(state.board.sides, key=lambda side: side != state.winner):
            for row in victory.income_changes(state, side):
                table.add_row(
                    chip(state.board, row.power, game.player(row.power)),
                    f"{row.opening} → {row.income}",
                    f"{row.gain:+.0%}",
                    Text("★ individual winner" * (row.power in best), GOLD),
                )
        yield Static(table, id="incomes")

    def keys(self) -> list[Key]:
        return [
            Key("escape,enter", "Look at the board", self.closing(Exit.LOOK)),
            Key("ctrl+s", "Save", self.closing(Exit.SAVE)),
            Key("q", "Start screen", self.closing(Exit.DONE)),
        ]
