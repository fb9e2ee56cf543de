"""Working out odds without holding up the keys."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

from textual.widget import Widget
from textual.worker import get_current_worker

from axisgame.core.refusal import Refusal
from axisgame.model.state import State
from axisgame.odds.forecast import Abandoned, Odds, odds_at, sharpening
from axisgame.tui.background.threads import post

T = TypeVar("T")
Abandon = Callable[[], bool]
# What gives better and better answers, and what is to be called with each.
Question = tuple[Callable[[Abandon], Iterator[T]], Callable[[T], None]]

# Groups of workers. Whoever waits for the screen to be complete waits only for the first.
FIRST_FIGURES, SHARPENING = "odds", "sharper odds"
_NAP = 0.1  # seconds, while another screen hides the odds

_latest: WeakKeyDictionary[Widget, object] = WeakKeyDictionary()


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
    """Call `found` for each region in turn, and again as sampled odds sharpen."""
    follow(widget, [(partial(_or_none, state, each), partial(found, each)) for each in regions])


def _or_none(state: State, region: str, abandoned: Abandon) -> Iterator[Odds | None]:
    try:
        figures = sharpening(state, region, abandoned=abandoned)
        yield next(figures, None)
        yield from figures
    except Refusal:
        yield None


def follow(widget: Widget, questions: Sequence[Question[T]]) -> None:
    """Give each question a first answer, and then better ones by turns.

    A later call for the same widget cancels this one, and so does the widget's removal.
    """
    _latest[widget] = this = object()
    if not (questions and widget.is_attached):
        return
    screen = widget.screen

    def abandoned() -> bool:
        return _latest.get(widget) is not this or get_current_worker().is_cancelled

    asked = [(ask(abandoned), call) for ask, call in questions]

    def one_each() -> None:
        for each in [*asked]:
            answers, call = each
            try:
                post(widget, if_wanted, partial(call, next(answers)))
            except (StopIteration, Abandoned):
                asked.remove(each)

    def if_wanted(call: Callable[[], object]) -> None:
        if _latest.get(widget) is this:
            call()

    def first() -> None:
        one_each()
        post(widget, if_wanted, partial(widget.run_worker, rest, group=SHARPENING, thread=True))

    def rest() -> None:
        while asked and not abandoned():
            if screen.is_current:
                one_each()
            else:
                time.sleep(_NAP)

    widget.run_worker(first, group=FIRST_FIGURES, exclusive=True, thread=True)
