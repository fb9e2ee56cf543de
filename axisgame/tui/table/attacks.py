"""The odds of each battle, kept up to date beside the map."""

from functools import partial

from rich.text import Text
from textual.widget import Widget

from axisgame.engine.combat import battles
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.odds.forecast import Odds
from axisgame.tui.live_odds import forecast
from axisgame.tui.looks import QUIET, lines
from axisgame.tui.odds.text import summary


class AttacksPanel(Widget):
    BORDER_TITLE = "Odds"

    def __init__(self) -> None:
        super().__init__()
        self._state: State | None = None
        self._odds: dict[str, Odds | None] = {}
        self._first = ""

    def show(self, state: State, first: str) -> None:
        """`first` is the battle to keep in view when not all fit."""
        self._first = first
        if state is not self._state:
            self._state = state
            due = battles.planned(state) if state.phase == COMBAT_MOVE else state.battles
            due = [*due, *battles.optional(state)]
            regions = [battle.region for battle in due if not (battle.mission or state.agenda)]
            if len(regions) != len(self._odds):
                self.styles.height = 2 + 3 * len(regions)
            self._odds = dict.fromkeys(regions)
            forecast(self, state, regions, partial(self._found, state))
        self.display = bool(self._odds)
        self.refresh()

    def _found(self, state: State, region: str, odds: Odds | None) -> None:
        if state is self._state:
            self._odds[region] = odds
            self.refresh()

    def render(self) -> Text:
        regions = list(self._odds)
        if 3 * len(regions) > self.size.height:
            regions.sort(key=lambda region: region != self._first)
        rows: list[Text] = []
        for region in regions:
            odds = self._odds[region]
            figures = summary(odds).split("\n") if odds else [Text("…", QUIET), Text()]
            rows += [Text(region, "bold"), *figures]
        hidden = len(regions) - self.size.height // 3
        self.border_subtitle = f"{hidden} more" if hidden > 0 and self.size.height else ""
        text = lines(rows)
        text.no_wrap = True
        return text
