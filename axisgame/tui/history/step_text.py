"""What a step of the history says, and what it marks on the map."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from axisgame.core.events import Event, EventKind
from axisgame.games.war import War
from axisgame.model.board import Board
from axisgame.model.state import State
from axisgame.storage.history.timeline import Moment, Part
from axisgame.tui.dialogs import battle_page
from axisgame.tui.map.scene import Mark, Scene
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import GOLD, QUIET, Wrapped, lines
from axisgame.tui.text import reports

_NEAR = 3  # spaces
_HEADLINES = {
    EventKind.ADVANCE,
    EventKind.BOUGHT,
    EventKind.CAPTURED,
    EventKind.RESULT,
    EventKind.PLACED,
    EventKind.RULES,
    EventKind.EDITED,
    EventKind.VICTORY,
}


def title(moment: Moment) -> str:
    kinds = {event.kind for event in moment.events}
    match moment.part:
        case Part.TURN:
            return "The turn begins"
        case Part.BATTLE:
            opening = moment.events[0]
            if EventKind.ROUND in kinds or any(tally.value for tally in opening.units):
                return f"Battle: {opening.region}"
            flak = len({tally.owner for tally in opening.units} - {opening.power})
            return f"{'AA fire' if flak else 'Strike'}: {opening.region}"
        case Part.EDIT:
            return "The referee's edit"
        case Part.NOW:
            return "Now"
    done = {
        EventKind.BOUGHT: "buys",
        EventKind.MOVED: "moves",
        EventKind.PLACED: "places",
        EventKind.VICTORY: "wins",
    }
    paid = any(event.kind is EventKind.PAID and event.amount > 0 for event in moment.events)
    verbs = ", ".join(verb for kind, verb in done.items() if kind in kinds)
    return verbs.capitalize() or ("Collects income" if paid else "Notes")


def story(game: War, state: State, moment: Moment) -> RenderableType:
    match moment.part:
        case Part.NOW:
            where = Text(reports.whereabouts(game), "bold")
            return Group(where, reports.powers(game), reports.goals(game))
        case Part.BATTLE:
            return Group(*_battle(state, moment.events))
        case Part.TURN:
            told = [reports.log_line(state.board, e) for e in _headlines(moment.events)]
            heading = "To come in this turn:" if told else "Nothing of note in this turn."
            return Wrapped(lines([Text(heading, QUIET), *told]))
    return Wrapped(lines(_orders(state, moment.events)))


def _headlines(events: Sequence[Event]) -> Iterator[Event]:
    taken = {event.region for event in events if event.kind is EventKind.CAPTURED}
    for event in events:
        told_by_capture = event.kind is EventKind.RESULT and event.region in taken
        if event.kind in _HEADLINES and not told_by_capture:
            yield event


def _orders(state: State, events: Sequence[Event]) -> Iterator[Text]:
    phase = None
    for event in events:
        if event.kind is EventKind.PHASE:
            phase = Text(event.text.rstrip("."), GOLD)
            continue
        if phase:
            yield phase
            phase = None
        yield reports.dice_or_log_line(state.board, event)


def _battle(state: State, events: Sequence[Event]) -> Iterator[RenderableType]:
    """The result comes first, since a long battle runs below the fold."""
    pages = battle_page.pages(events)
    result = pages[-1].result
    yield Text(result, f"bold {GOLD}") if result else Text("The battle goes on.", QUIET)
    if len(pages) > 1:
        yield Text(battle_page.toll(state, pages))
    for page in pages:
        if page.heading.kind is EventKind.ROUND:
            yield Rule(Text(f"Round {page.heading.amount}", QUIET), style=QUIET, align="left")
        yield battle_page.render(state, page)
        yield from (Text(e.text, GOLD) for e in page.events if e.kind is EventKind.EDITED)


def scene(state: State, moment: Moment) -> Scene:
    """A battle is marked, and so is where units were placed; each step of a move has an arrow."""
    events = moment.events
    marks = {e.region: Mark.REACHABLE for e in events if e.kind is EventKind.PLACED}
    fought = (EventKind.BATTLE, EventKind.CAPTURED)
    marks |= {e.region: Mark.BATTLE for e in events if e.kind in fought}
    steps = dict.fromkeys(step for event in events for step in pairwise(event.route))
    return map_scene.scene(state, marks, attacks=tuple(steps))


def places(board: Board, moment: Moment) -> list[str]:
    """Where the chief thing happened, and then the places near it that had a part."""
    battles = [e.region for e in moment.events if e.kind is EventKind.BATTLE]
    ends = [e.region for e in moment.events]
    origins = [name for event in moment.events for name in event.route[:1]]
    names = [name for name in dict.fromkeys(battles + ends + origins) if name]
    if not names:
        return [board.powers[moment.power].capital]
    return [name for name in names if board.distances(names[0]).get(name, _NEAR + 1) <= _NEAR]
