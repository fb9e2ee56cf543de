"""The game screen while the computer plays."""

from functools import partial

from rich.text import Text

from axisgame.core.events import Event, EventKind
from axisgame.tui.game.autopilot import Autopilot
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import GOLD, QUIET, lines
from axisgame.tui.text import reports
from axisgame.tui.widgets.keys import Key

_HEADLINES = (EventKind.BOUGHT, EventKind.ADVANCE, EventKind.CARD, EventKind.RESULT)


class Watching(Mode):
    wordy = paced = True

    def __init__(self, flow: Flow, pilot: Autopilot) -> None:
        super().__init__(flow)
        self._pilot = pilot

    def begin(self) -> None:
        self._battles = [battle.region for battle in self.view.battles]
        self._pilot.start()

    def title(self) -> str:
        game = self.session.game
        power = game.computer_due or self.state.power
        return f"{power}: {game.level(power).title()}"

    def _headlines(self) -> list[Event]:
        """Of this turn, the newest first."""
        found = []
        for event in self.session.game.latest_events():
            if event.kind is EventKind.TURN:
                break
            found += [event] * (event.kind in _HEADLINES)
        return found

    def note(self) -> Text:
        pilot = self._pilot
        status = "Paused" if self.flow.paused else "Skipping" if pilot.skipping else "Playing"
        head = Text.assemble((status, f"bold {GOLD}"), (f" · pace: {pilot.pace}", QUIET))
        return lines(
            [head, *(reports.log_line(self.state.board, e) for e in self._headlines()[:4])]
        )

    def prompt(self) -> Text:
        if self._pilot.caption:
            return Text(self._pilot.caption, "bold")
        return Text("The computer is paused." if self.flow.paused else "The computer is thinking…")

    def marks(self) -> dict[str, Mark]:
        lit = {EventKind.PLACED: Mark.REACHABLE, EventKind.BATTLE: Mark.TARGET}
        now = {event.region: lit[event.kind] for event in self._pilot.shown if event.kind in lit}
        return dict.fromkeys(self._battles, Mark.BATTLE) | now

    def route(self) -> tuple[str, ...]:
        return next((event.route for event in self._pilot.shown if event.route[1:]), ())

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return self.view.attack_arrows(self._battles)

    def keys(self) -> list[Key]:
        pilot, game = self._pilot, self.session.game
        goal = "Skip to my move" if game.humans else "Skip to the end"
        toggle = partial(pilot.pause, not self.flow.paused)
        return [
            Key("space", "Go on" if self.flow.paused else "Pause", toggle, pinned=True),
            Key("full_stop", "Step", pilot.step, pinned=True),
            Key("plus,equals_sign", "Faster", partial(pilot.change_pace, 1), pinned=True),
            Key("minus", "Slower", partial(pilot.change_pace, -1), pinned=True),
            Key("n", "Skip turn", partial(pilot.skip, False), pinned=True),
            Key("N", goal, partial(pilot.skip, True), pinned=True),
            Key("C", "Seats", self.flow.choose_seats, pinned=True),
        ]
