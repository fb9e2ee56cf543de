"""The panel over the map's right side: a mode's note and list, and the odds of each battle."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Region

from axisgame.engine.view import SeatView
from axisgame.model.state import State
from axisgame.odds.forecast import Odds
from axisgame.tui.background.live_odds import forecast
from axisgame.tui.style.theme import GOLD, GOOD, QUIET, brief
from axisgame.tui.text.odds import summary
from axisgame.tui.widgets.rows import Rows

WIDTH = 34
_INSIDE = WIDTH - 2
_BORDER = "#4f7cac"


class SidePanel(Rows):
    """It is only as tall as what it has to say."""

    DEFAULT_CSS = f"SidePanel {{ width: {WIDTH}; height: 1; background: $surface; }}"

    def __init__(self) -> None:
        super().__init__()
        self._title, self._note = "", list[Text]()
        self._list_rows = self._odds_rows = 0
        self._state: State | None = None
        self._odds: dict[str, Odds | None] = {}
        self._cursor = ""

    def resized(self) -> None:
        """Its height is set by `fill`."""
        self.refresh()

    def fill(self, title: str, note: Text, view: SeatView, cursor: str, room: Region) -> Region:
        """Show a note above the list, and the odds of a position. Returns what it covers."""
        self._title, self._cursor = title, cursor
        self._note = list(note.wrap(self.app.console, _INSIDE)) if note else []
        self._find_odds(view)
        listed = len(self._lines(_INSIDE))
        share = max(room.height // 3, room.height * 4 // 5 - listed - len(self._note) - 2)
        self._odds_rows = 3 * min(len(self._odds), max(1, share // 3))
        spare = room.height - 2 - (self._odds_rows + 2) * bool(self._odds)
        del self._note[max(0, spare - min(listed, 3)) :]
        self._list_rows = min(listed, max(1, spare - len(self._note)))
        height = sum(2 + n for n in (len(self._note) + self._list_rows, self._odds_rows) if n)
        self.display, self.styles.height = bool(height and room), max(1, height)
        self.refresh()
        return Region(room.right - WIDTH, room.y, WIDTH, height).intersection(room)

    def _find_odds(self, view: SeatView) -> None:
        if (state := view.state) is not self._state:
            self._state = state
            due = [*view.battles, *view.optional_battles]
            regions = [battle.region for battle in due if not (battle.mission or state.agenda)]
            self._odds = dict.fromkeys(regions)
            self.call_after_refresh(forecast, self, state, regions, partial(self._found, state))

    def _found(self, state: State, region: str, odds: Odds | None) -> None:
        if state is self._state:
            self._odds[region] = odds
            self.refresh()

    @property
    def list_box(self) -> Region:
        return Region(1, 1 + len(self._note), _INSIDE, self._list_rows)

    def lines(self) -> list[Text]:
        task = [*self._note, *super().lines()]
        regions, shown = list(self._odds), self._odds_rows // 3
        if self._state and len(regions) > shown:
            # The battle under the cursor stays in view, with the sea battle of its landing.
            near = self._state.board.distances(self._cursor)
            regions.sort(key=lambda region: near.get(region, len(near)))
        odds: list[Text] = []
        for region in regions[:shown]:
            found = self._odds[region]
            odds += [_heading(region, found), *(summary(found).split() if found else _WAITING)]
        more = f", {len(regions) - shown} more" * (len(regions) > shown)
        return [*_boxed(self._title, task), *_boxed(f"Odds{more}", odds)]


_WAITING = Text("…", QUIET), Text()


def _heading(region: str, odds: Odds | None) -> Text:
    if not (odds and odds.rules):
        return Text(region, "bold")
    return Text.assemble((brief(region), "bold"), (f" · {', '.join(odds.rules)}", GOOD))


def _boxed(title: str, lines: Sequence[Text]) -> list[Text]:
    def row(left: str, inside: Text, fill: str, right: str) -> Text:
        if inside.cell_len > _INSIDE:
            inside = inside.copy()
            inside.truncate(_INSIDE, overflow="ellipsis")
        rest = fill * (_INSIDE - inside.cell_len) + right
        return Text.assemble((left, _BORDER), inside, (rest, _BORDER))

    top = row("╭", Text.assemble(("─", _BORDER), (f" {title} ", f"bold {GOLD}")), "─", "╮")
    body = [row("│", line, " ", "│") for line in lines]
    return [top, *body, row("╰", Text(), "─", "╯")] if lines else []
