"""The parts of the game screen that only show: the phase bar, and the lines under the map."""

from rich.text import Text

from axisgame.engine import control, displays, victory
from axisgame.engine.turn import PHASES
from axisgame.engine.view import SeatView
from axisgame.model import phrases
from axisgame.model.decisions import Offering
from axisgame.model.state import State
from axisgame.session.war_session import WarSession
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import (
    BAD,
    GOLD,
    GOOD,
    QUIET,
    Wrapped,
    brief,
    chip,
    glued,
    lines,
    tint,
    unglued,
    with_one_stop,
)
from axisgame.tui.widgets.lines import Lines

_MORE = "  i tells more"
_NOTICE, _REFUSAL = "#ffffff on #2c5a87", "bold #ffffff on #c8372d"
_SEA = "#8fb8de"
_ROOM_FOR_TWO = 100  # columns, for both sides' goals
_GOAL_TITLE = 14  # columns
_ALONE = -1  # the least detail of the phases: only the current one


class PhaseBar(Lines):
    DEFAULT_CSS = "PhaseBar { height: 1; background: $panel; }"

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session

    def lines(self) -> list[Text]:
        game, view, width = self._session.game, self._session.view, self.size.width
        state = view.state
        asked = view.decision if state.agenda else None
        # A bid, say, is made before anybody's turn.
        power = asked.seat if isinstance(asked, Offering) else state.power
        money = phrases.ipcs(state.cash[power])
        economy = view.economy(power)
        bonus = sum(economy.bonuses.values())
        # The fullest bar that fits.
        race, bare = _race(state, width, True), _race(state, width, False)
        for who, detail, goals in (
            (game.player(power), 2, race),
            (game.player(power), 1, race),
            (power, 1, race),
            (game.player(power), 0, race),
            (power, 0, race),
            (power, 0, bare),
            (power, _ALONE, bare),
        ):
            left = Text.assemble(
                chip(state.board, power, who),
                *(
                    chip(state.board, ally, f"{'+' if state.power in state.acting else '▶'} {ally}")
                    for ally in state.acting
                    if ally != state.power
                ),
                f" Round {state.round} · ",
                (money, f"bold {GOLD}"),
                f" · income {economy.income}{f'{bonus:+}' if bonus else ''} ",
            )
            middle = self._phases(view, detail)
            if power != state.power:
                middle = Text(f" {power} chooses ", f"bold reverse {GOLD}")
            if (gap := width - left.cell_len - middle.cell_len - len(goals)) >= 1:
                break
        else:
            goals = goals.split(maxsplit=1)[-1] if goals else ""  # the figures alone
            gap = max(0, width - left.cell_len - middle.cell_len - len(goals))
        return [Text.assemble(left, " " * (gap // 2), middle, " " * (gap - gap // 2), goals)]

    def _phases(self, view: SeatView, detail: int) -> Text:
        state = view.state
        if state.winner:
            return Text(f" Won by the {state.winner} ", f"bold reverse {GOLD}")
        if detail == _ALONE:
            return Text(f" {view.phase_title} ", f"bold reverse {GOLD}")
        steps = []
        for name in view.phases_to_show:
            title = PHASES[name].title
            if title == view.phase_title:
                steps.append(Text(f" {title} ", f"bold reverse {GOLD}"))
            else:
                brief = title if detail == 2 or len(title) < 12 else title.split()[0]
                steps.append(Text(brief if detail else "·", QUIET))
        return Text(" › " if detail == 2 else "›" * detail or " ", QUIET).join(steps)


def _race(state: State, width: int, titled: bool) -> str:
    """How near the sides are to victory."""
    goals = [goal for side in state.board.sides if (goal := victory.race(state, side))]
    if width < _ROOM_FOR_TWO and len(goals) > 1:
        goals = [goal for goal in goals if goal.holder == state.side(state.power)]
    parts, last = [], ""
    for goal in goals:
        title = f"{goal.title[:_GOAL_TITLE]}: " * (titled and goal.title not in ("", last))
        figures = f"{goal.value}/{goal.needed}" if goal.needed else goal.standing
        parts.append(f"{title}{goal.holder} {figures} ")
        last = goal.title
    return " ".join(parts)


def describe(state: State, name: str) -> Wrapped:
    """A region's owner, stacks, cargo and neighbours."""
    adjacent = state.board.regions[name].adjacent
    borders = Text(", ", QUIET).join(_neighbour(state, name, other) for other in adjacent)
    return Wrapped(lines([*_facts(state, name), Text.assemble(("Borders ", QUIET), borders)]))


def _facts(state: State, name: str) -> list[Text]:
    board, region, owner = state.board, state.board.regions[name], state.owners.get(name, "")
    worth = control.worth(state, (name,))
    if region.sea:
        head = Text("Sea zone", _SEA)
    elif owner:
        head = Text.assemble((owner, f"bold {tint(board, owner)}"), f" · {phrases.ipcs(worth)}")
        head.append(f" of {region.value}" * (worth < region.value), BAD)
    elif control.is_impassable(state, name):
        head = Text("Impassable", QUIET)
    else:
        fee = state.rules.neutral_fee
        head = Text("Neutral" + f" · {phrases.ipcs(fee)} to enter" * bool(fee), QUIET)
        head.append(f" · worth {worth}" * bool(worth))
    if name in board.capitals:
        head.append(
            f" · ★ capital{f' of {board.capitals[name]}' * (board.capitals[name] != owner)}", GOLD
        )
    if region.city:
        head.append(f" · ◆ {region.city}", GOLD)
    for label, change in displays.changes_in(state, name).items():
        head.append(f" · {label}", GOOD if change > 0 else BAD)
    found = [head]
    if figures := control.figures(state).get(name):
        found += [Text(figure.text, BAD if figure.badge else QUIET) for figure in figures]
    for power in board.owners:
        units = [u for u in state.at(name) if u.owner == power and not map_scene.is_cargo(state, u)]
        if units:
            force = ", ".join(map(glued, phrases.counts(state.rules, units, power)))
            found.append(Text.assemble(chip(board, power), " ", force))
        if hurt := [unit for unit in units if unit.damage]:
            found.append(Text(f" damaged: {phrases.force(state.rules, hurt, power)}", BAD))
        for ship in units:
            if cargo := state.cargo(name, ship):
                bound = f" for {cargo[0].shore}" if cargo[0].shore else ""
                load = phrases.force(state.rules, cargo, power)
                found.append(Text(f" ↳ {ship.kind}: {load}{bound}", tint(board, power)))
    return found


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


class Status(Lines):
    """The region under the cursor or the mouse, and the prompt. A notice lies over the map."""

    DEFAULT_CSS = "Status { height: 2; background: $background; }"

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session, self._region = session, ""
        self._prompt, self._notice = [Text()], list[Text]()
        self._style = _NOTICE

    def show_region(self, name: str) -> None:
        self._region = name
        self.refresh()

    def show_prompt(self, prompt: Text, most_rows: int) -> None:
        self._prompt = (
            self._wrapped(prompt)[:most_rows] if most_rows > 1 else [with_one_stop(prompt)]
        )
        self._changed()

    def show_notice(self, notice: Text, refusal: bool = False) -> None:
        if notice or self._notice:
            self._notice = self._wrapped(notice) if notice else []
            self._style = _REFUSAL if refusal else _NOTICE
            self._changed()

    def _wrapped(self, text: Text) -> list[Text]:
        return Wrapped(text).rows(self.app.console, max(1, self.app.size.width - 2))

    def _changed(self) -> None:
        self.styles.height = len(self._notice) + 1 + len(self._prompt)
        self.refresh()

    def lines(self) -> list[Text]:
        state, name, width = self._session.state, self._region, self.size.width
        facts = (
            Text("  ").join([Text(f" {name}", "bold"), *_facts(state, name)]) if name else Text()
        )
        facts.plain = unglued(facts.plain)
        if facts.cell_len > width or name in control.figures(state):
            facts.truncate(max(0, width - len(_MORE)), overflow="ellipsis")
            facts.append(_MORE, GOLD)
        notice = [Text.assemble(" ", row, style=self._style) for row in self._notice]
        for row in notice:
            row.truncate(width, pad=True)
        return [*notice, facts, *(Text.assemble(" ", row) for row in self._prompt)]
