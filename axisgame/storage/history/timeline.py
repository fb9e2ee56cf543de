"""The record cut into the steps that a viewer takes. No position is decoded for it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise

from attrs import evolve, frozen

from axisgame.core.events import Event, EventKind
from axisgame.games.record import Entry
from axisgame.games.war import War
from axisgame.model.board import Board
from axisgame.notation.snapshot import Data


class Part(Enum):
    TURN = auto()  # the position as a turn begins; its events are those of the whole turn
    ORDERS = auto()  # whatever was done between battles
    BATTLE = auto()
    EDIT = auto()
    NOW = auto()


@frozen
class Moment:
    """One step. Its position is that after the first `at` events of the game."""

    part: Part
    round: int
    power: str
    at: int
    events: tuple[Event, ...] = ()


@frozen
class Checkpoint:
    at: int  # how many of the game's events it has taken in
    entry: int  # its place in the record
    data: Data


class Timeline:
    """What the referee has struck out is left out, but for the edit that says so."""

    def __init__(self, game: War) -> None:
        board, kept_entries = game.state.board, dict(game.kept_entries())
        record = [
            entry
            if index in kept_entries or _takes_back(entry)
            else Entry(entry.order, (), changes=())
            for index, entry in enumerate(game.record)
        ]
        self.record = record
        self.events = [_on_board(board, event) for entry in record for event in entry.events]
        self.starts = [0, *accumulate(len(entry.events) for entry in record)]
        self.checkpoints = [
            Checkpoint(self.starts[index] + _taken_in(entry), index, entry.checkpoint)
            for index, entry in enumerate(record)
            if entry.checkpoint is not None
        ]
        now = Moment(Part.NOW, game.state.round, game.state.power, len(self.events))
        self.moments = [*self._cut(), now]
        self.turns = [i for i, moment in enumerate(self.moments) if moment.part is Part.TURN]
        self.rounds: dict[int, int] = {}  # the first step of each
        for index in self.turns:
            self.rounds.setdefault(self.moments[index].round, index)

    def turn_of(self, index: int) -> range:
        """The steps of the turn that a step is in."""
        stops = [0, *self.turns, len(self.moments)]
        after = bisect_right(stops, index)
        return range(stops[after - 1], stops[after])

    def checkpoint_of(self, event: int) -> Checkpoint | None:
        """The position written down by the order that an event came of."""
        entry = bisect_right(self.starts, event) - 1
        return next((mark for mark in self.checkpoints if mark.entry == entry), None)

    def _cut(self) -> Iterator[Moment]:
        events = self.events
        turns = [at for at, event in enumerate(events) if event.kind is EventKind.TURN]
        for start, stop in pairwise([*turns, len(events)]):
            opening = events[start]
            turn = Moment(Part.TURN, opening.amount, opening.power, start + 1)
            yield evolve(turn, events=tuple(events[start + 1 : stop]))
            for part, first, last in _spans(events, start + 1, stop):
                told = tuple(events[first:last])
                if any(event.kind is not EventKind.PHASE for event in told):
                    yield evolve(turn, part=part, at=last, events=told)


def _spans(events: Sequence[Event], start: int, stop: int) -> Iterator[tuple[Part, int, int]]:
    """A turn's events in runs. An edit made during a battle stays a part of it."""
    part = Part.ORDERS
    for at in range(start, stop):
        kind = events[at].kind
        over = events[at - 1].kind is EventKind.RESULT or kind is EventKind.PHASE
        if kind is EventKind.BATTLE or (part is Part.BATTLE and not over):
            new = Part.BATTLE
        else:
            new = Part.EDIT if kind is EventKind.EDITED else Part.ORDERS
        if new is not part or kind is EventKind.BATTLE:
            yield part, start, at
            part, start = new, at
    yield part, start, stop


def _takes_back(entry: Entry) -> bool:
    return any(event.kind is EventKind.EDITED and event.amount for event in entry.events)


def _taken_in(entry: Entry) -> int:
    """How many of an order's events came before its checkpoint: it may run on into the turn."""
    kinds = [event.kind for event in entry.events]
    if EventKind.TURN not in kinds or EventKind.EDITED in kinds:
        return len(kinds)
    turn = max(at for at, kind in enumerate(kinds) if kind is EventKind.TURN)
    phases = [at for at, kind in enumerate(kinds) if at > turn and kind is EventKind.PHASE]
    return phases[1] if len(phases) > 1 else len(kinds)


def _on_board(board: Board, event: Event) -> Event:
    """Loading a save does not check its record. An event with strange names is only its text."""
    powers, regions = board.powers, board.regions
    needs_power = event.kind in (EventKind.TURN, EventKind.BATTLE, EventKind.PAID, EventKind.SEIZED)
    if (
        (event.power in powers or not (event.power or needs_power))
        and (event.region in regions or not event.region)
        and all(name in regions for name in event.route)
        and all(tally.owner in powers for tally in event.units)
    ):
        return event
    return Event(EventKind.NOTE, event.text)
