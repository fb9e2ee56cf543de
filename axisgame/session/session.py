"""A game as people play it, the war or a side game: autosaved, with computers in some seats."""

from collections.abc import Sequence
from pathlib import Path

from axisgame.core.agenda import Action
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.model.actions import Aside, ChangeRules
from axisgame.notation.orders import Redo, Undo
from axisgame.session.computers import Computers
from axisgame.storage.save_folder import Autosave
from axisgame.storage.saves import AnyGame


class Session:
    def __init__(self, game: AnyGame, loaded_from: Path | None = None, trial: str = "") -> None:
        self.game = game
        self.trial = trial  # what is being tried out, in a copy that is not autosaved
        self.autosave = Autosave(loaded_from, game)
        self.computers = Computers()

    def play(self, order: Action, passed: bool = False, keep: bool = True) -> Sequence[Event]:
        """A human's order. It is `passed` if it only passes over an empty phase."""
        if not isinstance(order, Aside | ChangeRules | Undo | Redo):
            if seat := self._computer_in_the_way(order):
                raise Refusal(f"The computer plays {seat}. To take over, type: seat {seat}: human")
        events = self._play(order, passed)
        if keep:
            self.keep()
        return events

    def play_in_side_game(self, name: str, order: Action) -> None:
        self.game.check_side_order(name, order)
        self.play(order)

    @property
    def computer_answers(self) -> bool:
        """Whether a computer owes an answer, without which the last order is not finished."""
        return False

    def play_for_computer(self, answer: Action | Exception) -> Sequence[Event]:
        """What came of `computers.question`, which the caller thinks out in a thread."""
        if isinstance(answer, Exception):
            raise answer
        return self.game.play_for_computer(answer)

    def keep(self) -> None:
        if not self.trial:
            self.autosave.keep(self.game)

    def _computer_in_the_way(self, order: Action) -> str:
        return self.game.computer_due

    def _play(self, order: Action, passed: bool) -> Sequence[Event]:
        return self.game.play(order, passed)
