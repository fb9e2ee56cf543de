"""What one seat may know and do."""

from attrs import evolve

from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.engine import side_games
from axisgame.engine.apply import apply
from axisgame.engine.terms import CONCEAL, Viewer
from axisgame.model.state import State


class Sight:
    """The position less what is hidden from a seat. It holds neither the dice nor the deck."""

    def __init__(self, whole: State, seat: str) -> None:
        self._whole = self.state = whole
        for clause in whole.rules.on(CONCEAL):
            kept = clause.call(whole, Viewer(whole.side(seat)))
            self.state = evolve(self.state, memory={**self.state.memory, clause.rule: kept})
        if whole.side_games:
            # Each has a computer of its own, which sees only what the seat may.
            self.state = evolve(self.state, side_games={})
        self._tried: tuple[Action, State, list[Event]] | None = None

    def side_order(self) -> Action | None:
        """What to do in a side game that is open to the moving power."""
        name = side_games.due(self._whole)
        return side_games.hosts(self._whole)[name].advice(self._whole) if name else None

    def allows(self, action: Action) -> bool:
        """Whether an order is legal, as the screen lights what is."""
        dice = Dice(0)
        try:
            after, events = apply(self._whole, action, dice)
        except Refusal:
            return False
        self._tried = None if dice.rolled or dice.drawn else (action, after, events)
        return True

    def result(self, action: Action, dice: Dice) -> tuple[State, list[Event]]:
        """Apply an order. One that was tried, and needs no dice, is not worked out twice."""
        if self._tried and self._tried[0] is action:
            return self._tried[1:]
        return apply(self._whole, action, dice)
