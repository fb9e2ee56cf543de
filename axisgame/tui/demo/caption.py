"""The words under a demo's boards."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.core.events import EventKind
from axisgame.core.reading import printable
from axisgame.core.refusal import Reason
from axisgame.model.phrases import flowed
from axisgame.session.show import Show
from axisgame.storage.demos import Showing
from axisgame.tui.demo import outcome
from axisgame.tui.style.theme import BAD, GOLD, QUIET, Wrapped, lines
from axisgame.tui.text import reports

_SKIPPED = {EventKind.PHASE, EventKind.HIT, EventKind.ROUND, EventKind.TURN, EventKind.MOVED}
_NO_DEMO = "Press t to play it in a sandbox. There, M marks the start of a demo and then its end."


def heading(show: Show, odds: outcome.BothOdds) -> str:
    if show.page == show.last_page:
        return outcome.sentence(show.sides[0].game.state, show.sides[1].game.state, odds)
    return flowed(show.demo.steps[show.page - 1].caption) if show.page else show.demo.intro


def page(show: Show, shown: Sequence[Showing], odds: outcome.BothOdds) -> list[RenderableType]:
    """`shown` are the sides whose boards are in view."""
    said = printable(heading(show, odds))
    parts: list[RenderableType] = [Text(said, "bold")] * bool(said)
    if show.page == show.last_page:
        return [*parts, outcome.table(show.sides[0].game.state, show.sides[1].game.state, odds)]
    if not show.page:
        rule = show.demo.rule
        advice = [Text(_NO_DEMO, GOLD)] * bool(rule.source and not rule.file.demo)
        return [*parts, *advice, Text(printable(f"The rule: {rule.card.text}"), QUIET)]
    columns = Table.grid(expand=True, padding=(0, 2))
    for _ in shown:
        columns.add_column(ratio=1)
    columns.add_row(*(Wrapped(lines(_told(side, show.page - 1))) for side in shown))
    return [*parts, columns]


def _told(side: Showing, index: int) -> list[Text]:
    step, board = side.played[index], side.game.state.board
    if not step.order:
        return [Text("Nothing to do.", QUIET)]
    order = Text(f"› {printable(step.order)}", GOLD)
    if step.refusal:
        # A list of the orders or units that do exist is of no use to a viewer.
        return [order, Text(printable(f"Refused. {Reason(step.refusal).brief}"), BAD)]
    told = (event for event in step.events if event.kind not in _SKIPPED)
    return [order, *(reports.dice_or_log_line(board, event) for event in told)]


def notes(show: Show) -> Text:
    """What is wrong with a player's file, or else the checker's doubts of it."""
    if show.fault:
        # The folder would fill a small screen, and the author knows it.
        fault = show.fault.replace(str(show.file), show.file.name) if show.file else show.fault
        return Text(printable(fault), BAD)
    return lines(Text(printable(f"Line {note.line}: {note.text}"), GOLD) for note in show.notes)
