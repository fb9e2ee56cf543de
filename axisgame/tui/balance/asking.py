"""The dialog that asks what the computer is to find out, and how long it may take."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.balance import MOST_GAMES, sweep
from axisgame.balance.plan import BOTH, Plan
from axisgame.bots.levels import LEVELS
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.rules.catalogue import Catalogue
from axisgame.tui.balance.dialog import BalanceDialog
from axisgame.tui.dialogs.base import AskName, Dialog
from axisgame.tui.style.theme import BAD, GOLD, QUIET, lines
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

_TIMES = {"20 s": 20, "1 min": 60, "5 min": 300, "15 min": 900, "1 hour": 3600}
_PLAYERS = {name: level.title for name, level in LEVELS.items()} | {BOTH: "Both"}
_ADVICE = "Four times as long halves the doubt. You can stop early."


def _choice(question: str, names: Iterable[str], chosen: int) -> Text:
    shown = (
        Text(f"[{name}]", f"bold {GOLD}") if n == chosen else Text(f" {name} ")
        for n, name in enumerate(names)
    )
    return Text(" ").join([Text(f"{question:10}", "bold"), *shown])


class BalanceQuestion(Dialog[None]):
    DEFAULT_CSS = """
    BalanceQuestion > #frame { width: 76; }
    BalanceQuestion Rows { max-height: 10; margin: 1 0; }
    BalanceQuestion #about { height: 2; }
    """

    def __init__(self, title: str, plan: Plan, catalogue: Catalogue) -> None:
        super().__init__(f"Is it fair? {title}")
        self._title, self._plan, self._catalogue = title, plan, catalogue
        self._parameters = {
            key: found
            for key, found in sweep.parameters(plan.trial, catalogue).items()
            if key.rpartition(".")[0] in (*plan.on_trial, sweep.BID)
        }
        self._ranges = {
            key: "{} to {}".format(*sweep.usual_range(key, parameter))
            for key, (_, parameter) in self._parameters.items()
        }
        self._time, self._level = 1, 0
        self._times, self._rows, self._about = Static(), Rows(wrap=False), Static(id="about")

    def body(self) -> ComposeResult:
        yield self._times
        yield self._rows
        yield self._about

    def on_mount(self) -> None:
        self._rows.on_highlight, self._rows.on_choose = self._explain, self._start
        self._show()

    @property
    def _key(self) -> str:
        """Of the parameter under the cursor; empty for the comparison."""
        return ["", *self._parameters][self._rows.index]

    def _show(self) -> None:
        time = _choice("How long?", _TIMES, self._time)
        level = _choice("Who plays?", _PLAYERS.values(), self._level)
        self._times.update(lines([Text(), level, time, Text(_ADVICE, QUIET)]))
        sweeps = (
            Text.assemble(f"Sweep {printable(name)}", (f", {self._ranges[key]}", QUIET))
            for key, (name, _) in self._parameters.items()
        )
        labels = [Text("Compare games with it and without"), *sweeps]
        self._rows.show([Row(label) for label in labels], index=self._rows.index)
        self._explain()

    def _explain(self) -> None:
        about = "Does it change who wins?"
        if self._key:
            about = f"Where are the sides even? {self._parameters[self._key][1].text}"
        self._about.update(Text(about, QUIET))
        self.show_keys()

    def _spend(self, by: int) -> None:
        self._time = max(0, min(self._time + by, len(_TIMES) - 1))
        self._show()

    def _next_level(self) -> None:
        self._level = (self._level + 1) % len(_PLAYERS)
        self._show()

    def _swept(self, span: str) -> Plan:
        return sweep.swept(self._plan, f"{self._key}={span}", self._catalogue)

    def _set_range(self, span: str) -> str:
        try:
            self._swept(span)
        except BadFile as error:
            return str(error)
        self._ranges[self._key] = span.strip()
        return ""

    def _ask_range(self) -> None:
        note = "The least value and the most. Up to five are tried."
        self.app.push_screen(
            AskName("The range", note, self._ranges[self._key], self._set_range, "Set"),
            lambda _: self._show(),
        )

    def _start(self) -> None:
        try:
            plan = self._swept(self._ranges[self._key]) if self._key else self._plan
        except BadFile as error:
            self._about.update(Text(error.reason.brief, BAD))
        else:
            seconds, level = list(_TIMES.values())[self._time], list(_PLAYERS)[self._level]
            plan = evolve(plan, games=MOST_GAMES, seconds=seconds, usual=level)
            self.frame.visible = False  # or its edges would show behind the report
            self.app.push_screen(BalanceDialog(self._title, plan), self._return)

    def _return(self, _: None) -> None:
        self.frame.visible = True

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Start", self._start, pinned=True),
            Key("left", "Shorter", partial(self._spend, -1)),
            Key("right", "Longer", partial(self._spend, 1)),
            Key("l", "Level", self._next_level),
            *[Key("r", "Range", self._ask_range)] * bool(self._key),
            *self._rows.keys(),
            Key("escape,q", "Back", self.closing(None), pinned=True),
        ]
