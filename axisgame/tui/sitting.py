"""A game as the screen plays it: autosaved, with its battles waiting to be shown."""

from collections.abc import Sequence
from pathlib import Path

from axisgame.core.agenda import Action, Rolling
from axisgame.core.events import Event, Happening
from axisgame.core.refusal import BadFile
from axisgame.engine.door import decision
from axisgame.game import Game
from axisgame.model.state import State
from axisgame.storage.shelf import Autosave

_AFTERMATH = (Happening.NOTE, Happening.LOST)  # told even when they follow a battle's result


class Sitting:
    def __init__(
        self, game: Game, loaded_from: Path | None = None, trial: str = "", lesson: bool = False
    ) -> None:
        self.lesson = lesson
        self.game = game
        self.trial = trial  # what is being tried out, in a copy that is not autosaved
        self.autosave = Autosave(loaded_from)
        self.save_fault = ""
        self.unseen: list[Event] = self._open_battle()
        self.rolled = ""  # what the last order brought about outside any battle, by dice or after

    @property
    def state(self) -> State:
        return self.game.state

    def play(self, order: Action, passed: bool = False, keep: bool = True) -> Sequence[Event]:
        fighting = bool(self._open_battle())
        events = self.game.play(order, passed)
        others: list[Event] = []
        over = False
        for event in events:
            fighting |= event.kind is Happening.BATTLE
            if fighting:
                self.unseen.append(event)
            elif others or event.kind is Happening.ROLLED or (over and event.kind in _AFTERMATH):
                others.append(event)
            over = event.kind is Happening.RESULT or (over and event.kind is not Happening.PHASE)
            fighting &= event.kind is not Happening.RESULT
        if others:
            turned = any(event.kind is Happening.TURN for event in events)
            told = (e.text for e in others if e.kind is not Happening.PHASE and not turned)
            self.rolled = " ".join(told)
        if keep:
            self.keep()
        return events

    def take_rolled(self) -> str:
        told, self.rolled = self.rolled, ""
        return told

    @property
    def asks_on_the_board(self) -> bool:
        """Whether the open question belongs on the battle board, and not beside the map."""
        waiting = decision(self.state) if self.state.agenda else None
        return isinstance(waiting, Rolling) or bool(waiting and self._open_battle())

    def undo(self) -> str:
        """Take back the last order that a player gave, and the empty phases passed since."""
        trial = self.game.fork()
        while trial.undo().passed:
            pass
        while (entry := self.game.undo()).passed:
            pass
        self.seen()
        self.keep()
        return entry.order

    def last_purchase(self) -> dict[str, int]:
        """What the power whose turn it is bought in the last turn that it bought anything."""
        found: dict[str, int] = {}
        for event in self.game.latest_events():
            if event.kind is Happening.BOUGHT and event.power == self.state.power:
                for tally in event.units:
                    found[tally.kind] = found.get(tally.kind, 0) + tally.count
            elif event.kind is Happening.TURN and found:
                break
        return found

    @property
    def can_undo(self) -> bool:
        return any(not entry.passed for entry in reversed(self.game.undoable))

    def keep(self) -> None:
        if self.trial:
            return
        try:
            self.autosave.write(self.game)
            self.save_fault = ""
        except BadFile as error:
            self.save_fault = f"The autosave failed. {error}"

    def seen(self) -> None:
        """Forget the battles that are over."""
        self.unseen = self._open_battle()

    def _open_battle(self) -> list[Event]:
        """The events so far of the battle under way, if one is."""
        found: list[Event] = []
        for event in self.game.latest_events() if self.state.agenda else ():
            if event.kind in (Happening.RESULT, Happening.PHASE):
                break
            found.append(event)
            if event.kind is Happening.BATTLE:
                return found[::-1]
        return []
