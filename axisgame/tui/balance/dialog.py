"""The dialog that has the computer play, shows the estimate as it narrows, and reports."""

import time
from threading import Event

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static
from textual.worker import get_current_worker

from axisgame.balance import running
from axisgame.balance.page import page, progress, so_far
from axisgame.balance.plan import Plan
from axisgame.balance.playing import Outcome
from axisgame.balance.report import Report
from axisgame.balance.verdict import CAVEAT, failure
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.model.phrases import amount, listed
from axisgame.tui.background.threads import post
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import BAD, QUIET, lines
from axisgame.tui.widgets.keys import Key


class BalanceDialog(Dialog[None]):
    DEFAULT_CSS = """
    BalanceDialog > #frame { width: 96; }
    BalanceDialog ProgressBar { margin-top: 1; width: 100%; }
    BalanceDialog Bar { width: 1fr; }
    BalanceDialog Bar > .bar--bar { color: $accent; background: $primary 40%; }
    BalanceDialog.-charted > #frame { height: 36; }
    BalanceDialog.-charted VerticalScroll { height: 1fr; max-height: 100%; }
    BalanceDialog.-reported ProgressBar { display: none; }
    """

    def __init__(self, title: str, plan: Plan) -> None:
        super().__init__(f"Is it fair? {title}")
        self._plan, self._stop, self._started = plan, Event(), time.perf_counter()
        self._finished: list[Outcome] = []
        self.report: Report | None = None
        self._text, self._bar = Static(), ProgressBar(plan.seconds, show_eta=False)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._text, can_focus=False)
        yield self._bar

    def on_mount(self) -> None:
        # Whether there is more to scroll to is known only once the report is laid out.
        self.watch(self.query_one(VerticalScroll), "show_vertical_scrollbar", self._rekey)
        self._show_progress()
        self.set_interval(1, self._show_progress)
        self.run_worker(self._play, thread=True, group="balance")

    def _rekey(self) -> None:
        self.call_after_refresh(self.show_keys)

    def on_unmount(self) -> None:
        self._stop.set()

    def _play(self) -> None:
        """In a thread, so it only posts messages."""
        worker, fault = get_current_worker(), ""

        def stopped() -> bool:
            return self._stop.is_set() or worker.is_cancelled

        try:
            # Never in this process, even with one core: a game would hold up the screen.
            for outcome in running.in_processes(self._plan, running.all_cores(), stopped):
                post(self, self._finished.append, outcome)
        except (OSError, BadFile) as error:
            fault = printable(f"The games could not go on: {error}")
        post(self, self._ended, fault)

    def _so_far(self) -> Report:
        return Report.of(self._plan, self._finished, time.perf_counter() - self._started)

    def _question(self) -> str:
        plan = self._plan
        if plan.sweep:
            values = listed(map(str, plan.sweep.variants))
            return printable(f"The computer plays with {plan.sweep.title} at {values} in turn.")
        which = "this rule" if len(plan.on_trial) == 1 else f"these {len(plan.on_trial)} rules"
        others = len(plan.control.rules) if plan.control else 0
        beside = f" Both have the {amount(others, 'other rule')} ticked." * bool(others)
        return f"The computer plays each seed with {which} and without.{beside}"

    def _show_progress(self) -> None:
        if not self.report:
            report = self._so_far()
            head = lines([Text(self._question()), Text(CAVEAT, QUIET), Text()])
            self._text.update(Group(head, so_far(report, QUIET), Text(progress(report), QUIET)))
            self._bar.update(progress=report.seconds)

    def _ended(self, fault: str) -> None:
        self.report = report = self._so_far()
        faults = filter(None, [fault, *map(failure, report.failures)])
        self.add_class("-reported")
        self.set_class(not self._plan.sweep, "-charted")
        self._text.update(Group(page(report, QUIET), *(Text(f, BAD) for f in faults)))
        self.show_keys()

    def keys(self) -> list[Key]:
        if not self.report:
            return [Key("escape", "Stop, and report what is finished", self._stop.set, True)]
        scroll = self.query_one(VerticalScroll)
        return [
            Key("escape,enter,q", "Close", self.closing(None), pinned=True),
            Key("down", "", lambda: scroll.scroll_down(animate=False)),
            Key("up", "", lambda: scroll.scroll_up(animate=False)),
            *self.scroll_keys(),
        ]
