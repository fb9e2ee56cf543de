"""Working out odds without holding up the keys."""

from collections.abc import Callable, Sequence

from textual.widget import Widget
from textual.worker import get_current_worker

from axisgame.core.refusal import Refusal
from axisgame.model.state import State
from axisgame.odds.forecast import Abandoned, Odds, odds_at
from axisgame.tui.background.threads import post


def odds_or_none(
    state: State, region: str, abandoned: Callable[[], bool] = lambda: False
) -> Odds | None:
    """A battle too large to reckon goes without odds, and is fought all the same."""
    try:
        return odds_at(state, region, abandoned=abandoned)
    except (Refusal, Abandoned):
        return None


def forecast(
    widget: Widget, state: State, regions: Sequence[str], found: Callable[[str, Odds | None], None]
) -> None:
    """Call `found` for each region in turn. A later call for the same widget cancels this one."""

    def work() -> None:
        worker = get_current_worker()
        for region in regions:
            odds = odds_or_none(state, region, lambda: worker.is_cancelled)
            if worker.is_cancelled:
                return
            post(widget, found, region, odds)

    if regions:
        widget.run_worker(work, group="odds", exclusive=True, thread=True)
