"""Each power's standing order of losses."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.model.actions import SetLosses
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import GOOD, QUIET, chip
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


class StandingOrders(Dialog[list[SetLosses] | None]):
    DEFAULT_CSS = """
    StandingOrders > #frame { width: 76; }
    StandingOrders Rows { max-height: 45vh; margin-top: 1; }
    """

    def __init__(self, state: State) -> None:
        super().__init__("Standing orders of losses")
        self._state, self._orders = state, dict(state.loss_orders)
        self._powers, self._power = list(state.board.powers), state.power
        fighting = (k for k in state.rules.kinds.values() if Trait.INSTALLATION not in k.traits)
        self._cheapest = [kind.name for kind in sorted(fighting, key=lambda kind: kind.cost)]
        self._head, self._rows = Static(), Rows()

    def body(self) -> ComposeResult:
        yield self._head
        yield self._rows

    def on_mount(self) -> None:
        self._show()

    def _kinds(self) -> list[str]:
        chosen = [kind for kind in self._orders.get(self._power, ()) if kind in self._cheapest]
        return list(dict.fromkeys([*chosen, *self._cheapest]))

    def _show(self) -> None:
        board, on = self._state.board, self._power in self._orders
        tabs = Text("  ").join(
            chip(board, p, f"▶ {p}")
            if p == self._power
            else Text(p + " ✓" * (p in self._orders), QUIET)
            for p in self._powers
        )
        note = (
            f"When it defends, {self._power} is not asked: it loses units in this order, and its "
            "submarines stay. When it attacks, this order is filled in."
            if on
            else f"{self._power} is asked about every loss."
        )
        self._head.update(Text.assemble(tabs, "\n\n", (note, GOOD if on else "")))
        rows = [
            Row(Text(f"{n}. {kind}", "" if on else QUIET))
            for n, kind in enumerate(self._kinds(), 1)
        ]
        self._rows.show(rows, index=self._rows.index)
        self.show_keys()

    def _toggle(self) -> None:
        if self._orders.pop(self._power, None) is None:
            self._orders[self._power] = tuple(self._kinds())
        self._show()

    def _shift(self, by: int) -> None:
        kinds, index = self._kinds(), self._rows.index
        self._rows.index = max(0, min(index + by, len(kinds) - 1))
        kinds.insert(self._rows.index, kinds.pop(index))
        self._orders[self._power] = tuple(kinds)
        self._show()

    def _next_power(self) -> None:
        self._power = self._powers[(self._powers.index(self._power) + 1) % len(self._powers)]
        self._show()

    def _done(self) -> None:
        changed = (p for p in self._powers if self._orders.get(p) != self._state.loss_orders.get(p))
        self.close([SetLosses(power, self._orders.get(power, ())) for power in changed])

    def keys(self) -> list[Key]:
        return [
            Key("enter,escape", "Done", self._done, pinned=True),
            Key("space", "Ask again" if self._power in self._orders else "Use it", self._toggle),
            Key("tab", "Next power", self._next_power),
            Key("left", "Sooner", lambda: self._shift(-1)),
            Key("right", "Later", lambda: self._shift(1)),
            *self._rows.keys(),
        ]
