"""The map as a house rule sees it: supply lines, and the like."""

from collections.abc import Sequence

from rich.text import Text

from axisgame.model.displays import Spot, Survey
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import BAD, GOLD, QUIET, brief
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

_MARKS = {True: Mark.REACHABLE, None: Mark.COSTLY, False: Mark.TARGET}
_STYLES = {True: QUIET, None: GOLD, False: BAD}


class Surveying(Mode):
    """Shows the first of the surveys."""

    busy = wordy = True

    def __init__(self, flow: Flow, surveys: Sequence[Survey]) -> None:
        super().__init__(flow)
        self._surveys, self._spots = surveys, surveys[0].spots

    def begin(self) -> None:
        labels = (
            Text.assemble(brief(spot.region), (f" {spot.brief}", _STYLES[spot.good]))
            for spot in self._spots
        )
        self.rows.show([Row(label) for label in labels])
        self.rows.active = True
        self.rows.on_highlight = self.arrive

    def arrive(self) -> None:
        if self._spots:
            spot = self._spots[self.rows.index]
            self.screen.go_to(spot.region)
            self.screen.map.reveal((spot.region, *spot.route[::-1]))

    @property
    def _here(self) -> Spot | None:
        return next((spot for spot in self._spots if spot.region == self.screen.map.cursor), None)

    def cursor_moved(self) -> None:
        self.follow_cursor([spot.region for spot in self._spots])

    def _next(self) -> None:
        self.screen.switch(
            Surveying(self.flow, (*self._surveys[1:], self._surveys[0])), arrive=True
        )

    def title(self) -> str:
        return self._surveys[0].title

    def note(self) -> Text:
        return Text(self._surveys[0].summary, QUIET)

    def prompt(self) -> Text:
        if not (spot := self._here):
            return Text("Choose a lit region, in the list or on the map.")
        return Text.assemble((spot.text, "bold"), (brief(f"  {' > '.join(spot.route)}"), QUIET))

    def marks(self) -> dict[str, Mark]:
        return {spot.region: _MARKS[spot.good] for spot in self._spots}

    def route(self) -> tuple[str, ...]:
        return spot.route if (spot := self._here) and len(spot.route) > 1 else ()

    def keys(self) -> list[Key]:
        other = [Key("v", s.title, self._next, pinned=True) for s in self._surveys[1:2]]
        return [*other, Key("escape,enter,v", "Back", self.flow.resume, True), *self.rows.keys()]
