"""The computer's proposal for the rest of a phase, to accept whole or dismiss."""

from functools import partial
from itertools import pairwise

from rich.text import Text

from axisgame.core.events import Event, EventKind
from axisgame.model import phrases
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.session import advice
from axisgame.session.advice import Advice
from axisgame.session.computers import trouble
from axisgame.tui.background.threads import in_background
from axisgame.tui.game.event_summary import batched
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import GOLD, QUIET, brief
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

_CUT_SHORT = "It stops before an order that would roll dice or ask a question."


def suggest_key(mode: Mode) -> Key:
    return Key("s", "Suggest", lambda: mode.screen.switch(Suggesting(mode.flow)))


class Suggesting(Mode):
    busy = wordy = True
    _advice: Advice | None = None

    def begin(self) -> None:
        self._steps: list[Event] = []
        self._battles: list[str] = []
        in_background(self.screen, partial(advice.rest_of_phase, self.state), self._found)

    def _found(self, found: Advice | Exception) -> None:
        screen = self.screen
        if screen.mode is not self:
            return
        if isinstance(found, Exception):
            screen.refit()
            screen.refuse(f"The computer could not make a suggestion ({trouble(found)}).")
            return
        self._steps = batched(self.state, found.events)
        if not self._steps:
            screen.refit()
            screen.tell(
                "The computer would now roll dice or put a question, which it leaves to you."
                if found.cut_short
                else "The computer would do nothing more in this phase."
            )
            return
        self._advice = found
        if self.state.phase == COMBAT_MOVE:
            self._battles = [battle.region for battle in self.session.preview(found.after).battles]
        self.rows.show([Row(self._label(event)) for event in self._steps])
        self.rows.active, self.rows.on_highlight = True, self._look
        self._look()

    def _label(self, event: Event) -> Text:
        if event.kind not in (EventKind.MOVED, EventKind.PLACED) or not event.units:
            return Text(event.text)
        force = phrases.spelled(self.state.rules, event.units, event.power)
        way = f"{event.route[0]} → {event.route[-1]}" if event.route else f"in {event.region}"
        return Text.assemble((force, "bold"), f"\n {brief(way)}")

    def _look(self) -> None:
        event = self._steps[self.rows.index]
        self.screen.map.reveal(event.route)
        if place := event.route[-1] if event.route else event.region:
            self.screen.go_to(place)
        self.screen.redraw()

    def title(self) -> str:
        return "Suggestion" + f": {self.rows.index + 1} of {len(self._steps)}" * bool(self._steps)

    def note(self) -> Text:
        if not self._advice:
            return Text("The computer is thinking…", QUIET)
        return Text(f"{self._advice.why} {_CUT_SHORT * self._advice.cut_short}".strip(), GOLD)

    def prompt(self) -> Text:
        return Text(self._steps[self.rows.index].text if self._steps else "")

    def preview(self) -> State:
        return self._advice.after if self._advice else self.state

    def marks(self) -> dict[str, Mark]:
        placed = {e.region: Mark.REACHABLE for e in self._steps if e.kind is EventKind.PLACED}
        return placed | dict.fromkeys(self._battles, Mark.TARGET)

    def route(self) -> tuple[str, ...]:
        return self._steps[self.rows.index].route if self._steps else ()

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return tuple(dict.fromkeys(step for e in self._steps for step in pairwise(e.route)))

    def keys(self) -> list[Key]:
        dismiss = Key("escape", "Dismiss", self.screen.refit, pinned=True)
        if not self._advice:
            return [dismiss]
        accept = partial(self.flow.play_all, self._advice.orders)
        return [
            Key("enter", "Accept all", accept, pinned=True),
            dismiss,
            Key("tab", "Next" * (len(self._steps) > 1), partial(self.rows.move, 1)),
            *self.rows.keys(),
        ]
