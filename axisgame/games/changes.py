"""How an order changed the position, at each point where the history can stop."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from axisgame.core.events import Event, EventKind
from axisgame.core.lazy import Lazy
from axisgame.engine.operations import Play
from axisgame.model.state import State
from axisgame.notation import patches
from axisgame.notation.snapshot import Data, write_state

_CHECKPOINTED = (EventKind.TURN, EventKind.EDITED)  # the whole position is written down after these
_STOPS_BEFORE = (*_CHECKPOINTED, EventKind.BATTLE)
_STOPS_AFTER = (*_CHECKPOINTED, EventKind.RESULT)


@frozen
class Change:
    """A patch that brings the position to what it was after `at` of an order's events."""

    at: int
    patch: Data


def restart(events: Sequence[Event]) -> int:
    """From this many of an order's events on, its changes build on its own checkpoint."""
    return max((at for at, event in enumerate(events, 1) if event.kind in _CHECKPOINTED), default=0)


@define
class Observer:
    """Keeps the positions that one order passes through."""

    start: State
    earlier: Iterable[tuple[int, Data]] = ()  # checkpoints by place in the record, newest first
    _events: list[Event] = Factory(list)  # of the order's earlier actions
    _checkpoint: State | None = None
    _positions: dict[int, State] = Factory(dict)

    def watch(self, play: Play) -> None:
        """A step of the history keeps the position that ended it, whatever silently follows."""
        at = len(self._events) + len(play.events)
        if play.events and play.events[-1].kind in _STOPS_AFTER:
            if at not in self._positions:
                self._positions[at] = play.state.copy()
        elif play.events and not play.state.battle:
            self._positions[at] = play.state.copy()

    def reach(self, state: State, events: Sequence[Event]) -> None:
        """An action has ended."""
        self._events += events
        self._positions[len(self._events)] = state
        if any(event.kind in _CHECKPOINTED for event in events):
            self._checkpoint = state

    def written(self) -> tuple[Data | None, Sequence[Data]]:
        """The order's checkpoint, and its changes, which wait until they are saved or shown."""
        events, checkpoint = self._events, self._checkpoint
        pairs, before = [], self.start
        for at, state in self._positions.items():
            ends_step = at and events[at - 1].kind in _STOPS_AFTER
            if at == len(events) or ends_step or events[at].kind in _STOPS_BEFORE:
                if checkpoint and at >= restart(events):
                    before, checkpoint = checkpoint, None
                pairs.append((at, before, state))
                before = state
        return self._written_checkpoint(), Lazy(_written, pairs)

    def _written_checkpoint(self) -> Data | None:
        """A round's first is whole, and the others are patches on it."""
        if not self._checkpoint:
            return None
        whole = write_state(self._checkpoint)
        on, base = next((each for each in self.earlier if "patch" not in each[1]), (0, {}))
        if base.get("round") != whole["round"]:
            return whole
        patch = patches.difference(base, whole)
        # A merge patch cannot set anything to null.
        return {"on": on, "patch": patch} if patches.applied(base, patch) == whole else whole


def _written(pairs: list[tuple[int, State, State]]) -> list[Data]:
    found = ((at, patches.between(old, new)) for at, old, new in pairs)
    return [{"at": at, "patch": patch} for at, patch in found if patch]
