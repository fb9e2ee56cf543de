"""The parts of the game screen that only show: the phase bar, a region, the latest events."""

from itertools import islice

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from axisgame.core.events import Happening
from axisgame.engine import control, victory
from axisgame.engine.turn import PHASES
from axisgame.model import words
from axisgame.model.state import State
from axisgame.tui import reports, scenery
from axisgame.tui.looks import BAD, GOLD, QUIET, Wrapped, brief, chip, glued, lines, tint
from axisgame.tui.sitting import Sitting

_SEA = "#8fb8de"
_ROOM_FOR_TWO = 100  # columns, for both sides' income targets


class PhaseBar(Widget):
    DEFAULT_CSS = "PhaseBar { height: 1; background: $panel; }"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting

    def render(self) -> Text:
        game, state, width = self._sitting.game, self._sitting.state, self.size.width
        money = f"{words.ipcs(state.cash[state.power])}"
        racing = [name for name, side in state.board.sides.items() if side.income_to_win]
        if width < _ROOM_FOR_TWO and len(racing) > 1:
            racing = [state.side(state.power)]
        race = " ".join(
            f"{name} {victory.side_income(state, name)}/{state.board.sides[name].income_to_win} "
            for name in racing
        )
        bonus = sum(control.bonuses(state, state.power).values())
        # The fullest bar that fits.
        for who, detail in (
            (game.player(state.power), 2),
            (game.player(state.power), 1),
            (state.power, 1),
            (game.player(state.power), 0),
            (state.power, 0),
        ):
            left = Text.assemble(
                chip(state.board, state.power, who),
                *(
                    chip(state.board, ally, f"+ {ally}")
                    for ally in state.acting
                    if ally != state.power
                ),
                f" Round {state.round} · ",
                (money, f"bold {GOLD}"),
                f" · income {control.income(state, state.power)}{f'{bonus:+}' if bonus else ''} ",
            )
            middle = self._phases(state, detail)
            if (gap := width - left.cell_len - middle.cell_len - len(race)) >= 1:
                break
        gap = max(0, gap)
        return Text.assemble(
            left, " " * (gap // 2), middle, " " * (gap - gap // 2), race, no_wrap=True
        )

    def _phases(self, state: State, detail: int) -> Text:
        if state.winner:
            return Text(f" Won by the {state.winner} ", f"bold reverse {GOLD}")
        steps = []
        for name in state.phases:
            title = PHASES[name].title
            if name == state.phase:
                steps.append(Text(f" {title} ", f"bold reverse {GOLD}"))
            else:
                brief = title if detail == 2 or len(title) < 12 else title.split()[0]
                steps.append(Text(brief if detail else "·", QUIET))
        return Text(" › " if detail == 2 else "›" * detail or " ", QUIET).join(steps)


def describe(state: State, name: str) -> Wrapped:
    """A region's owner, stacks, cargo and neighbours."""
    board, region, owner = state.board, state.board.regions[name], state.owners.get(name, "")
    worth = control.worth(state, (name,))
    if region.sea:
        head = Text("Sea zone", _SEA)
    elif owner:
        head = Text.assemble((owner, f"bold {tint(board, owner)}"), f" · {words.ipcs(worth)}")
        head.append(f" of {region.value}" * (worth < region.value), BAD)
    else:
        fee = state.rules.neutral_fee
        head = Text("Neutral" + f" · {words.ipcs(fee)} to enter" * bool(fee), QUIET)
        head.append(f" · worth {worth}" * bool(worth))
    if name in board.capitals:
        head.append(
            f" · ★ capital{f' of {board.capitals[name]}' * (board.capitals[name] != owner)}", GOLD
        )
    found = [head]
    if figures := control.figures(state).get(name):
        found += [Text(figure.text, BAD if figure.badge else QUIET) for figure in figures]
    for power in board.owners:
        units = [u for u in state.at(name) if u.owner == power and not scenery.is_cargo(state, u)]
        if units:
            force = ", ".join(map(glued, words.force(state.rules, units, power).split(", ")))
            found.append(Text.assemble(chip(board, power), " ", force))
        if hurt := [unit for unit in units if unit.damage]:
            found.append(Text(f" damaged: {words.force(state.rules, hurt, power)}", BAD))
        for ship in units:
            if cargo := state.cargo(name, ship):
                bound = f" for {cargo[0].shore}" if cargo[0].shore else ""
                load = words.force(state.rules, cargo, power)
                found.append(Text(f" ↳ {ship.kind}: {load}{bound}", tint(board, power)))
    borders = Text(", ", QUIET).join(_neighbour(state, name, other) for other in region.adjacent)
    return Wrapped(lines([*found, Text.assemble(("Borders ", QUIET), borders)]))


def _neighbour(state: State, name: str, other: str) -> Text:
    colour = tint(state.board, state.owners.get(other, ""))
    text = Text(
        glued(brief(other)),
        _SEA if state.board.is_sea(other) else colour or QUIET,
    )
    if canal := state.board.canal(name, other):
        closed = control.canal_fault(state, state.power, name, other)
        text.append(f" ({canal.name}, {'closed' if closed else 'open'})", QUIET)
    return text


class RegionPanel(Widget):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting, self._name_shown = sitting, ""

    def show(self, name: str) -> None:
        self._name_shown = name
        self.border_title = Content(name)
        self.refresh()

    def render(self) -> Text:
        if not self._name_shown:
            return Text()
        rows = describe(self._sitting.state, self._name_shown).rows(
            self.app.console, self.size.width
        )
        if len(rows) > self.size.height > 0:
            return lines([*rows[: self.size.height - 1], Text("… i shows all", QUIET)])
        return lines(rows)


class LogPanel(Widget):
    """The end of the log."""

    BORDER_TITLE = "Log"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting

    def render(self) -> Text:
        width, height = self.size
        told = (e for e in self._sitting.game.latest_events() if e.kind is not Happening.PHASE)
        text = reports.log(self._sitting.state.board, reversed(list(islice(told, height))))
        return lines(text.wrap(self.app.console, width)[-height:])
