"""Naming a new game and its players."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Static

from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.games.record import Seat
from axisgame.games.war import War
from axisgame.model import phrases
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.notation.cards import summary
from axisgame.notation.scenario import Scenario
from axisgame.notation.seats import LEVELS
from axisgame.rules.catalogue import Catalogue
from axisgame.storage import opening, save_folder
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.dialogs.seats import ABOUT_LEVELS, level_label, next_level
from axisgame.tui.house_rules.picker import RulePicker
from axisgame.tui.navigation import Navigation
from axisgame.tui.start.editions import ChooseEdition
from axisgame.tui.style.theme import BAD, QUIET, chip
from axisgame.tui.widgets.keys import Key

_NOTE = (
    "ctrl+t gives a power to the computer; on the top line, a whole side. "
    f"{ABOUT_LEVELS} Names are optional."
)


class _Player(Static):
    """Human or computer. A click changes it."""

    level = ""

    def on_mount(self) -> None:
        self.give_to(self.level)

    def give_to(self, level: str) -> None:
        self.level = level
        self.update(Text.assemble("  ", level_label(level)))

    def on_click(self) -> None:
        self.give_to(next_level(self.level))


class NewGame(Dialog[War | State | None]):
    """Closes with the game; or with another map's opening, for which the form is made afresh."""

    DEFAULT_CSS = """
    NewGame > #frame { width: 74; }
    NewGame Horizontal { height: 1; margin-top: 1; }
    NewGame.-short .seat { margin-top: 0; }
    NewGame.-short #naming { margin-bottom: 1; }
    NewGame Horizontal Static { width: 20; }
    NewGame Input { width: 1fr; }
    NewGame #rules { height: auto; }
    NewGame #rules Static:last-child { width: 1fr; }
    NewGame #note { margin-top: 1; }
    """

    def __init__(self, opening_state: State, host: Navigation) -> None:
        board = self._board = opening.chosen_board(opening_state.rules)
        super().__init__(f"New game: {board.title}")
        self._rules, self._host = opening_state.rules, host
        self._summary = Static()
        self._title = Input(
            placeholder=save_folder.free_name(opening.default_name()), max_length=40
        )
        self._players = {p: Input(placeholder="player's name", max_length=20) for p in board.turns}
        self._levels = {power: _Player() for power in board.turns}

    def body(self) -> ComposeResult:
        yield Horizontal(Static("Name of the game"), self._title, id="naming")
        width = max(map(len, self._board.powers))
        for name in self._board.turns:
            label = Text.assemble(
                chip(self._board, name, name.ljust(width)),
                (f" {self._board.powers[name].side}", QUIET),
            )
            yield Horizontal(Static(label), self._players[name], self._levels[name], classes="seat")
        yield Horizontal(Static("House rules"), self._summary, id="rules")
        yield Static(Text(_NOTE, QUIET), id="note")

    def _start(self) -> None:
        seats = {
            power: Seat(printable(box.value).strip(), self._levels[power].level)
            for power, box in self._players.items()
        }
        taken = {power: seat for power, seat in seats.items() if seat != Seat()}
        self._close_with(
            lambda: opening.restart(self._rules, printable(self._title.value).strip(), taken)
        )

    def _close_with(self, make: Callable[[], War | State]) -> None:
        try:
            self.close(make())
        except BadFile as error:
            self._summary.update(Text(printable(str(error)), BAD))

    def on_mount(self) -> None:
        self._chosen(self._rules)

    def _change_player(self) -> None:
        for power, box in self._players.items():
            if box is self.focused:
                self._levels[power].on_click()
                return
        powers = {name: self._board.powers[name] for name in self._board.turns}
        sides = ({p for p in powers if powers[p].side == side} for side in self._board.sides)
        # The side that moves first is the last to go, so one press leaves a human to begin.
        ring = [set(), *sorted(sides, key=lambda side: next(iter(powers)) in side), set(powers)]
        now = {power for power, player in self._levels.items() if player.level}
        given = ring[(ring.index(now) + 1) % len(ring) if now in ring else 1]
        for power, player in self._levels.items():
            player.give_to(LEVELS[0] if power in given else "")

    def _choose_edition(self) -> None:
        def chosen(name: str) -> None:
            if name != self._board.name:
                self._close_with(lambda: opening.start(Scenario(map=name)).state)

        self.ask(ChooseEdition(self._board.name), chosen)

    def _choose_rules(self) -> None:
        self.ask(RulePicker(self._board, self._rules, self._host.watch_demo), self._chosen)

    def _chosen(self, rules: RuleSet) -> None:
        if opening.chosen_board(rules) != self._board:  # a shared file has brought its map
            self._close_with(lambda: opening.restart(rules).state)
            return
        self._rules = rules
        titles = phrases.sentence(summary(rules, Catalogue(rules.in_force.values())))
        self._summary.update(Text(titles or "None: ctrl+r chooses some", "" if titles else QUIET))

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Start", self._start),
            Key("ctrl+t", "Computer", self._change_player),
            Key("ctrl+r", "Rules", self._choose_rules),
            Key("ctrl+o", "Edition", self._choose_edition),
            Key("tab,down", "Next", self.focus_next),
            Key("up", "", self.focus_previous),
            Key("escape", "Back", self.closing(None)),
        ]
