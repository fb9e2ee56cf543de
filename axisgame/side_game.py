"""A side game in progress on its own."""

from collections.abc import Callable, Sequence
from typing import Any

from axisgame import sidegames
from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.sidegame import Kit, SideOrder, SidePosition
from axisgame.notation.side_orders import read_side_order
from axisgame.record import Recorded


class SideGame(Recorded[SidePosition]):
    __slots__ = ()

    @property
    def kit(self) -> Kit[Any]:
        return sidegames.kit(self.state.game)

    @property
    def seat_names(self) -> Sequence[str]:
        return self.kit.seats(self.state)

    def decision(self) -> Decision | None:
        return self.kit.decision(self.state)

    def read(self, text: str) -> Action:
        return read_side_order(self.kit, self.state, text)

    def _apply(
        self,
        order: Action,
        dice: Dice,
        witness: Callable[[Action, SidePosition, list[Event]], None],
    ) -> None:
        """As in the war, an open question of another kind takes its default."""
        position, kit = self.state, self.kit
        while isinstance(order, SideOrder) and (asked := kit.decision(position)):
            if asked.takes(order):
                break
            position, events = kit.apply(position, asked.default, dice)
            witness(asked.default, position, events)
        witness(order, *kit.apply(position, order, dice))
