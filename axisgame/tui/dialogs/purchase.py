"""The table for research and purchase."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.core.events import Happening
from axisgame.core.refusal import Refusal
from axisgame.engine import placement, purchase, research
from axisgame.engine.stats import changes, stat_of
from axisgame.model import words
from axisgame.model.actions import Buy, EndPhase, Pick, Research
from axisgame.model.ruleset import Chart
from axisgame.model.state import RESEARCH
from axisgame.model.units import Stat
from axisgame.tui.dialogs.base import Exit, GameDialog
from axisgame.tui.looks import BAD, GOLD, GOOD, QUIET, Wrapped, dice, lines
from axisgame.tui.sitting import Sitting
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

_COLUMNS = {Stat.COST: "Cost", Stat.MOVE: "Move", Stat.ATTACK: "Attack", Stat.DEFENCE: "Defend"}
_NAME = 20


class Shop(GameDialog):
    """`basket` is the caller's, so that it outlasts a look at the map."""

    DEFAULT_CSS = """
    Shop > #frame { width: 80; }
    Shop Rows { max-height: 50vh; }
    Shop #about { height: 2; margin-top: 1; }
    Shop #till { height: auto; min-height: 4; }
    Shop KeyBar { margin-top: 0; }
    """

    def __init__(self, sitting: Sitting, basket: dict[str, int]) -> None:
        super().__init__(f"{sitting.game.player(sitting.state.power)}: research and purchase")
        self._sitting, self._basket = sitting, basket
        self._rows = Rows(wrap=False)
        self._about, self._till = Static(id="about"), Static(id="till")
        self._charts: list[Chart] = []
        self._kinds: list[str] = []
        self._notice = Text()

    def body(self) -> ComposeResult:
        heads = "".join(f"{title:>8}" for title in _COLUMNS.values())
        yield Static(Text(f"{'':13}{'':{_NAME}}{heads}{'Total':>8}", QUIET))
        yield self._rows
        yield self._about
        yield self._till

    def on_mount(self) -> None:
        self._rows.on_change = self._changed
        self._rows.on_highlight = self._explain
        self._stock()

    def _stock(self) -> None:
        state = self._sitting.state
        self._charts = research.open_charts(state) if state.phase == RESEARCH else []
        self._kinds = list(state.rules.kinds)
        counts = [self._basket.get(kind, 0) for kind in self._kinds] + [0] * len(self._charts)
        self._rows.show([Row(Text())] * len(counts), counts)
        self._redraw()

    def _picks(self) -> tuple[Pick, ...]:
        return tuple(Pick(count, kind) for kind, count in self._basket.items() if count)

    def _research(self) -> list[tuple[Chart, int]]:
        return list(zip(self._charts, self._rows.counts[len(self._kinds) :], strict=True))

    def _left(self) -> int:
        state = self._sitting.state
        dice_cost = sum(chart.cost * count for chart, count in self._research())
        return state.cash[state.power] - purchase.price(state, self._picks()) - dice_cost

    def _changed(self) -> None:
        self._basket.clear()
        self._basket.update(zip(self._kinds, self._rows.counts, strict=False))
        self._redraw()

    def _redraw(self) -> None:
        rows = [self._unit_row(kind) for kind in self._kinds]
        for chart, count in self._research():
            label = f"{'research dice':{_NAME}}{chart.cost:>8}{'':24}{count * chart.cost or '':>8}"
            most = count + max(0, self._left()) // chart.cost
            rows.append(Row(Text(label, "" if most else QUIET), most, of=False))
        self._rows.show(rows, self._rows.counts, self._rows.index)
        self._explain()
        self._till.update(Wrapped(lines(self._reckoning())))
        self.show_keys()

    def _unit_row(self, kind: str) -> Row:
        state, count = self._sitting.state, self._basket.get(kind, 0)
        cost = stat_of(state, state.power, kind, Stat.COST)
        most = count + max(0, self._left()) // max(1, cost)
        label = Text(f"{kind:{_NAME}.{_NAME}}", "" if most else QUIET)
        for stat in _COLUMNS:
            changed = changes(state, state.power, kind, stat)
            value = stat_of(state, state.power, kind, stat) or "–"
            label.append(f"{value:>8}", f"bold {GOOD}" if changed else "")
        return Row(label.append(f"{count * cost or '':>8}", GOLD), most, of=False)

    def _explain(self) -> None:
        state, index = self._sitting.state, self._rows.index
        if index < len(self._kinds):
            kind = self._kinds[index]
            causes = {c.cause: 0 for stat in Stat for c in changes(state, state.power, kind, stat)}
            about = Text(state.rules.kinds[kind].text, QUIET)
            self._about.update(about.append(f" With {words.listed(causes)}." * bool(causes), GOOD))
        else:
            chart = self._charts[index - len(self._kinds)]
            prizes = (state.rules.advances[a].title for a in research.still_to_win(state, chart))
            text = f"Each {chart.success} wins one of: {', '.join(prizes)}."
            self._about.update(Text(text, QUIET))

    def _reckoning(self) -> list[Text]:
        state = self._sitting.state
        cash, left = state.cash[state.power], self._left()
        found = [
            Text.assemble(f"Cash {cash}  −  {cash - left}  =  ", (f"{left} left", f"bold {GOLD}"))
        ]
        if bought := placement.waiting(state):
            have = ", ".join(words.counted(state.rules, n, kind) for kind, n in bought.items())
            found[0].append(f"   Already bought: {have}", QUIET)
        limits = (
            f"{name} (any number)" if limit == placement.NO_LIMIT else f"{name} ({limit})"
            for name, limit in placement.limits(state).items()
        )
        found.append(Text(f"Can place in {words.listed(limits) or 'no complex'}.", QUIET))
        if warning := placement.overflow_warning(state, self._picks()):
            found.append(Text(warning, BAD))
        return [*found, self._notice] if self._notice else found

    def _confirm(self) -> None:
        try:
            if any(count for _, count in self._research()):
                self._roll()
                return
            if self._sitting.state.phase == RESEARCH:
                self._sitting.play(EndPhase())
            if picks := self._picks():
                self._sitting.play(Buy(picks))
                self._basket.clear()
        except Refusal as refusal:
            self._notice = Text(refusal.reason, BAD)
            self._stock()
        else:
            self.close(Exit.DONE)

    def _roll(self) -> None:
        self._notice = Text("Research: ")
        for chart, count in self._research():
            for event in self._sitting.play(Research(count, chart.name)) if count else ():
                if event.kind is Happening.ROLLED and event.throws[0].need:
                    self._notice.append_text(dice(event.throws[0]))
                elif event.kind in (Happening.ADVANCE, Happening.NOTE):
                    won = event.kind is Happening.ADVANCE
                    self._notice.append(f" {event.text}", f"bold {GOOD}" if won else "")
        self._stock()

    def keys(self) -> list[Key]:
        rolling = any(count for _, count in self._research())
        label = "Roll for research" if rolling else "Buy" if self._picks() else "Done"
        return [
            Key("enter", label, self._confirm, pinned=True),
            *self._rows.keys(),
            Key("←→", "Count", lambda: self._rows.step(1)),
            *self.ways_out(),
        ]
