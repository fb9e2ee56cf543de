"""The computer's turn: thinking in a thread, and giving its orders at a pace to be followed."""

from functools import partial
from math import inf
from time import monotonic

from textual.timer import Timer

from axisgame.core.agenda import Action
from axisgame.core.events import Event, EventKind
from axisgame.model.actions import Move
from axisgame.tui.background.threads import in_background
from axisgame.tui.background.waiting import is_waiting
from axisgame.tui.game.event_summary import caption
from axisgame.tui.game.flow import Flow

PACES = {"slow": 2.0, "steady": 1.0, "brisk": 0.4, "fast": 0.12, "fastest": 0.0}  # seconds a move
_LINGER = 2.5  # how much longer than a move a battle or a purchase is shown
_TICK = 0.05
_FRAME = 0.3  # seconds between pictures, when it is not waiting for the eye


class Autopilot:
    """It holds still by itself under any window, so nothing that opens one need stop it."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._screen, self._session = flow, flow.screen, flow.screen.session
        self.pace = "steady"
        self.shown: list[Event] = []  # what the caption and the map are telling of
        self.caption = ""
        self._timer: Timer | None = None
        self._asked: tuple[int, int] | None = None  # the moment that is being thought about
        self._answer: Action | Exception | None = None
        self._last: Action | None = None
        self._unfinished: list[Event] = []  # of an order that the computers are still answering
        self._stepping = False
        self._skip_turn: tuple[int, str] | None = None
        self._skip_all = False
        self._played_at = self._drawn_at = -inf

    @property
    def skipping(self) -> bool:
        state = self._session.state
        return self._skip_all or self._skip_turn == (state.round, state.power)

    # What the keys do

    def pause(self, paused: bool = True) -> None:
        self._flow.paused, self._skip_turn = paused, None
        self._skip_all = self._stepping = False
        self._screen.refit()

    def step(self) -> None:
        self.pause()
        self._stepping = True

    def change_pace(self, by: int) -> None:
        paces = list(PACES)
        self.pace = paces[max(0, min(paces.index(self.pace) + by, len(paces) - 1))]
        self._screen.redraw()

    def skip(self, to_a_human: bool) -> None:
        state = self._session.state
        self._flow.paused, self._skip_all = False, to_a_human
        self._skip_turn = state.round, state.power
        self._screen.redraw()

    # Playing

    def start(self) -> None:
        self._timer = self._timer or self._screen.set_interval(_TICK, self._tick)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._last, self._skip_all, self._stepping = None, None, False, False
        self.shown, self.caption, self._unfinished = [], "", []

    def _moment(self) -> tuple[int, int]:
        return self._session.computers.epoch, len(self._session.game.record)

    @property
    def _is_watched(self) -> bool:
        """Whether the computer's turn is in view, with nothing else under way."""
        screen = self._screen
        busy = screen.typing.display or screen.letters or is_waiting(screen)
        return screen.mode.paced and screen.is_active and not busy

    def _tick(self) -> None:
        session = self._session
        if not session.computer_plays:
            self._stop()
        elif not self._is_watched:
            return
        elif self._asked != (moment := self._moment()):
            self._asked, self._answer = moment, None
            think = session.computers.question(session.game)
            in_background(self._screen, think, partial(self._thought, moment))
        elif self._answer is not None and self._is_time():
            self._play(self._answer)

    def _thought(self, moment: tuple[int, int], answer: Action | Exception) -> None:
        if moment == self._asked:
            self._answer = answer
            self._tick()

    def _continues(self) -> bool:
        """Whether the next order is more of the move that is shown."""
        last, new = self._last, self._answer
        return isinstance(last, Move) and isinstance(new, Move) and last.route == new.route

    def _is_time(self) -> bool:
        if self._unfinished and self._session.computer_answers:
            return True
        if self._flow.paused:
            return self._stepping
        weighty = any(e.kind in (EventKind.RESULT, EventKind.BOUGHT) for e in self.shown)
        wait = PACES[self.pace] * (_LINGER if weighty else 1)
        return self.skipping or self._continues() or monotonic() >= self._played_at + wait

    def _play(self, answer: Action | Exception) -> None:
        session, screen, skipping = self._session, self._screen, self.skipping
        earlier = self._unfinished or (self.shown if self._continues() else [])
        events = [*earlier, *session.play_for_computer(answer)]
        self._last = answer if isinstance(answer, Action) else None
        self._unfinished = events if session.computer_answers and not session.failure else []
        if self._unfinished:
            self._tick()
            return
        # The end of an empty phase takes no time, and no step.
        if told := caption(session.state, events):
            self.shown, self.caption = events, told
            self._played_at, self._stepping = monotonic(), False
        if not session.asks_on_the_board and (skipping or not session.human_defended):
            self._flow.pass_battles()
        if session.failure or not session.computer_plays:
            self._follow()
            self._stop()
            self._flow.carry_on()
            return
        session.take_rolled()
        hurried = (self.skipping or not PACES[self.pace]) and not self._flow.paused
        if not hurried or monotonic() > self._drawn_at + _FRAME:
            screen.refit()
            self._follow()
            self._drawn_at = monotonic()
        self._tick()

    def _follow(self) -> None:
        regions = self._session.state.board.regions
        for event in self.shown:
            if (place := event.route[-1] if event.route else event.region) in regions:
                self._screen.map.reveal((place, *event.route))
                self._screen.go_to(place)
                return
        if self.shown and self._session.computer_plays:
            # A purchase, say, is of no region, and the last power's front would only mislead.
            state = self._session.state
            self._screen.go_to(state.board.powers[state.power].capital)
