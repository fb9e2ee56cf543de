"""One page of the battle board: a round, with both sides by value and the dice as rolled."""

from collections import Counter
from collections.abc import Sequence

from attrs import Factory, define
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from axisgame.core.dice import Throw
from axisgame.core.events import Event, EventKind, Tally
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.tui.style.theme import BAD, GOLD, QUIET, Wrapped, banner, dice, lines, tint

_SHORT_LINE_UP = 4
_NOTED = {EventKind.LEFT, EventKind.CAPTURED, EventKind.ADVANCE, EventKind.NOTE, EventKind.MOVED}


@define
class Page:
    opening: Event  # of its battle
    heading: Event  # of its round, or the opening again
    events: list[Event] = Factory(list)

    @property
    def result(self) -> str:
        return next((e.text for e in self.events if e.kind is EventKind.RESULT), "")

    @property
    def title(self) -> str:
        in_round = self.heading.kind is EventKind.ROUND
        return self.opening.region + f" · round {self.heading.amount}" * in_round


def pages(events: Sequence[Event]) -> list[Page]:
    found: list[Page] = []
    for event in events:
        if event.kind is EventKind.BATTLE:
            found.append(Page(event, event))
        elif event.kind is EventKind.ROUND and found:
            if found[-1].heading is found[-1].opening and not found[-1].events:
                found[-1].heading = event
            else:
                found.append(Page(found[-1].opening, event))
        elif found:
            found[-1].events.append(event)
    return found


def _losses(page: Page) -> Counter[tuple[str, str]]:
    """What the round has cost: units that are gone, and those marked to go."""
    gone: Counter[tuple[str, str]] = Counter()
    marked: Counter[tuple[str, str]] = Counter()
    for event in page.events:
        counts = Counter({(tally.owner, tally.kind): tally.count for tally in event.units})
        if event.kind is EventKind.HIT:
            marked += counts
        elif event.kind is EventKind.LOST:
            gone, marked = gone + counts, Counter()
    return gone + marked


def _side(state: State, page: Page, attacking: bool) -> RenderableType:
    board = state.board

    def ours(power: str) -> bool:
        return power in board.owners and state.allied(page.opening.power, power) == attacking

    line_up = [tally for tally in page.heading.units if ours(tally.owner)]
    throws = [t for event in page.events for t in event.throws if ours(t.roller)]
    strength = Counter(t.owner for t in line_up for _ in range(t.count))
    owners = list(dict(strength.most_common()) or dict.fromkeys(t.roller for t in throws))
    if not owners:
        return Text()
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(width=3, style=GOLD)
    table.add_column(no_wrap=True)
    table.add_column(ratio=1)
    hits = sum(throw.hits for throw in throws if not throw.harmless)
    fired = any((throw.need or throw.sure) and not throw.harmless for throw in throws)
    for tally in line_up:
        own = [t for t in throws if _thrown_by(state, t, tally, line_up)]
        throws = [t for t in throws if t not in own]
        name = phrases.counted(
            state.rules, tally.count, tally.kind, tally.owner * (len(owners) > 1)
        )
        name += ", damaged" * tally.damaged
        need = max((t.need for t in own), default=tally.value)
        style = tint(board, tally.owner) if len(owners) > 1 else ""
        table.add_row(
            f"≤{need}" if need else "", Text(name, style), Wrapped(Text(" ").join(map(dice, own)))
        )
    for throw in throws:
        table.add_row(
            f"≤{throw.need}" if throw.need else "", Text(throw.purpose), Wrapped(dice(throw))
        )
    role = "attacking" if attacking else "defending"
    title = Table.grid(expand=True)
    title.add_row(Text(f" {phrases.listed(owners)}, {role}"), style=banner(board, owners[0]))
    lost = [Tally(*key, count) for key, count in _losses(page).items() if ours(key[0])]
    foot = [Text(f"Scores {phrases.amount(hits, 'hit')}" if hits else "No hits", "bold")] * fired
    if lost:
        own_power = owners[0] if len(owners) == 1 else ""
        foot.append(Text(f"Loses {phrases.spelled(state.rules, lost, own_power)}", BAD))
    # In a long line-up the dice may run below the fold, and the sum of them must not.
    if len(line_up) > _SHORT_LINE_UP:
        return Group(title, lines(foot), table)
    return Group(title, table, lines(foot))


def toll(state: State, rounds: Sequence[Page]) -> str:
    lost = sum(map(_losses, rounds), Counter[tuple[str, str]]())
    by_power = {
        owner: [Tally(*k, n) for k, n in lost.items() if k[0] == owner] for owner, _ in lost
    }
    parts = (f"{p} lost {phrases.spelled(state.rules, units, p)}" for p, units in by_power.items())
    length = "one round" if len(rounds) == 1 else f"{len(rounds)} rounds"
    return f"In {length} {'; '.join(parts) or 'nothing was lost'}."


def _thrown_by(state: State, throw: Throw, tally: Tally, line_up: list[Tally]) -> bool:
    """A rule may raise a value against some targets, or have another power roll for the owner."""
    rolls = throw.roller == tally.owner or tally.owner not in state.board.powers
    values = {t.value for t in line_up if (t.owner, t.kind) == (tally.owner, tally.kind)}
    return (
        rolls
        and throw.kind == tally.kind
        and (tally.value == throw.need or throw.need not in values)
    )


def _is_news(event: Event) -> bool:
    """Of payments, a strike's is told by its result."""
    return event.kind in _NOTED or (event.kind is EventKind.PAID and event.amount > 0)


def render(state: State, page: Page) -> RenderableType:
    columns = Table.grid(padding=(0, 2), expand=True)
    columns.add_column(ratio=1)
    columns.add_column(ratio=1)
    columns.add_row(_side(state, page, True), _side(state, page, False))
    parts: list[RenderableType] = [columns]
    if not any(tally.value for tally in page.heading.units):
        parts.insert(0, Text(page.opening.text, QUIET))
    if notes := [Text(event.text) for event in page.events if _is_news(event)]:
        parts += [Text(), lines(notes)]
    return Group(*parts)
