"""The research and purchase phases, behind their table."""

from rich.text import Text

from axisgame.engine import purchase, research
from axisgame.model import phrases
from axisgame.model.state import PURCHASE, RESEARCH
from axisgame.notation.orders import Advance
from axisgame.tui.dialogs.base import Exit
from axisgame.tui.dialogs.purchase import Shop
from axisgame.tui.game.mode import Mode
from axisgame.tui.style.theme import lines
from axisgame.tui.widgets.keys import Key


class Buying(Mode):
    def arrive(self) -> None:
        if not purchase.has_bought(self.state):
            self._open()

    def _open(self) -> None:
        self.flow.open(Shop(self.session, self.flow.basket, self.screen.refit), self._closed)

    def _closed(self, how: Exit) -> None:
        self.screen.refit()
        if self.state.agenda:
            self.flow.carry_on()
        elif how is Exit.DONE:
            self._finish()

    def _finish(self) -> None:
        phases = self.state.phases
        self.flow.run_on(Advance(phases[phases.index(PURCHASE) + 1]))

    def title(self) -> str:
        return "Bought"

    def note(self) -> Text:
        bought = self.view.to_place.items()
        rows = [Text(phrases.counted(self.state.rules, count, kind)) for kind, count in bought]
        return lines(rows)

    def prompt(self) -> Text:
        return Text(purchase.treasury_fault(self.state) or "Enter opens the purchase table.")

    def keys(self) -> list[Key]:
        researching = self.state.phase == RESEARCH and research.open_charts(self.state)
        return [
            Key("enter,b", "Research and buy" if researching else "Buy", self._open, pinned=True),
            Key("n", "Done buying", self._finish, pinned=True),
        ]
