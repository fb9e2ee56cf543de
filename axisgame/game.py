"""A war in progress."""

from collections.abc import Sequence

from axisgame.core.agenda import Action, Decision, Rolling
from axisgame.core.dice import Dice
from axisgame.engine.door import begin, decision
from axisgame.model.decisions import Casualties
from axisgame.model.state import State
from axisgame.notation import script, snapshot
from axisgame.notation.orders import read_order
from axisgame.record import Entry, Recorded, Seat


class Game(Recorded[State]):
    __slots__ = ()

    @classmethod
    def begin(cls, name: str, state: State, dice: Dice, seats: dict[str, Seat]) -> "Game":
        state, events = begin(state, dice)
        opening = Entry("", tuple(events), checkpoint=snapshot.write_state(state))
        return cls(name, state, dice, seats, [opening])

    def decider(self, asked: Decision) -> str:
        """The power that answers. A human has the say in what is shared with a computer ally."""
        state, sharing = self.state, list[str]()
        if isinstance(asked, Rolling):
            sharing = [throw.roller for throw in asked.throws]
        elif isinstance(asked, Casualties) and asked.seat in set(asked.owners) - set(state.acting):
            sharing = [g.owner for g in asked.groups if g.owner not in state.loss_orders]
        # The neutrals have no seat.
        seat = asked.seat if asked.seat in state.board.powers else state.power
        humans = self.humans
        return next((power for power in (seat, *sharing) if power in humans), seat)

    @property
    def seat_names(self) -> Sequence[str]:
        return list(self.state.board.powers)

    def decision(self) -> Decision | None:
        return decision(self.state)

    def read(self, text: str) -> Action:
        return read_order(self.state, text)

    def _apply(self, order: Action, dice: Dice, witness: script.Witness) -> None:
        script.carry_out(self.state, order, dice, witness)

    def _checkpoint(self, state: State) -> snapshot.Data:
        return snapshot.write_state(state)
