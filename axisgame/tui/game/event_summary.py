"""A few orders' events in a sentence or two, for a player who did not give them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from axisgame.core.events import Event, EventKind, Tally
from axisgame.engine.movement.move import move_event
from axisgame.model.state import State
from axisgame.tui.dialogs import battle_page

_UNTOLD = (EventKind.PHASE, EventKind.TURN)


def batched(state: State, events: Iterable[Event]) -> list[Event]:
    """Like moves along one route become one move."""
    found: list[Event] = []
    for event in events:
        index = next((i for i, other in enumerate(found) if _alike(event, other)), None)
        if index is None:
            found.append(event)
            continue
        counts = Counter[tuple[str, str]]()
        for tally in (*found[index].units, *event.units):
            counts[tally.owner, tally.kind] += tally.count
        units = tuple(Tally(*key, count) for key, count in counts.items())
        found[index] = move_event(state, event.power, units, event.route, event.verb)
    return found


def _alike(one: Event, other: Event) -> bool:
    """A raid and an attack may share a route, but not their verb."""
    same = (one.verb, one.power, one.route) == (other.verb, other.power, other.route)
    return same and bool(one.verb)


def caption(state: State, events: Sequence[Event]) -> str:
    """Of a battle, only the result and the losses."""
    told: list[str] = []
    battle: list[Event] = []
    for event in batched(state, events):
        if battle or event.kind is EventKind.BATTLE:
            battle.append(event)
        elif event.kind not in _UNTOLD:
            told.append(event.text)
        if battle and event.kind is EventKind.RESULT:
            pages = battle_page.pages(battle)
            toll = battle_page.toll(state, pages)
            lost = any(each.kind is EventKind.LOST for each in battle)
            told += [event.text, *[toll] * lost]
            battle = []
    return " ".join(told + [event.text for event in battle[:1]])
