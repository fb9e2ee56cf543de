"""A side game in progress on its own."""

from collections.abc import Callable, Sequence
from typing import Any

from axisgame import side_games
from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.side_game import SideGameRules, SideOrder, SidePosition
from axisgame.games.changes import Observer
from axisgame.games.record import Recorded
from axisgame.games.side_view import SideView
from axisgame.notation.side_orders import forms, read_side_order


class SideGame(Recorded[SidePosition]):
    __slots__ = ()

    @property
    def side_rules(self) -> SideGameRules[Any]:
        return side_games.side_rules(self.state.game)

    @property
    def seat_names(self) -> Sequence[str]:
        return self.side_rules.seats(self.state)

    def decision(self) -> Decision | None:
        return self.side_rules.decision(self.state)

    def offers(self) -> Sequence[Action]:
        return self.side_rules.offers(self.state) if self.decision() else ()

    def read(self, text: str) -> Action:
        return read_side_order(self.side_rules, self.state, text)

    def side_view(self, name: str, seat: str = "") -> SideView:
        rules, position, asked = self.side_rules, self.state, self.decision()
        closed = None if asked else "The game is over."
        if due := self.computer_due:
            closed, asked = f"The computer is playing {due}.", None
        players = {each: self.player(each) for each in self.seat_names}
        seen = rules.seen_by(position, seat)
        return SideView(rules, seen, closed, asked, forms(rules, position), players)

    def _apply(
        self,
        order: Action,
        dice: Dice,
        witness: Callable[[Action, SidePosition, list[Event]], None],
        observer: Observer | None = None,
    ) -> None:
        """As in the war, an open question of another kind takes its default."""
        position, side_rules = self.state, self.side_rules
        while isinstance(order, SideOrder) and (asked := side_rules.decision(position)):
            if asked.takes(order):
                break
            position, events = side_rules.apply(position, asked.default, dice)
            witness(asked.default, position, events)
        witness(order, *side_rules.apply(position, order, dice))
