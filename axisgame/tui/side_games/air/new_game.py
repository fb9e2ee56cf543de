"""Choosing a set fight, and who flies it."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.games.side_game import SideGame
from axisgame.notation.scenario import SideScenario
from axisgame.notation.seats import LEVELS
from axisgame.side_games.air.setup import SEATS, set_fights
from axisgame.side_games.air.state import GAME, Side
from axisgame.storage import opening
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

# With the sides that the computer then flies.
_SEATINGS = {
    "You fly the interceptors": (Side.RAIDERS,),
    "You fly the raiders": (Side.INTERCEPTORS,),
    "Two players": (),
    "Watch the computer": tuple(Side),
}


class NewFight(Dialog[SideGame | None]):
    DEFAULT_CSS = "NewFight > #frame { width: 78; } NewFight Rows { margin: 1 0; }"

    def __init__(self) -> None:
        super().__init__("New air battle")
        self._rows, self._who, self._seating = Rows(), Static(), -1

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._who

    def on_mount(self) -> None:
        labels = (
            Text.assemble(plan.title, (f"\n{plan.text}", QUIET)) for plan in set_fights().values()
        )
        self._rows.show([Row(label) for label in labels])
        self._rows.on_choose = self._start
        self._next_seating()

    def _next_seating(self) -> None:
        self._seating = (self._seating + 1) % len(_SEATINGS)
        self._who.update(Text(list(_SEATINGS)[self._seating], f"bold {GOLD}"))

    def _start(self) -> None:
        side = {GAME: {"fight": list(set_fights())[self._rows.index]}}
        game = opening.start_side_game(SideScenario(GAME, side=side))
        for flown in list(_SEATINGS.values())[self._seating]:
            game.seat_level(SEATS[flown], LEVELS[0])
        self.close(game)

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Start", self._start, pinned=True),
            Key("space,tab", "Who plays", self._next_seating, pinned=True),
            Key("escape", "Back", self.closing(None), pinned=True),
            *self._rows.keys(),
        ]
