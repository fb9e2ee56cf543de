"""The deck of bomb cards, and the draft in which they are handed out."""

from axisgame.core.events import EventKind
from axisgame.model.phrases import amount
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.state import Play, Race


def draw(play: Play, count: int) -> tuple[str, ...]:
    """So many, or all that are left."""
    race = play.race
    deck, under, drawn = list(race.deck), list(race.under), list[str]()
    while len(drawn) < count and (deck or under):
        drawn.append(deck.pop(play.dice.draw(len(deck))) if deck else under.pop(0))
    race.deck, race.under = tuple(deck), tuple(under)
    return tuple(drawn)


def draw_among(play: Play, wanted: tuple[str, ...]) -> tuple[str, ...]:
    """One of these, or any design if none of them is left."""
    race = play.race
    if not (left := [name for name in race.deck if name in wanted]):
        return draw(play, 1)
    drawn = left[play.dice.draw(len(left))]
    race.deck = tuple(name for name in race.deck if name != drawn)
    return (drawn,)


def begin_draft(play: Play) -> None:
    race = play.race
    pickers = (*race.from_seat(race.seat), race.seat)
    race.draft = draw(play, len(pickers))
    race.pickers = pickers[: len(race.draft)]
    play.tell(f"{race.seat} draws {amount(len(race.draft), 'design')}.", EventKind.DRAWN)
    _deal_the_last(play)


def pick_fault(race: Race, order: Order) -> str | None:
    if not race.draft:
        return "No designs are on offer."
    if not 1 <= order.count <= len(race.draft):
        return f"Pick one of the {len(race.draft)} designs on offer."
    return None


def pick(play: Play, order: Order) -> None:
    race, index = play.race, order.count - 1
    race.programmes[race.decider].hand += (race.draft[index],)
    # The next seat sees what is left, so a pick is as final as a draw.
    play.tell(f"{race.decider} takes a design.", EventKind.DRAWN)
    race.draft, race.pickers = race.draft[:index] + race.draft[index + 1 :], race.pickers[1:]
    _deal_the_last(play)


def _deal_the_last(play: Play) -> None:
    if len(play.race.draft) == 1:
        pick(play, Order("pick", count=1))
