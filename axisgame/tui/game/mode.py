"""What the game screen does in one phase, or at one step of giving an order."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from axisgame.model.state import COMBAT_MOVE
from axisgame.tui.game.display import Display
from axisgame.tui.game.flow import Flow
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import GOLD, chip
from axisgame.tui.widgets.keys import Key


class Mode(Display):
    """A new one is made after every order, so it may keep what it works out from the position."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow.screen.session)
        self.flow, self.screen, self.rows = flow, flow.screen, flow.screen.rows

    @property
    def attacking(self) -> bool:
        """Whether a move now is an attack: in combat movement, or to join a second attack."""
        return self.state.phase == COMBAT_MOVE or bool(self.state.battles)

    def whose(self, seat: str) -> Text:
        """Who must answer, and whether the keyboard changes hands for it."""
        game = self.session.game
        text = Text.assemble(chip(self.state.board, seat, f"▶ {game.player(seat)}"), " ")
        return text.append(
            "Take the keyboard. " * (seat not in (self.state.power, *self.state.acting)),
            f"bold {GOLD}",
        )

    def follow_cursor(self, places: Sequence[str]) -> None:
        """Bring the list, whose rows are about these places, to the region under the cursor."""
        cursor = self.screen.map.cursor
        if cursor in places and places[self.rows.index] != cursor:
            self.rows.index = places.index(cursor)
            self.rows.refresh()

    def tab_keys(
        self, label: str, regions: Iterable[str], suits: Callable[[str], bool] = bool
    ) -> list[Key]:
        """Keys that take the cursor round some regions."""
        if not (ring := list(regions)):
            return []

        def hop(by: int) -> None:
            cursor = self.screen.map.cursor
            index = ring.index(self.nearest_first(ring, cursor)[0]) + by * (cursor in ring)
            onward = (ring[(index + step * by) % len(ring)] for step in range(len(ring)))
            self.screen.go_to(next(filter(suits, onward), cursor))

        return [Key("tab", label, lambda: hop(1)), Key("shift+tab", "", lambda: hop(-1))]

    def stops(self) -> list[str]:
        """After the lit regions, all else in view that is held or has units."""
        state, lit = self.state, list(self.marks())
        seen = [r for r in self.screen.map.labels if r in state.units or r in state.owners]
        capital = state.board.powers[state.power].capital
        seen = sorted(self.nearest_first(seen, capital), key=lambda r: r not in state.units)
        return list(dict.fromkeys(lit + seen))

    def nearest_first(self, regions: Iterable[str], start: str) -> list[str]:
        near = self.state.board.distances(start)
        return sorted(regions, key=lambda name: (near.get(name, len(near)), name))


class Waiting(Mode):
    """A dialog has been put aside for a look at the map."""

    def __init__(self, flow: Flow, title: str, prompt: str, resume: str) -> None:
        super().__init__(flow)
        self._title, self._prompt, self._resume = title, prompt, resume

    def title(self) -> str:
        return self._title

    def note(self) -> Text:
        return Text(self._prompt)

    def prompt(self) -> Text:
        return Text(f"Look around, then press Enter: {self._resume.lower()}.")

    def marks(self) -> dict[str, Mark]:
        return {self.state.battle.region: Mark.BATTLE} if self.state.battle else {}

    def keys(self) -> list[Key]:
        return [Key("enter", self._resume, self.flow.carry_on, pinned=True)]
