"""Seating the players of a bomb race."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.games.side_game import SideGame
from axisgame.notation.scenario import SideScenario
from axisgame.notation.seats import LEVELS
from axisgame.side_games.race.pieces import LENGTHS
from axisgame.side_games.race.setup import SEATS
from axisgame.side_games.race.state import GAME
from axisgame.storage import opening
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import GOLD, QUIET, SEAT_COLOURS, on_colour
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

_HUMAN, _COMPUTER, _EMPTY = _WHO = "Human", "Computer", "Nobody"
_ABOUT = "Place workers, make fuel, and be the first to build enough bombs. For two to five."


class NewRace(Dialog[SideGame | None]):
    DEFAULT_CSS = "NewRace Rows { margin: 1 0; }"

    def __init__(self) -> None:
        super().__init__("New bomb race")
        self._rows, self._who = Rows(wrap=False), [_HUMAN, _COMPUTER, _COMPUTER]
        self._lengths, self._chosen = list(LENGTHS), Static()  # the first is chosen

    def body(self) -> ComposeResult:
        yield Static(Text(_ABOUT, QUIET))
        yield self._rows
        yield self._chosen

    def on_mount(self) -> None:
        self._rows.on_choose = self._change
        self._show()

    def _show(self) -> None:
        seated = zip(SEATS, SEAT_COLOURS, [*self._who, *[_EMPTY] * len(SEATS)], strict=False)
        inks = {_HUMAN: "", _COMPUTER: f"bold {GOLD}", _EMPTY: QUIET}
        labels = (
            Text.assemble((f" {seat:<7}", on_colour(colour)), (f"  {who}", inks[who]))
            for seat, colour, who in seated
        )
        self._rows.show([Row(label) for label in labels], index=self._rows.index)
        length = LENGTHS[self._lengths[0]]
        title = f"The {self._lengths[0]} game, to {length.targets[str(len(self._who))]} points"
        self._chosen.update(Text.assemble((title, f"bold {GOLD}"), (f"\n{length.text}", QUIET)))

    def _next_length(self) -> None:
        self._lengths.append(self._lengths.pop(0))
        self._show()
        self.show_keys()

    def _change(self, by: int = 1) -> None:
        """The seats are filled from the top, and the first two always are."""
        index = self._rows.index
        ring = _WHO if index >= 2 else _WHO[:2]
        now = self._who[index] if index < len(self._who) else _EMPTY
        who = ring[(ring.index(now) + by) % len(ring)]
        above = [*self._who, *[_COMPUTER] * len(SEATS)][:index]
        self._who = self._who[:index] if who == _EMPTY else [*above, who, *self._who[index + 1 :]]
        self._show()

    def _start(self) -> None:
        side = {GAME: {"length": self._lengths[0]}}
        game = opening.start_side_game(SideScenario(GAME, players=len(self._who), side=side))
        for seat, who in zip(SEATS, self._who, strict=False):
            game.seat_level(seat, LEVELS[0] * (who == _COMPUTER))
        self.close(game)

    def keys(self) -> list[Key]:
        return [
            Key("space,right", "Who plays", self._change, pinned=True),
            Key("left", "", partial(self._change, -1)),
            Key("tab", f"{self._lengths[1].title()} game", self._next_length, pinned=True),
            Key("enter", "Start", self._start, pinned=True),
            Key("escape", "Back", self.closing(None), pinned=True),
            *self._rows.keys(),
        ]
