"""What the war adds to a session: a seat's view, and battles that wait to be shown."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from axisgame.bots import MOST_ACTIONS
from axisgame.core.agenda import Action, Rolling
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import rule_switching
from axisgame.engine.view import SeatView
from axisgame.games.record import Seat
from axisgame.games.war import War
from axisgame.model.decisions import Choice
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import PURCHASE, State
from axisgame.notation.meta_orders import TakeBackRoll
from axisgame.notation.orders import Undo, change_of_rules
from axisgame.notation.seats import SetSeat
from axisgame.session.computers import trouble
from axisgame.session.session import Session
from axisgame.storage.demos import Mark
from axisgame.storage.saves import AnyGame

_AFTERMATH = (EventKind.NOTE, EventKind.LOST)  # told even when they follow a battle's result


class WarSession(Session):
    game: War

    def __init__(
        self, game: War, loaded_from: Path | None = None, trial: str = "", lesson: bool = False
    ) -> None:
        super().__init__(game, loaded_from, trial)
        self.lesson = lesson
        self._viewed: tuple[State, dict[str, Seat], SeatView] | None = None
        self.unseen: list[Event] = self._open_battle()
        self.rolled = ""  # what the last order brought about outside any battle, by dice or after
        self.counts_hits = False  # whether real dice were last given by their hits
        self.failure = ""  # of a computer, until it has been told
        self.demo_start: Mark | None = None
        self.rule_files: dict[str, str] = {}  # of a player's rules, by id, where that is known
        self._turn, self._actions = (0, ""), 0
        self._humans_roll: tuple[State, int] | None = None  # while the computer answers it

    @property
    def view(self) -> SeatView:
        game, last = self.game, self._viewed
        if not last or last[0] is not game.state or last[1] != game.seats:
            last = self._viewed = game.state, dict(game.seats), game.view()
        return last[2]

    @property
    def state(self) -> State:
        return self.view.state

    def preview(self, state: State) -> SeatView:
        """Of a position that was reached from the view's own."""
        return self.view if state is self.state else SeatView(state, self.view.seat)

    @property
    def card_holder(self) -> str:
        """The human whose side's hand may be shown now: of the side to play, if it has one."""
        state, waiting = self.game.state, self.game.decision()
        due = waiting.seat if isinstance(waiting, Choice) and waiting.secret else state.power
        return min(self.game.humans, key=lambda p: (p != due, not state.allied(p, due)), default="")

    @property
    def why_rules_are_locked(self) -> str:
        return rule_switching.timing_fault(self.game.state) or ""

    def losses_under(self, rules: RuleSet) -> list[str]:
        """What a change to these rules would take out of the game, the other side's cards too."""
        return rule_switching.losses(self.game.state, rules)

    def trying(self, text: str) -> "WarSession":
        """A copy with a rule switched, in which no play can show what is hidden in this game."""
        game = self.game.trial_copy()
        if game.state.agenda:
            raise Refusal("Finish the question that is open, then try the rule.")
        game.play(evolve(change_of_rules(game.state, text), trial=True))
        game.forget_undo()
        name = text.partition(",")[0].removeprefix("-")
        card = {**self.state.rules.cards, **game.state.rules.cards}.get(name)
        title = card.title if card else name
        game.name = f"{game.name}, trial"
        return WarSession(game, trial=f"no {title}" if text[0] == "-" else title)

    def play_all(self, orders: Sequence[Action]) -> None:
        """All of them, or none."""
        trial = self.game.fork()
        for order in orders:
            trial.play(order)
        for order in orders:
            self.play(order, keep=False)
        self.keep()

    def retract(self, index: int) -> None:
        self.game.retract(index)
        self.keep()

    def reopen_research(self) -> None:
        """If the last order only ended it, with no word in the orders to redo."""
        if [[e.phase for e in entry.events] for entry in self.game.undoable[-1:]] == [[PURCHASE]]:
            self.game.undo()
            self.game.undone.clear()

    def _is_answer(self, order: Action) -> bool:
        asked = self.view.decision if self.state.agenda else None
        return bool(asked and asked.takes(order) and not self.game.computer_due)

    def _computer_in_the_way(self, order: Action) -> str:
        power = self.game.computer_due or self.state.power
        free = not self.game.level(power) or self._is_answer(order) or self.state.winner
        return "" if free else power

    def _play(self, order: Action, passed: bool) -> Sequence[Event]:
        game, answers = self.game, self._is_answer(order)
        earlier_roll = game.last_roll
        events = self._give(partial(game.play, order, passed))
        if not answers:
            self.computers.forget()
        rolled = game.last_roll is not earlier_roll and not isinstance(order, Undo | TakeBackRoll)
        self._humans_roll = game.last_roll if rolled and self.computer_answers else None
        return events

    @property
    def computer_answers(self) -> bool:
        return bool(self.game.state.agenda and self.game.computer_due)

    def play_for_computer(self, answer: Action | Exception) -> Sequence[Event]:
        events = self._computer_gives(answer)
        # A mistyped roll must stay within the referee's reach.
        self.game.last_roll = self._humans_roll or self.game.last_roll
        if not self.computer_answers:
            self._humans_roll = None
            self.keep()
        return events

    def _computer_gives(self, answer: Action | Exception) -> list[Event]:
        """A computer that fails gives up its seat, and the position stays as it was."""
        power, turn = self.game.computer_due, (self.state.round, self.state.power)
        self._turn, self._actions = turn, self._actions * (turn == self._turn) + 1
        if self._actions > MOST_ACTIONS:
            self._actions, answer = 0, RuntimeError("its turn does not end")
        if isinstance(answer, Action):
            try:
                return self._give(partial(self.game.play_for_computer, answer))
            except Exception as error:
                answer = error
        self.failure = (
            f"The computer failed while playing {power} ({trouble(answer)}). "
            f"The game is intact, and {power} is now yours to play."
        )
        self.computers.forget()
        return list(self.game.play(SetSeat((power,), "")))

    def take_failure(self) -> str:
        told, self.failure = self.failure, ""
        return told

    @property
    def computer_plays(self) -> bool:
        """Whether the computer is to move, with no finished battle to be shown first."""
        due = bool(self.game.computer_due)
        return self.computer_answers or (due and self.unseen == self._open_battle())

    @property
    def human_defended(self) -> bool:
        """Whether a human with no standing order had units in the unseen battles."""
        watchers = set(self.game.humans) - set(self.state.loss_orders)
        rounds = (event for event in self.unseen if event.kind is EventKind.ROUND)
        return any(tally.owner in watchers for event in rounds for tally in event.units)

    def _give(self, give: Callable[[], Sequence[Event]]) -> list[Event]:
        fighting = bool(self._open_battle())
        events = list(give())
        others: list[Event] = []
        over = False
        for event in events:
            fighting |= event.kind is EventKind.BATTLE
            if fighting:
                self.unseen.append(event)
            elif event.rule and event.kind in (EventKind.ROLLED, EventKind.SIDE):
                continue  # a side game's own screen tells of these
            elif others or event.kind is EventKind.ROLLED or (over and event.kind in _AFTERMATH):
                others.append(event)
            over = event.kind is EventKind.RESULT or (over and event.kind is not EventKind.PHASE)
            fighting &= event.kind is not EventKind.RESULT
        if others:
            turned = any(event.kind is EventKind.TURN for event in events)
            told = (e.text for e in others if e.kind is not EventKind.PHASE and not turned)
            self.rolled = " ".join(told)
        return events

    def take_rolled(self) -> str:
        told, self.rolled = self.rolled, ""
        return told

    @property
    def asks_on_the_board(self) -> bool:
        """Whether the open question belongs on the battle board, and not beside the map."""
        waiting = self.view.decision if self.state.agenda else None
        return isinstance(waiting, Rolling) or bool(waiting and self._open_battle())

    def undo(self) -> str:
        """Take back the last order that a player gave, and the empty phases passed since."""
        trial = self.game.fork()
        while trial.undo().passed:
            pass
        while (entry := self.game.undo()).passed:
            pass
        self.computers.forget()
        self.seen()
        self.keep()
        return entry.order

    def last_purchase(self) -> dict[str, int]:
        """What the power whose turn it is bought in the last turn that it bought anything."""
        found: dict[str, int] = {}
        for event in self.game.latest_events():
            if event.kind is EventKind.BOUGHT and event.power == self.state.power:
                for tally in event.units:
                    found[tally.kind] = found.get(tally.kind, 0) + tally.count
            elif event.kind is EventKind.TURN and found:
                break
        return found

    @property
    def can_undo(self) -> bool:
        return any(not entry.passed for entry in reversed(self.game.undoable))

    def seen(self) -> None:
        """Forget the battles that are over."""
        self.unseen = self._open_battle()

    def _open_battle(self) -> list[Event]:
        """The events so far of the battle under way, if one is."""
        found: list[Event] = []
        for event in self.game.latest_events() if self.game.state.agenda else ():
            if event.kind in (EventKind.RESULT, EventKind.PHASE):
                break
            found.append(event)
            if event.kind is EventKind.BATTLE:
                return found[::-1]
        return []


def session_for(game: AnyGame, loaded_from: Path | None = None, lesson: bool = False) -> Session:
    if isinstance(game, War):
        return WarSession(game, loaded_from, lesson=lesson)
    return Session(game, loaded_from)
