"""Working out odds without holding up the keys."""

from collections.abc import Callable, Sequence

from textual.widget import Widget
from textual.worker import get_current_worker

from axisgame.core.refusal import BadFile, Refusal
from axisgame.model.state import State
from axisgame.odds.forecast import Odds, odds_at


def odds_or_none(state: State, region: str) -> Odds | None:
    """A battle too large to reckon goes without odds, and is fought all the same."""
    try:
        return odds_at(state, region)
    except (Refusal, BadFile):
        return None


def forecast(
    widget: Widget, state: State, regions: Sequence[str], found: Callable[[str, Odds | None], None]
) -> None:
    """Call `found` for each region in turn. A later call for the same widget cancels this one."""

    def work() -> None:
        for region in regions:
            odds = odds_or_none(state, region)
            if get_current_worker().is_cancelled:
                return
            widget.call_later(found, region, odds)

    if regions:
        widget.run_worker(work, group="odds", exclusive=True, thread=True)
