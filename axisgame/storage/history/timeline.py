"""The record cut into the steps that a viewer takes. No position is decoded for it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise

from attrs import evolve, frozen

from axisgame.core.events import Event, Happening
from axisgame.game import Entry, Game
from axisgame.model.board import Board
from axisgame.notation.snapshot import Data

_EDITED = "edited"
_OF_BATTLE = {Happening.ROUND, Happening.HIT, Happening.RESULT}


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
    def __init__(self, game: Game) -> None:
        board = game.state.board
        self.events = [_on_board(board, e) for entry in game.record for e in entry.events]
        self.starts = [0, *accumulate(len(entry.events) for entry in game.record)]
        self.checkpoints = [
            Checkpoint(self.starts[index] + _taken_in(entry), index, entry.checkpoint)
            for index, entry in enumerate(game.record)
            if entry.checkpoint is not None
        ]
        now = Moment(Part.NOW, game.state.round, game.state.power, len(self.events))
        self.moments = [*self._cut(board), now]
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

    def _cut(self, board: Board) -> Iterator[Moment]:
        events = self.events
        turns = [at for at, event in enumerate(events) if event.kind is Happening.TURN]
        for start, stop in pairwise([*turns, len(events)]):
            opening = events[start]
            turn = Moment(Part.TURN, opening.amount, opening.power, start + 1)
            yield evolve(turn, events=tuple(events[start + 1 : stop]))
            battle: tuple[Event, ...] = ()
            for part, first, last in _spans(events, start + 1, stop):
                told = tuple(events[first:last])
                if part is Part.EDIT and (mark := self.checkpoint_of(first)):
                    turn = _as_edited(board, turn, mark.data)
                elif part is Part.BATTLE:
                    battle = told[:1]
                elif battle and _OF_BATTLE & {event.kind for event in told}:
                    # An edit cut this battle in two.
                    part, told = Part.BATTLE, battle + told
                if any(event.kind is not Happening.PHASE for event in told):
                    yield evolve(turn, part=part, at=last, events=told)


def is_edit(event: Event) -> bool:
    return event.kind.value == _EDITED


def _spans(events: Sequence[Event], start: int, stop: int) -> Iterator[tuple[Part, int, int]]:
    part = Part.ORDERS
    for at in range(start, stop):
        kind, resumed = events[at].kind, events[at - 1].kind is Happening.RESULT
        if is_edit(events[at]):
            new = None if part is Part.EDIT else Part.EDIT
        elif kind is Happening.BATTLE:
            new = Part.BATTLE
        else:
            new = Part.ORDERS if resumed or part is Part.EDIT else None
        if new:
            yield part, start, at
            part, start = new, at
    yield part, start, stop


def _as_edited(board: Board, turn: Moment, data: Data) -> Moment:
    """Taking a roll back can go back to the turn before."""
    number, power = data.get("round"), str(data.get("power"))
    if type(number) is int and power in board.powers:
        return evolve(turn, round=number, power=power)
    return turn


def _taken_in(entry: Entry) -> int:
    """How many of an order's events came before its checkpoint: it may run on into the turn."""
    kinds = [event.kind for event in entry.events]
    if Happening.TURN not in kinds or any(map(is_edit, entry.events)):
        return len(kinds)
    turn = max(at for at, kind in enumerate(kinds) if kind is Happening.TURN)
    phases = [at for at, kind in enumerate(kinds) if at > turn and kind is Happening.PHASE]
    return phases[1] if len(phases) > 1 else len(kinds)


def _on_board(board: Board, event: Event) -> Event:
    """Loading a save does not check its record. An event with strange names is only its text."""
    powers, regions = board.powers, board.regions
    needs_power = event.kind in (Happening.TURN, Happening.BATTLE, Happening.PAID, Happening.SEIZED)
    if (
        (event.power in powers or not (event.power or needs_power))
        and (event.region in regions or not event.region)
        and all(name in regions for name in event.route)
        and all(tally.owner in powers for tally in event.units)
    ):
        return event
    return Event(Happening.NOTE, event.text)
