"""A war in progress."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from axisgame.core.agenda import Action, Decision, Roll, Rolling
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.side_game import SideOrder
from axisgame.engine import side_games
from axisgame.engine.apply import begin, decision
from axisgame.engine.displays import without_secrets
from axisgame.engine.offers import legal_orders
from axisgame.engine.purchase import has_bought
from axisgame.engine.view import SeatView, view
from axisgame.games.changes import Observer
from axisgame.games.record import Entry, Recorded, Seat
from axisgame.games.side_view import SideView
from axisgame.model.actions import Aside, Buy, RuleAction
from axisgame.model.decisions import Casualties
from axisgame.model.state import PURCHASE, RESEARCH, State
from axisgame.notation import script
from axisgame.notation.orders import Advance, Rebuy, Redo, Undo, read_order
from axisgame.notation.side_orders import forms


def _turn(state: State) -> tuple[int, int]:
    return state.round, state.board.turns.index(state.power)


def _is_purchase(entry: Entry) -> bool:
    return any(event.kind is EventKind.BOUGHT for event in entry.events)


class War(Recorded[State]):
    __slots__ = ()

    @classmethod
    def begin(cls, name: str, state: State, dice: Dice, seats: dict[str, Seat]) -> "War":
        observer = Observer(state)
        state, events = begin(state, dice, observer.watch)
        observer.reach(state, events)
        checkpoint, changes = observer.written()
        opening = Entry("", tuple(events), checkpoint=checkpoint, changes=changes)
        return cls(name, state, dice, seats, [opening])

    def decider(self, asked: Decision) -> str:
        """The power that answers. A human has the say in what is shared with a computer ally."""
        state, sharing = self.state, list[str]()
        if isinstance(asked, Rolling):
            sharing = [throw.roller for throw in asked.throws]
        elif isinstance(asked, Casualties) and asked.seat in (
            state.board.seat(owner) for owner in asked.owners if owner not in state.acting
        ):
            sharing = [g.owner for g in asked.groups if g.owner not in state.loss_orders]
        # The neutrals have no seat.
        seat = asked.seat if asked.seat in state.board.powers else state.power
        humans = self.humans
        return next(
            (power for power in map(state.board.seat, (seat, *sharing)) if power in humans), seat
        )

    @property
    def seat_names(self) -> Sequence[str]:
        return self.state.board.turns

    def seat_of(self, power: str) -> Seat:
        return super().seat_of(self.state.board.seat(power))

    @property
    def viewer(self) -> str:
        """Who is at the screen: the power that moves, or in a computer's turn the next human."""
        powers = self.state.board.turns
        now = powers.index(self.state.power)
        return next((p for p in powers[now:] + powers[:now] if not self.level(p)), powers[now])

    def view(self, seat: str = "") -> SeatView:
        """By default that of the human who must answer, or else of the one at the screen."""
        if not seat:
            asked = self.decision() if self.state.agenda else None
            seat = self.decider(asked) if asked and not self.computer_due else self.viewer
        return view(self.state, seat)

    def trial_copy(self) -> Self:
        """A fork in which no play can show this game's next dice, next cards or hidden hands."""
        copy = self.fork()
        copy.dice, copy.last_roll = self.dice.fresh(), None
        copy.state = without_secrets(self.state, self.viewer, copy.dice)
        copy.forget_undo()
        return copy

    def decision(self) -> Decision | None:
        return decision(self.state)

    def offers(self) -> Sequence[Action]:
        state, asked, aside = self.state, self.decision(), list[Action]()
        if name := side_games.due(state):
            host = side_games.hosts(state)[name]
            aside += host.side_rules.offers(host.position(state))
        if not asked or (aside and state.agenda):
            return aside
        return [*aside, *legal_orders(self.view(self.decider(asked)))]

    def read(self, text: str) -> Action:
        return read_order(self.state, text)

    def play(self, order: Action, passed: bool = False) -> Sequence[Event]:
        return self._rebuy(order) if isinstance(order, Rebuy) else super().play(order, passed)

    def side_view(self, name: str, seat: str = "") -> SideView:
        state, due = self.state, self.computer_due
        host = side_games.hosts(state)[name]
        rules, position, closed = host.side_rules, host.position(state), None
        if state.winner:
            closed = "The war is over."
        elif due:
            closed = f"The computer is playing {due}."
        elif side_games.due(state) != name:
            closed = host.closed_fault(state) or "The war is waiting for an answer."
        return SideView(
            rules,
            rules.seen_by(position, seat),
            closed,
            asked=None if closed else rules.decision(position),
            forms={verb: form for verb, form in forms(rules, position).items() if verb != "seat"},
            players={each: self.player(each) for each in state.board.owners},
            hosted=True,
            colours={each: owner.colour for each, owner in state.board.owners.items()},
            offers=() if state.agenda or state.winner or due else host.offers(state),
        )

    def check_side_order(self, name: str, order: Action) -> None:
        seen = self.side_view(name)
        own = {offer.action.verb for offer in seen.offers if isinstance(offer.action, RuleAction)}
        if isinstance(order, Undo | Redo):
            # Further back, the side game might not even be in force.
            (trial := self.fork()).play(order)
            if name not in trial.state.side_games or _turn(trial.state) != _turn(self.state):
                raise Refusal("To go further, return to the map.")
        elif isinstance(order, SideOrder | Roll):
            refuse_if(seen.closed)
        elif not (
            isinstance(order, Aside) or (isinstance(order, RuleAction) and order.verb in own)
        ):
            raise Refusal("That order cannot be given here now. Esc goes back to the map.")

    def before_purchase(self) -> tuple[State, dict[str, int]]:
        """The position in which `rebuy` would buy, and what it would replace, by kind."""
        trial, later = self._back_to_purchase()
        bought: Counter[str] = Counter()
        for event in (event for entry in filter(_is_purchase, later) for event in entry.events):
            for tally in event.units if event.kind is EventKind.BOUGHT else ():
                bought[tally.kind] += tally.count
        return trial.view().state, dict(bought)

    def _back_to_purchase(self) -> tuple[Self, list[Entry]]:
        """A fork in this turn's purchase phase with nothing bought, and the orders since."""
        if self.state.phase == RESEARCH:
            raise Refusal("The purchase phase is still to come, so there is nothing to change.")
        trial, later = self.fork(), list[Entry]()
        # The referee's taking back of a roll can leave a later turn among the earlier positions.
        while _turn(trial.state) > _turn(self.state) or (
            _turn(trial.state) == _turn(self.state)
            and (trial.state.phase not in (RESEARCH, PURCHASE) or has_bought(trial.state))
        ):
            try:
                later.insert(0, trial.undo())
            except Refusal as refusal:
                reason = f"The purchase is further back than undo reaches. {refusal.reason}"
                raise Refusal(reason) from refusal
        if trial.state.phase != PURCHASE:
            # One order ran through the whole phase.
            trial.play(Advance(PURCHASE))
        return trial, later

    def _rebuy(self, order: Rebuy) -> Sequence[Event]:
        """The record is rewritten, as if this had been the purchase all along."""
        trial, later = self._back_to_purchase()
        nothing = Event(EventKind.NOTE, f"{self.state.power} buys nothing.", self.state.power)
        events = trial.play(Buy(order.picks)) if order.picks else [nothing]
        bought = Counter(purchase.kind for purchase in trial.state.purchases if not purchase.free)
        trial._replay(
            (entry for entry in later if not _is_purchase(entry)),
            lambda text, reason: f'With that purchase, "{text}" would be refused: {reason}',
        )
        if (_turn(trial.state), trial.state.phase) != (_turn(self.state), self.state.phase):
            raise Refusal("The orders since the purchase cannot be given again. Undo them instead.")
        if lost := bought - Counter(purchase.kind for purchase in trial.state.purchases):
            raise Refusal(f"The {min(lost)} would be lost: the time to place it has passed.")
        self._adopt(trial)
        return events

    def _apply(
        self, order: Action, dice: Dice, witness: script.Witness, observer: Observer | None = None
    ) -> None:
        script.carry_out(self.state, order, dice, witness, observer.watch if observer else None)

    def _observer(self) -> Observer:
        places = reversed(range(len(self.record)))
        return Observer(self.state, ((n, c) for n in places if (c := self.record[n].checkpoint)))
