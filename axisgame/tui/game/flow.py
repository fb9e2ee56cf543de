"""The flow of play on screen: giving orders, and going on from one decision to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from axisgame.core.agenda import Action
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine.rule_orders import rule_orders
from axisgame.model.actions import Buy, EndPhase, Move, RuleAction, SetDice
from axisgame.model.decisions import Choice, Offering
from axisgame.model.state import COMBAT, COMBAT_MOVE, NONCOMBAT_MOVE, PURCHASE, RESEARCH
from axisgame.notation import orders
from axisgame.notation.completion import complete
from axisgame.notation.meta_orders import TakeBackRoll
from axisgame.notation.orders import Advance, EndTurn, Redo, Undo
from axisgame.notation.seats import SetSeat
from axisgame.tui.background.waiting import after_answers, wait_for
from axisgame.tui.dialogs import battle_page
from axisgame.tui.dialogs.base import Confirm, Exit, GameDialog, Reader
from axisgame.tui.dialogs.battle import BattleBoard
from axisgame.tui.dialogs.cards import Cards
from axisgame.tui.dialogs.handover import HandOver
from axisgame.tui.dialogs.in_force import InForce
from axisgame.tui.dialogs.seats import Seats
from axisgame.tui.dialogs.victory import Victory
from axisgame.tui.game.layout import GameLayout
from axisgame.tui.side_games.screens import screen_for
from axisgame.tui.widgets.keys import Key

_REPORTED = (
    EventKind.SEATS,
    EventKind.CAPTURED,
    EventKind.PAID,
    EventKind.WARNING,
    EventKind.NOTE,
    EventKind.LOST,
)


class Flow:
    def __init__(self, screen: GameLayout) -> None:
        self.screen, self._session = screen, screen.session
        self.basket: dict[str, int] = {}  # a purchase that is still being thought over
        self._greeted: tuple[int, str] | None = None  # the turn whose player has the keyboard
        self._faced: tuple[int, str, str] | None = None  # the phase whose view has been set
        self._shown_aside: tuple[int, str] | None = None
        self._page = self._last_page()
        self.refereeing = self.paused = False  # the second is of the computer
        # What a dialog can be left for. The screen adds those that are not the flow's own.
        self.asides: dict[Exit, Callable[[], object]] = {
            Exit.TYPE: self.type_order,
            Exit.REFEREE: self.toggle_referee,
            Exit.UNDO: self.undo,
            Exit.CARDS: self.show_cards,
            Exit.SEATS: self.choose_seats,
            Exit.THEATRE: screen.next_theatre,
            Exit.WORLD: screen.toggle_world,
            Exit.THEME: screen.host.switch_theme,
        }
        # A game that resumes at a question shows it first, and then its player is already seated.
        state = self._session.state
        offered = state.phase != state.phases[0] and isinstance(
            self._session.view.decision, Offering
        )
        if self._session.trial or self._session.unseen or offered:
            self._greet()

    def begin(self) -> None:
        rules = self._session.state.rules
        if rules.house_rules and not self._session.trial:
            self.screen.app.push_screen(InForce(rules), lambda _: self.carry_on())
        else:
            self.carry_on()

    def resume(self) -> None:
        """Go back to the question or the purchase that was put aside for a view of the map."""
        self.screen.refit()
        state = self._session.state
        if state.agenda or state.phase in (RESEARCH, PURCHASE):
            self.screen.mode.arrive()

    def toggle_referee(self) -> None:
        self.refereeing = not self.refereeing
        self.screen.refit()

    def type_order(self, text: str = "") -> None:
        """The history is the game's own orders, however they were given."""
        given = [e.order for e in self._session.game.record if not (e.passed or e.computer)][-50:]
        history = [order for order in given if order and order != "end phase"]
        finish = partial(complete, self._session.state)
        self.screen.typing.open(
            "Order", "move 2 infantry: A > B", self.typed, text, finish, history
        )

    def attempt(self, rule_order: Callable[[], object]) -> bool:
        try:
            rule_order()
        except Refusal as refusal:
            self.screen.refuse(refusal.reason)
            return False
        return True

    def play(self, order: Action) -> bool:
        """Give an order and go on to whatever comes next; or show why it is refused."""
        since = len(self._session.game.record)
        if done := self.attempt(partial(self._give, order)):
            self._after_answers(partial(self._report, since, not isinstance(order, Move)))
        return done

    def _after_answers(self, then: Callable[[], object]) -> None:
        after_answers(self.screen, self._session, then)

    def _give(self, order: Action) -> Sequence[Event]:
        if not self.ends_research(order):
            return self._session.play(order)
        self._session.play_all([EndPhase(), order])
        return self._session.game.record[-1].events

    def ends_research(self, order: Action) -> bool:
        """On screen research and purchase are one table, so an order of purchase ends research."""
        state = self._session.state
        if state.phase != RESEARCH or state.agenda or self._session.game.computer_due:
            return False
        if isinstance(order, RuleAction) and (known := rule_orders(state).get(order.verb)):
            later = PURCHASE in known.phases and RESEARCH not in known.phases
        else:
            later = isinstance(order, Buy)
        return later and not self._session.view.phase.warnings

    def _report(self, since: int, arrive: bool) -> None:
        """Tell what the last orders did beyond moving units, which the map shows, and go on."""
        entries = self._session.game.record[since:]
        events = [event for entry in entries for event in entry.events]
        if not any(event.kind in (EventKind.BATTLE, EventKind.TURN) for event in events):
            self.screen.tell(" ".join(event.text for event in events if event.kind in _REPORTED))
        self.carry_on(arrive)

    def play_all(self, orders: Sequence[Action]) -> None:
        since = len(self._session.game.record)
        if self._give_all(orders):
            self._after_answers(partial(self._report, since, False))

    def _give_all(self, orders: Sequence[Action]) -> bool:
        return self.attempt(partial(self._session.play_all, orders))

    def aside(self, *orders: Action) -> None:
        """Give orders that are no part of the turn, and stay where play is."""
        if self._give_all(orders):
            # Putting real dice away rolls any that were asked for.
            if SetDice(real=False) in orders and self._session.unseen:
                self.carry_on()
                return
            self.screen.refit()
            if orders:
                self.screen.tell(next(self._session.game.latest_events()).text)

    def choose_seats(self) -> None:
        def chosen(changes: list[SetSeat] | None) -> None:
            self._give_all(changes or ())
            self.carry_on()

        self.screen.app.push_screen(Seats(self._session), chosen)

    def take_back_roll(self) -> None:
        if self.attempt(partial(self._session.play, TakeBackRoll())):
            self._went_back("The roll is taken back. The log keeps its dice.")

    def undo_phase(self) -> None:
        if self.attempt(partial(self._session.play, Undo(phase=True))):
            title = self._session.view.phase_title.lower()
            self._went_back(f"Back at the start of the {title} phase.")

    def _went_back(self, note: str) -> None:
        self.pass_battles()
        self._greet()
        self.paused |= bool(self._session.game.computer_due)
        self.screen.refit()
        self.screen.tell(note)

    def typed(self, text: str) -> None:
        """A refused order stays on the line, to be mended."""

        def give() -> None:
            order = orders.read_order(self._session.state, next(orders.lines(text), ""))
            if isinstance(order, Undo):
                (self.undo_phase if order.phase else self.undo)()
            elif isinstance(order, TakeBackRoll):
                self.take_back_roll()
            elif isinstance(order, Advance | EndTurn):
                self.run_on(order)
            elif isinstance(order, EndPhase):
                self.end_phase_key().press()
            else:
                events = self._give(order)
                self.carry_on()
                if places := [event.region for event in events if event.region]:
                    self.screen.go_to(places[0])

        if not self.attempt(give):
            self.type_order(text)

    def undo(self) -> None:
        power = self._session.state.power
        if self.attempt(lambda: self.screen.tell(f"Taken back: {self._session.undo()}")):
            self._greet()
            self.screen.refit()
            if (state := self._session.state).power != power:
                self.screen.face_the_front()
                self.screen.tell(f"It is {state.power}'s turn again.")

    def redo(self) -> None:
        if self.attempt(partial(self._session.play, Redo())):
            self.carry_on(arrive=False)

    def retract(self, index: int) -> None:
        if self.attempt(partial(self._session.retract, index)):
            self.screen.refit()

    def carry_on(self, arrive: bool = True) -> None:
        """Show what the game is waiting for, passing over phases with nothing to do."""
        session, screen = self._session, self.screen
        while not self._dialog_due() and self._phase_is_empty():
            session.play(EndPhase(), passed=True)
        if session.computer_answers:
            self._after_answers(partial(self.carry_on, arrive))
            return
        screen.refit()
        state = session.state
        waiting = session.view.decision
        # A bid comes before anybody's turn; any other question waits for its player to sit down.
        newcomer = self._greeted != (state.round, state.power) and not isinstance(waiting, Offering)
        newcomer &= not session.game.level(state.power)
        if failure := session.take_failure():
            notice = Reader("The computer has stopped", Text(failure))
            screen.app.push_screen(notice, lambda _: self.carry_on())
        elif session.computer_plays:
            self.basket.clear()
        elif (
            state.agenda
            and not (session.unseen or newcomer)
            and (name := session.view.side_game_due)
        ):
            self.open_side_game(name)
        elif session.unseen or (session.asks_on_the_board and not newcomer):
            board = BattleBoard(session, self._page, self._show_battle)
            self.open(board, partial(self._battle_closed, board))
        elif state.winner:
            self.open(Victory(session), self._victory_closed)
        elif newcomer:
            self.basket.clear()
            screen.face_the_front()
            self.open(HandOver(session), self._handed_over)
        elif self._shown_aside != self._greeted and (name := session.view.side_game_due):
            # One that only lies open is shown once in a turn, and then when it is asked for.
            self.open_side_game(name)
        elif isinstance(waiting, Choice) and waiting.secret:
            self.show_cards()
        else:
            if self._faced != (moment := (state.round, state.power, state.phase)):
                self._faced = moment
                if state.phase in (COMBAT_MOVE, NONCOMBAT_MOVE):
                    screen.face_the_front()
            if arrive or state.agenda:
                screen.mode.arrive()
            if rolled := session.take_rolled():
                screen.tell(rolled)

    def open_side_game(self, name: str = "") -> None:
        session, screen = self._session, self.screen
        name = name or session.view.side_game
        if not session.state.agenda:
            self._shown_aside = self._greeted
        was_due = session.view.side_game_due

        def closed(_: None) -> None:
            still_due = session.view.side_game_due and not session.game.computer_due
            if still_due or not was_due:
                screen.refit()
            else:
                self.carry_on()
            if still_due:
                screen.tell("B goes back to the board that you have left.")

        screen.app.push_screen(screen_for(session, name), closed)

    def show_cards(self) -> None:
        if power := self._session.card_holder:
            self.screen.ask(Cards(self._session, power), self.play_and_tell)
        else:
            self.screen.refuse("The computer does not show its cards.")

    def play_and_tell(self, order: Action) -> None:
        """Give an order whose effect may not show on the map."""
        session = self._session

        def give() -> None:
            told = next((event.text for event in self._give(order) if not event.throws), "")
            # It is told with any dice, by whichever screen comes next.
            if told not in session.rolled and not session.unseen:
                session.rolled = f"{told} {session.rolled}".strip()

        if self.attempt(give):
            self.carry_on()

    def _dialog_due(self) -> bool:
        state = self._session.state
        waiting = self._session.unseen or state.agenda or state.winner
        waiting = waiting or self._session.game.computer_due
        return bool(waiting) or self._greeted != (state.round, state.power)

    def _phase_is_empty(self) -> bool:
        state = self._session.state
        if not self._session.view.phase_is_empty:
            return False
        # A player who has used a phase up may still want to look it over, or undo.
        untouched = next(self._session.game.latest_events()).kind is EventKind.PHASE
        return untouched or state.phase in (RESEARCH, COMBAT)

    def open(self, dialog: GameDialog, closed: Callable[[Exit], None]) -> None:
        screen = self.screen

        def left(how: Exit | None) -> None:
            assert how is not None
            screen.make_way(None)
            closed(how)
            if how in self.asides:
                self.asides[how]()

        dialog.open_over = lambda how: self.asides[how]()
        dialog.laid_out = screen.make_way
        screen.app.push_screen(dialog, left)

    def _show_battle(self, region: str) -> None:
        self.screen.refit()
        if region in self._session.state.board.regions:
            self.screen.go_to(region)
            self.screen.map.reveal([region])

    def _last_page(self) -> int:
        return max(0, len(battle_page.pages(self._session.unseen)) - 1)

    def _battle_closed(self, board: BattleBoard, how: Exit) -> None:
        self._page = board.page
        if self._session.asks_on_the_board:
            self._greet()
        if how in (Exit.DONE, Exit.TYPE):
            self.pass_battles()
        self._go_on(how)

    def pass_battles(self) -> None:
        self._session.seen()
        self._page = self._last_page()

    def _handed_over(self, how: Exit) -> None:
        if how is not Exit.SEATS:
            self._greet()
        self._go_on(how)

    def _go_on(self, how: Exit) -> None:
        if how is Exit.DONE:
            self.carry_on()
        else:
            self.screen.refit()

    def _greet(self) -> None:
        self._greeted = self._session.state.round, self._session.state.power

    def _victory_closed(self, how: Exit) -> None:
        if how is Exit.DONE:
            self.screen.dismiss()

    def end_phase_key(self) -> Key:
        state = self._session.state
        label = "End turn" if state.phase == state.phases[-1] else "Next phase"
        return Key("n", label, lambda: self._end_phase(lambda: self.play(EndPhase())), pinned=True)

    def _end_phase(self, end: Callable[[], object]) -> None:
        """Ask first, if ending the phase would waste something."""
        view = self._session.view

        def answered(yes: bool | None) -> None:
            if yes:
                end()
                return
            # Research and purchase are one table, so going back to it reopens both.
            self._session.reopen_research()
            self.carry_on()

        if view.phase.warnings and not (view.phase.fault or view.state.winner):
            ask = Confirm(
                f"End the {view.phase_title.lower()} phase?", view.phase.warnings, "End it anyway"
            )
            self.screen.app.push_screen(ask, answered)
        else:
            end()

    def run_on(self, goal: Advance | EndTurn) -> None:
        """End phases one by one until the goal, with each one's warnings."""
        state = self._session.state
        later = state.phases[state.phases.index(state.phase) + 1 :]

        def stepped(outcome: object) -> None:
            if isinstance(outcome, Refusal):
                self.screen.refuse(outcome.reason)
                self.screen.refit()
            elif isinstance(outcome, Exception):
                raise outcome
            else:
                self._after_answers(partial(self.run_on, goal))

        def step() -> None:
            # The defaults on the way may have the computer play a side game.
            wait_for(self.screen, partial(self._session.play, Advance(later[0])), stepped)

        if goal == Advance(state.phase):
            self.carry_on()
        elif isinstance(goal, Advance) and goal.phase not in later:
            past = f"This turn is past its {goal.phase} phase. To end it, type: end turn"
            self.screen.refuse(past)
        else:
            # The last phase is ended by itself, so that a question before income is still put.
            last = goal if state.agenda else EndPhase()
            self._end_phase(step if later else partial(self.play, last))
