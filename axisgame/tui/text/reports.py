"""Text about the game as a whole: the powers' figures, the log, the news."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from axisgame.core.events import Event, EventKind, folded
from axisgame.engine import displays, victory
from axisgame.engine.terms import Forbid
from axisgame.games.side_game import SideGame
from axisgame.games.war import War
from axisgame.model import phrases
from axisgame.model.board import Board
from axisgame.model.state import PURCHASE
from axisgame.tui.style.theme import BAD, GOLD, QUIET, chip, lines, thrown, tint

_LOUD = {
    EventKind.CAPTURED,
    EventKind.RESULT,
    EventKind.ADVANCE,
    EventKind.VICTORY,
    EventKind.RULES,
    EventKind.CARD,
    EventKind.EDITED,
}
_QUIET = {EventKind.ROLLED, EventKind.ROUND, EventKind.PAID, EventKind.HIT, EventKind.SEIZED}


def whereabouts(game: War | SideGame) -> str:
    if isinstance(game, SideGame):
        return phrases.sentence(game.side_rules.whereabouts(game.state)).rstrip(".")
    state = game.state
    if state.winner:
        return f"Round {state.round} · won by the {state.winner}"
    return f"Round {state.round} · {state.power} · {game.view().phase_title}"


def powers(game: War) -> Table:
    view = game.view()
    state, armies = view.state, view.army_values
    table = Table(box=None, header_style=QUIET, pad_edge=False)
    table.add_column(no_wrap=True)
    for heading in ("Cash", "Income", "Army"):
        table.add_column(heading, justify="right", min_width=len(heading))
    table.add_column(no_wrap=True, max_width=12)
    for power in state.board.powers:
        table.add_row(
            chip(state.board, power, power.ljust(max(map(len, state.board.powers)))),
            *map(str, (state.cash[power], view.economy(power).income, armies[power])),
            Text(game.player_name(power)),
        )
    return table


def goals(game: War, terms: bool = False) -> Text:
    """How each side can win, and the counters and other aims of house rules."""
    state, found = game.view().state, []
    for side in state.board.sides:
        ways = []
        if needed := victory.capitals_to_win(state, side):
            held = len(victory.capitals_held(state, side))
            ways.append(f"holding {phrases.amount(needed, 'enemy capital')} (now {held})")
        if needed := victory.income_to_win(state, side):
            ways.append(f"income {needed} (now {victory.side_income(state, side)})")
        ways += [f"{goal.title} ({goal.standing})" for goal in victory.added_goals(state, side)]
        if ways:
            found.append(Text(f"{side}: win by {', or '.join(ways)}.", QUIET))
        if not victory.capitals_to_win(state, side) and not victory.added_goals(state, side):
            found.append(Text(Forbid.WIN.reason(state, side) or "", QUIET))
    scores = displays.score_lines(state, wins=False, terms=terms)
    return lines([*found, *(Text.assemble((f"{title}: ", GOLD), text) for title, text in scores)])


def log_line(board: Board, event: Event) -> Text:
    if event.kind is EventKind.TURN:
        return chip(board, event.power, event.text.rstrip("."))
    if event.kind is EventKind.WARNING:
        return Text(event.text, BAD)
    if event.kind in _LOUD:
        return Text(event.text, f"bold {tint(board, event.power) or GOLD}")
    return Text(event.text, QUIET if event.kind in _QUIET else "")


def dice_or_log_line(board: Board, event: Event) -> Text:
    return Text("  ").join(map(thrown, event.throws)) if event.throws else log_line(board, event)


def log(board: Board, events: Iterable[Event]) -> Text:
    return lines(
        log_line(board, event) for event in folded(events) if event.kind is not EventKind.PHASE
    )


def turn_so_far(game: War) -> list[Text]:
    """What house rules have done as the turn began; nothing, once an order has been given."""
    events = next((entry.events for _, entry in game.kept_entries()), ())
    start = max((i for i, e in enumerate(events) if e.kind is EventKind.TURN), default=len(events))
    told = (e for e in events[start + 1 :] if e.kind not in (EventKind.PHASE, EventKind.ROLLED))
    return [Text(event.text, GOLD) for event in told]


def news(game: War) -> list[Text]:
    """What has happened since the last turn of the power whose turn it is."""
    state, events = game.view().state, list[Event]()
    board, rules = state.board, state.rules
    turns = heading = 0
    for event in game.latest_events():
        events.append(event)
        turns += event.kind is EventKind.TURN
        if turns == len(board.turns):
            break
    found: list[Text] = []
    lost: dict[tuple[str, str], int] = {}
    taken = {event.region for event in events if event.kind is EventKind.CAPTURED}

    shopping = False  # a warning then is only of what may come to pass

    def close_turn() -> None:
        if len(found) == heading + 1 and not lost:
            found[-1].append(" did nothing of note.", QUIET)
        for owner in dict.fromkeys(owner for owner, _ in lost):
            toll = (phrases.counted(rules, n, kind) for (o, kind), n in lost.items() if o == owner)
            found.append(Text(f"  {owner} lost {', '.join(toll)}.", QUIET))
        lost.clear()

    for event in reversed(events):
        if event.kind is EventKind.PHASE:
            shopping = event.phase == PURCHASE
        won = event.kind is EventKind.RESULT and event.region in taken
        if event.kind is EventKind.TURN:
            close_turn()
            heading = len(found)
            found.append(chip(board, event.power))
        elif event.kind is EventKind.LOST:
            for tally in event.units:
                lost[tally.owner, tally.kind] = lost.get((tally.owner, tally.kind), 0) + tally.count
        elif event.kind is EventKind.WARNING and not shopping:
            found.append(Text(f"  {event.text}", QUIET))
        elif event.kind in (*_LOUD, EventKind.PLACED) and not won:
            found.append(
                Text(f"  {event.text}", "bold" if event.kind is EventKind.CAPTURED else "")
            )
        elif event.kind is EventKind.PAID and event.amount > 0:
            found.append(Text(f"  {event.text}", QUIET))
    # The last heading is that of the turn which is beginning.
    return found[:heading]
