"""Attacking from the target's end: everything that can reach one target, in one list."""

from typing import TYPE_CHECKING

from rich.text import Text

from axisgame.engine.movement import muster
from axisgame.model.actions import Move
from axisgame.model.state import State
from axisgame.tui.looks import BAD, QUIET, brief, group_label
from axisgame.tui.map.scene import Mark
from axisgame.tui.table.mode import Mode
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

if TYPE_CHECKING:
    from axisgame.tui.table.screen import TableScreen


class Mustering(Mode):
    def __init__(self, table: "TableScreen", target: str, able: list[muster.Contingent]) -> None:
        super().__init__(table)
        self._target, self._able = target, able
        self._orders: list[Move] = []
        self._after, self._sent = self.state, [0] * len(able)

    def begin(self) -> None:
        rows = []
        for part in self._able:
            beside = [other.group for other in self._able if other.origin == part.origin]
            label = group_label(self.state.rules, part.group, beside, self.state.power)
            origin = brief(part.origin)
            rows.append(Row(label.append(f" {origin}", QUIET), len(part.group.units)))
        self.rows.show(rows)
        self.rows.active = True
        self.rows.on_change = self._replan
        self.rows.on_highlight = self.table.redraw

    def _plan(self, counts: list[int]) -> None:
        wanted = zip(self._able, counts, strict=True)
        self._orders, self._after, self._sent = muster.send(self.state, self._target, wanted)

    def _replan(self) -> None:
        self._plan(self.rows.counts)
        self.table.redraw()

    def _all(self) -> None:
        before = self._sent
        everything = [len(part.group.units) for part in self._able]
        prudent = [0 if part.rash else n for part, n in zip(self._able, everything, strict=True)]
        self._plan(prudent if any(prudent) else everything)
        self.rows.set_counts([0] * len(before) if self._sent == before else self._sent)

    def _attack(self) -> None:
        if self._orders:
            self.table.flow.play_all(self._orders)
        else:
            self._all()

    @property
    def busy(self) -> bool:
        return True

    def preview(self) -> State:
        return self._after

    def title(self) -> str:
        return f"Attack {self._target} with"

    def note(self) -> Text:
        short = sum(self.rows.counts) - sum(self._sent)
        return Text(
            f"{short} of these cannot go with the rest: no ship, or no landing." * bool(short), BAD
        )

    def prompt(self) -> Text:
        return Text("Pick units, or a for all but bare transports. Enter sends them.")

    def marks(self) -> dict[str, Mark]:
        sources = {part.origin: Mark.REACHABLE for part in self._able}
        return sources | {
            self._able[self.rows.index].origin: Mark.SOURCE,
            self._target: Mark.TARGET,
        }

    def route(self) -> tuple[str, ...]:
        part = self._able[self.rows.index]
        own = (
            o
            for o in self._orders
            if (o.route[0], o.picks[0].kind) == (part.origin, part.group.kind)
        )
        return next((order.route for order in own), ())

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Attack" if self._orders else "Take all", self._attack, pinned=True),
            Key("a", "All", self._all),
            Key("escape", "Back", self.table.refit, pinned=True),
            *self.rows.keys(),
        ]
