"""What happened, for the log, the screen and the rules that react to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from itertools import groupby

from attrs import evolve, field, frozen

from axisgame.core.dice import Throw
from axisgame.core.full_stops import one_stop


class EventKind(StrEnum):
    TURN = auto()
    PHASE = auto()
    PAID = auto()  # `amount` is the change in the cash of `power`
    ADVANCE = auto()
    BOUGHT = auto()
    MOVED = auto()
    CAPTURED = auto()
    SEIZED = auto()  # `units` pass from their owners to `power`
    CONVERTED = auto()  # `units` become the kind `into`
    BATTLE = auto()  # opens a fight, a raid or a burst of AA fire; `units` take part
    ROUND = auto()  # `amount` is its number; `units` are both sides, with their values
    ROLLED = auto()
    CARD = auto()  # is played, or something else that changes the turn is declared
    DRAWN = auto()  # a card; the text does not say which
    HIT = auto()  # `units` are marked, and leave at the next LOST
    LOST = auto()
    LEFT = auto()  # `units` retreat or withdraw
    RESULT = auto()  # closes what BATTLE opened
    PLACED = auto()
    WARNING = auto()
    RULES = auto()  # `rule` was switched on or off, or changed
    EDITED = auto()  # by the referee; `amount` is how many orders it strikes out
    SEATS = auto()  # a power has passed to or from the computer
    SIDE = auto()  # of a side game
    NOTE = auto()
    VICTORY = auto()


@frozen
class Tally:
    """So many like pieces."""

    owner: str
    kind: str
    count: int
    value: int = 0
    damaged: bool = False


@frozen
class Event:
    """One happening. Its text is kept, so that an old log reads as it did."""

    kind: EventKind
    text: str = field(converter=one_stop)
    power: str = ""
    region: str = ""
    amount: int = 0
    units: tuple[Tally, ...] = ()
    throws: tuple[Throw, ...] = ()
    route: tuple[str, ...] = ()
    rule: str = ""
    phase: str = ""  # that a PHASE event opens
    into: str = ""
    loser: str = ""  # who held the territory of a CAPTURED event
    advance: str = ""  # that an ADVANCE event tells of
    verb: str = ""  # of the order that a MOVED event tells of: "move", "ferry", or a mission
    routine: tuple[str, ...] = ()  # pieces that did `verb` as a matter of course; see `folded`


def folded(events: Iterable[Event]) -> Iterator[Event]:
    """With each run of one routine as a single event.

    >>> run = [Event(EventKind.SIDE, "", verb="hold", routine=(name,)) for name in "ABAC"]
    >>> [event.text for event in folded(run)]
    ['A ×2, B, C: hold.']
    """
    for verb, group in groupby(events, lambda event: event.verb if event.routine else ""):
        run = list(group)
        if not verb:
            yield from run
            continue
        times = Counter(name for event in run for name in event.routine)
        who = ", ".join(name + f" ×{count}" * (count > 1) for name, count in times.items())
        shared = all(event.power == run[0].power for event in run)
        yield evolve(run[0], text=f"{who}: {verb}.", power=run[0].power * shared)
