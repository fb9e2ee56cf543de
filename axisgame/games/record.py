"""What any game in progress has: its position, dice and seats, and its record with undo."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Self, TypeVar, cast

from attrs import Factory, define, evolve, field, frozen

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal
from axisgame.games.changes import Observer
from axisgame.games.side_view import SideView
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.notation import snapshot
from axisgame.notation.meta_orders import TakeBackRoll
from axisgame.notation.orders import Redo, Undo, write_order
from axisgame.notation.seats import SetSeat

S = TypeVar("S")
_FINAL = (EventKind.ROLLED, EventKind.DRAWN)  # undo stops at these
_OTHER_SEEDS = range(2**40, 2**40 + 6)


def _new_id() -> str:
    return secrets.token_hex(16)


@frozen
class Seat:
    name: str = ""
    level: str = ""  # of the computer that plays it, if one does


@frozen
class Entry:
    """One order of the record, and what came of it."""

    order: str
    events: Sequence[Event]
    passed: bool = False  # the screen gave it, to pass over an empty phase
    checkpoint: snapshot.Data | None = None  # the position, if it began a turn or was an edit
    computer: bool = False  # a computer player gave it
    # Each is a `Change`, read only when it is shown. Old saves and side games have none.
    changes: Sequence[Any] | None = None


@frozen
class Anchor(Generic[S]):
    """A way back: the position before the last `orders` orders."""

    state: S
    orders: int


@define
class Recorded(ABC, Generic[S]):
    name: str
    state: S
    dice: Dice
    seats: dict[str, Seat] = Factory(dict)
    record: list[Entry] = Factory(list)
    undone: list[str] = Factory(list)  # orders to redo, the next one last
    # Tells games apart, which names and seeds do not: both can be chosen twice.
    id: str = field(factory=_new_id, eq=False, kw_only=True)
    # The position before the last order that rolled dice, and that order's place in the record.
    last_roll: tuple[S, int] | None = field(default=None, repr=False)
    # The positions before the last orders, as far back as the last die roll or the anchor.
    _earlier: list[S] = field(factory=list, eq=False, repr=False)
    _anchor: Anchor[S] | None = field(default=None, eq=False, repr=False)

    @property
    @abstractmethod
    def seat_names(self) -> Sequence[str]: ...

    @abstractmethod
    def decision(self) -> Decision | None: ...

    @abstractmethod
    def offers(self) -> Sequence[Action]:
        """Orders that the deciding seat may give."""

    @abstractmethod
    def read(self, text: str) -> Action: ...

    @abstractmethod
    def _apply(
        self,
        order: Action,
        dice: Dice,
        witness: Callable[[Action, S, list[Event]], None],
        observer: Observer | None = None,
    ) -> None:
        """Tell the witness of each action that the order comes down to."""

    @abstractmethod
    def side_view(self, name: str, seat: str = "") -> SideView:
        """With no seat, what anybody may see."""

    def check_side_order(self, name: str, order: Action) -> None:
        """Refuse an order that cannot be given from this side game's board."""

    def _observer(self) -> Observer | None:
        """Only a game that has a history to show needs one."""
        return None

    def decider(self, asked: Decision) -> str:
        return asked.seat

    def player(self, power: str) -> str:
        """A power with its player's name, if it has one: "UK (Sam)"."""
        return f"{power} ({name})" if (name := self.player_name(power)) else power

    def player_name(self, power: str) -> str:
        return "computer" if self.level(power) else self.seat_of(power).name

    def level(self, power: str) -> str:
        return self.seat_of(power).level

    def seat_of(self, power: str) -> Seat:
        return self.seats.get(power, Seat())

    @property
    def humans(self) -> list[str]:
        return [power for power in self.seat_names if not self.level(power)]

    def seat_level(self, power: str, level: str) -> None:
        """Give a power to the computer or take it back, with no word in the record."""
        self.seats[power] = evolve(self.seats.get(power, Seat()), level=level)
        if self.seats[power] == Seat():
            del self.seats[power]

    @property
    def computer_due(self) -> str:
        """The computer's power that the game is waiting for, if it is waiting for one."""
        asked = self.decision() if any(seat.level for seat in self.seats.values()) else None
        power = self.decider(asked) if asked else ""
        return power if self.level(power) else ""

    def order(self, text: str) -> Sequence[Event]:
        return self.play(self.read(text))

    def play(self, order: Action, passed: bool = False) -> Sequence[Event]:
        """Carry out one order, whole or not at all, and return what happened."""
        if isinstance(order, Undo) and order.phase:
            return [Event(EventKind.NOTE, f"Taken back: {self.undo_phase()} orders.")]
        if isinstance(order, Undo):
            return [Event(EventKind.NOTE, f"Taken back: {self.undo().order}")]
        if isinstance(order, Redo):
            return self.redo()
        events = self._carry_out(order, passed)
        if events is not None and not passed:
            self.undone.clear()
        return events or ()

    def play_for_computer(self, action: Action) -> Sequence[Event]:
        """Undo stops here: the computer would only give the order again."""
        events = self.play(action)
        self.record[-1] = evolve(self.record[-1], computer=True)
        self.forget_undo()
        return events

    def _reseat(self, order: SetSeat) -> Sequence[Event]:
        """Seats are no part of the position, so undo stops here too."""
        who = f"the computer ({order.level.title()})" if order.level else "a human"
        changed = [power for power in order.powers if self.level(power) != order.level]
        powers = changed or order.powers
        said = f"{phrases.listed(powers)} {'are' if powers[1:] else 'is'} played by {who}"
        if not changed:
            raise Refusal(f"{said} already.")
        for power in changed:
            self.seat_level(power, order.level)
        events = (Event(EventKind.SEATS, f"{said} from now on."),)
        self.record.append(Entry(write_order(order), events, changes=[]))
        self.forget_undo()
        return events

    def _carry_out(self, order: Action, passed: bool = False) -> Sequence[Event] | None:
        if isinstance(order, SetSeat):
            return self._reseat(order)
        dice, events = self.dice.copy(), list[Event]()
        reached: list[S] = []
        observer = self._observer()

        def witness(_: Action, state: S, happened: list[Event]) -> None:
            reached.append(state)
            events.extend(happened)
            if observer:
                observer.reach(cast(State, state), happened)

        if isinstance(order, TakeBackRoll):
            witness(order, *self._before_the_roll())
        else:
            try:
                self._apply(order, dice, witness, observer)
            except Refusal:
                if dice == self.dice:
                    raise
                raise self._blind_refusal(order) from None
        if not reached:
            return None
        if any(event.kind in _FINAL for event in events):
            self.forget_undo()
            self.last_roll = self.state, len(self.record)
        else:
            self._earlier.append(self.state)
        checkpoint, changes = observer.written() if observer else (None, None)
        entry = Entry(write_order(order), tuple(events), passed, checkpoint, changes=changes)
        self.record.append(entry)
        self.state, self.dice = reached[-1], dice
        return events

    def _blind_refusal(self, order: Action) -> Refusal:
        """For an order refused after rolls or draws that are still to come, which its own reason
        could betray. A reason is given only if other dice all bring the same one.
        """
        refusals: dict[str, Refusal] = {}
        for seed in _OTHER_SEEDS:
            try:
                self._apply(order, Dice(seed, scripts=dict(self.dice.scripts)), lambda *_: None)
            except Refusal as refusal:
                refusals[refusal.reason] = refusal
            else:
                break
        else:
            if len(refusals) == 1:
                return refusals.popitem()[1]
        asked = self.decision()
        return Refusal(
            "That order depends on dice or cards that are still to come, so go a step at a time. "
            f"{asked.prompt if asked else ''}"
        )

    def _before_the_roll(self) -> tuple[S, list[Event]]:
        """The record keeps what is struck out, and the dice go on to new faces."""
        if not self.last_roll or self.last_roll[0] == self.state:
            raise Refusal("There is no roll to take back.")
        state, index = self.last_roll
        struck = self.record[index:]
        rolls = " ".join(e.text for e in struck[0].events if e.kind is EventKind.ROLLED)
        text = f'Referee: "{struck[0].order}" is taken back, with all since. Its dice were: {rolls}'
        return state, [Event(EventKind.EDITED, text, amount=len(struck))]

    def kept_entries(self) -> Iterator[tuple[int, Entry]]:
        """The record, the newest first, less what the referee has struck out."""
        index = len(self.record) - 1
        while index >= 0:
            entry = self.record[index]
            struck = sum(e.amount for e in entry.events if e.kind is EventKind.EDITED)
            if not struck:
                yield index, entry
            index -= 1 + max(0, struck)

    def latest_events(self) -> Iterator[Event]:
        """The events of all that stands, the newest first."""
        return (event for _, entry in self.kept_entries() for event in reversed(entry.events))

    @property
    def anchor(self) -> Anchor[S] | None:
        """The earliest position that undo can reach."""
        if self._anchor:
            return evolve(self._anchor, orders=self._anchor.orders + len(self._earlier))
        return Anchor(self._earlier[0], len(self._earlier)) if self._earlier else None

    @property
    def undoable(self) -> Sequence[Entry]:
        anchor = self.anchor
        return self.record[-anchor.orders :] if anchor else ()

    def undo(self) -> Entry:
        if not self._earlier and self._anchor:
            self._retrace(self._anchor)
        if not self._earlier:
            if self.record[-1].computer:
                raise Refusal("Undo goes back no further than the computer's last order.")
            if any(event.kind is EventKind.SEATS for event in self.record[-1].events):
                raise Refusal("Undo goes back no further than a change of seats.")
            rolled = any(event.kind in _FINAL for event in self.record[-1].events)
            raise Refusal(
                "A roll of the dice or a draw of a card is never taken back but by the referee."
                if rolled
                else "There is nothing to undo."
            )
        self.state = self._earlier.pop()
        entry = self.record.pop()
        if not entry.passed:
            self.undone.append(entry.order)
        return entry

    def undo_phase(self) -> int:
        """Take back this phase's orders; if it has none yet, the last phase's. Returns how many."""

        def opens_phase(entry: Entry) -> bool:
            return any(event.kind is EventKind.PHASE for event in entry.events)

        count, trial = 0, self.fork()
        if opens_phase(trial.record[-1]):
            while trial.undo().passed:
                count += 1
            count += 1
        while not opens_phase(trial.record[-1]):
            trial.undo()
            count += 1
        for _ in range(count):
            self.undo()
        return count

    def redo(self) -> Sequence[Event]:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        events = self._carry_out(self.read(self.undone[-1]))
        self.undone.pop()
        return events or ()

    def retract(self, index: int) -> None:
        """Take back one order of the record and keep those after it, if they still stand."""
        trial = self.fork()
        while len(trial.record) > index:
            trial.undo()
        trial._replay(
            self.record[index + 1 :],
            lambda order, _: f'"{order}" depends on it, so take that back first.',
        )
        self._adopt(trial)

    def _replay(self, entries: Iterable[Entry], explain: Callable[[str, str], str]) -> None:
        """Give orders again. `explain` words a refusal, from the order and its reason."""
        for entry in entries:
            try:
                self.play(self.read(entry.order), entry.passed)
            except Refusal as refusal:
                raise Refusal(explain(entry.order, refusal.reason)) from refusal

    def _adopt(self, trial: Self) -> None:
        """Go on from where a fork has got to."""
        self.state, self.record, self.undone = trial.state, trial.record, []
        self.dice, self._earlier, self._anchor = trial.dice, trial._earlier, trial._anchor
        self.last_roll = trial.last_roll

    def forget_undo(self) -> None:
        self._earlier, self._anchor = [], None

    def fork(self) -> Self:
        """Another game, which starts as a copy and can be played without touching this one."""
        return evolve(
            self,
            id=_new_id(),
            dice=self.dice.copy(),
            seats=dict(self.seats),
            record=list(self.record),
            undone=list(self.undone),
            earlier=list(self._earlier),
        )

    def _retrace(self, anchor: Anchor[S]) -> None:
        """Find the positions between the anchor and now, by playing its orders again."""
        trial = self.fork()
        trial.state, trial.record = anchor.state, self.record[: -anchor.orders]
        trial.forget_undo()
        try:
            for entry in self.record[-anchor.orders :]:
                trial.order(entry.order)
        except Refusal:
            trial._earlier = []
        if trial.state == self.state and len(trial._earlier) == anchor.orders:
            self._earlier = trial._earlier
        else:
            # A rule has been mended since the save, so those orders can only go back together.
            self._earlier = [anchor.state]
            entries = self.record[-anchor.orders :]
            events = tuple(event for entry in entries for event in entry.events)
            self.record[-anchor.orders :] = [Entry(entries[0].order, events)]
        self._anchor = None
