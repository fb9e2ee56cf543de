"""The positions of a game's past, from its checkpoints and the changes since each."""

from bisect import bisect_right

from attrs import evolve

from axisgame.core.events import EventKind
from axisgame.core.reading import read
from axisgame.core.refusal import BadFile
from axisgame.games.changes import Change, restart
from axisgame.games.war import War
from axisgame.model.state import State
from axisgame.notation import patches
from axisgame.notation.snapshot import Data, read_state, read_to_show
from axisgame.storage.history.event_replay import Retracing
from axisgame.storage.history.timeline import Checkpoint, Moment, Part, Timeline
from axisgame.storage.retired import renewed


class Past:
    """It works on a copy of the game, and decodes a checkpoint only when it is wanted."""

    def __init__(self, game: War) -> None:
        self.game = game.fork()
        self.timeline = Timeline(self.game)
        self._decoded: dict[int, State | BadFile] = {}

    def decode(self, checkpoint: Checkpoint) -> State:
        """Raises BadFile, since loading a save does not check the positions of its record."""
        if checkpoint.entry not in self._decoded:
            where, now = f"record[{checkpoint.entry + 1}].checkpoint", self.game.state
            try:
                data = renewed(self._data(checkpoint), now.board)
                found: State | BadFile = read_state(data, now.board, where, now)
            except BadFile as error:
                found = error
            self._decoded[checkpoint.entry] = found
        if isinstance(state := self._decoded[checkpoint.entry], BadFile):
            raise state
        return state

    def _data(self, checkpoint: Checkpoint) -> Data:
        match checkpoint.data:
            case {"on": int(on), "patch": dict(patch)} if 0 <= on < checkpoint.entry:
                return dict(patches.applied(self.game.record[on].checkpoint, patch))
        return checkpoint.data

    def opening(self, turn: Moment) -> Checkpoint | None:
        """The position written down as a turn began."""
        return self.timeline.checkpoint_of(turn.at - 1)

    def position(self, moment: Moment) -> State:
        """The position at a step, less any battle under way. Raises BadFile."""
        if moment.part is Part.NOW:
            return self.game.state
        try:
            exact = self._exact(moment.at)
        except BadFile as error:
            raise BadFile(f"The save's record of this turn is damaged: {error}") from None
        return exact or self._guessed(moment)

    def before(self, entry: int) -> State | None:
        """The position before an order of the record, unless it is an old save's."""
        return self._exact(self.timeline.starts[entry])

    def _exact(self, at: int) -> State | None:
        """After so many events; None if the orders that led there are those of an old save."""
        record, starts = self.timeline.record, self.timeline.starts
        for mark in reversed(self.timeline.checkpoints):
            if starts[mark.entry] <= at:
                if (since := starts[mark.entry] + restart(record[mark.entry].events)) <= at:
                    break
        else:
            return None
        data = self._data(mark)
        for index in range(mark.entry, min(bisect_right(starts, at), len(record))):
            if (stored := record[index].changes) is None:
                return None
            for change in read(list(stored), list[Change], f"record[{index + 1}].changes"):
                if since <= starts[index] + change.at <= at:
                    data = patches.applied(data, change.patch)
        now = self.game.state
        return read_to_show(renewed(data, now.board), now.board, "position", now)

    def _guessed(self, moment: Moment) -> State:
        """An old save has only events between its checkpoints."""
        events, marks = self.timeline.events, self.timeline.checkpoints
        if moment.part is Part.TURN and (mark := self.opening(moment)):
            if state := self._first_sound([mark]):
                return state
        # A scenario's first checkpoint may come after a battle that it opened with.
        passed = max(1, bisect_right(marks, moment.at, key=lambda mark: mark.at))
        base = next((m for m in reversed(marks[:passed]) if self._first_sound([m])), None)
        if base is None:
            raise BadFile("The save has no position that can be read from so early in the game.")
        later = self._first_sound(marks[passed:]) or self.game.state
        retracing = Retracing(self.decode(base), later)
        for event in events[base.at : moment.at]:
            retracing.follow(event)
        for event in moment.events:
            retracing.learn_kinds(event.units)
        state = retracing.state
        # No event tells the numbers that rules keep, such as damage, so they show at a turn's end.
        ends_turn = [e.kind for e in events[moment.at : moment.at + 1]] in ([], [EventKind.TURN])
        if ends_turn and moment.part is not Part.TURN:
            state = evolve(state, memory=later.memory, tech=later.tech, side_games=later.side_games)
        return state

    def _first_sound(self, checkpoints: list[Checkpoint]) -> State | None:
        for checkpoint in checkpoints:
            try:
                return self.decode(checkpoint)
            except BadFile:
                continue
        return None
