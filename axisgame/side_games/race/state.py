"""A race's whole position, as plain data."""

from enum import StrEnum, auto

from attrs import Factory, define, evolve, frozen

from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.side_game import SidePosition
from axisgame.side_games.race.pieces import BOMBS, LENGTHS, LONG, PIECES, Goods

GAME = "bomb-race"
COUNTER = "test counter"  # where the crew of a tested bomb stands
HIDDEN = ""  # a card that a seat may not see


class Part(StrEnum):
    """The parts of the game that a table can do without."""

    BUILD = auto()
    TEST = auto()
    LOAD = auto()
    VICTORY = auto()


class Stage(StrEnum):
    """How far a turn has gone."""

    OPEN = auto()  # it may still retrieve
    PLACING = auto()  # it may still use the main board
    BUILDINGS = auto()


@define
class Programme:
    side: str
    stock: Goods  # its tracks, and its workers who are ready
    staff: Goods  # all its workers; those past a programme's limit are contractors
    buildings: dict[str, int] = Factory(dict)  # each with its damage
    spies: int = 0
    hand: tuple[str, ...] = ()
    built: tuple[str, ...] = ()
    loaded: tuple[str, ...] = ()
    counter: int | None = None  # its test counter

    def copy(self) -> "Programme":
        return evolve(
            self, stock=self.stock.copy(), staff=self.staff.copy(), buildings=self.buildings.copy()
        )

    @property
    def tested(self) -> bool:
        return self.counter is not None

    @property
    def score(self) -> int:
        bombs = sum(BOMBS[name].worth(self.tested) for name in self.built)
        return bombs + PIECES.load_points * len(self.loaded) + (self.counter or 0)

    def contractors(self, kind: str) -> int:
        return max(0, self.staff[kind] - PIECES.most_workers)


@frozen
class Shift:
    """Workers who stand on a space, a building, a bomb or a test counter."""

    seat: str
    place: str
    crew: Goods


@define
class Race(SidePosition):
    """Treat it as frozen, as the war's state."""

    game = GAME

    programmes: dict[str, Programme]  # in the order of play
    seat: str  # whose turn it is
    counters: tuple[int, ...]
    deck: tuple[str, ...]  # in no order: a card is drawn by chance
    under: tuple[str, ...] = ()  # the bottom of the deck, the lowest last
    market: tuple[str, ...] = ()  # the cheapest first
    shifts: tuple[Shift, ...] = ()
    parts: frozenset[Part] = frozenset(Part)
    length: str = LONG
    turns: int = 0  # that have ended
    left: int | None = None  # turns in a row that the seat has, if a host deals them out
    winner: str = ""
    delegated: bool = False  # the computer is finishing the seat's turns
    # The rest lasts for one turn.
    stage: Stage = Stage.OPEN
    may_strike: bool = False
    repairs: int = 0
    spies: int = 0  # rivals' buildings that it may still use
    draft: tuple[str, ...] = ()  # designs being passed round
    pickers: tuple[str, ...] = ()

    def copy(self) -> "Race":
        return evolve(self, programmes={s: each.copy() for s, each in self.programmes.items()})

    @property
    def own(self) -> Programme:
        return self.programmes[self.seat]

    @property
    def decider(self) -> str:
        return self.pickers[0] if self.pickers else self.seat

    @property
    def target(self) -> int:
        return LENGTHS[self.length].targets[str(len(self.programmes))]

    @property
    def round(self) -> int:
        return self.turns // len(self.programmes) + 1

    def from_seat(self, seat: str) -> list[str]:
        """All the seats in the order of play, from this one."""
        seats = list(self.programmes)
        return seats[seats.index(seat) :] + seats[: seats.index(seat)]

    def owner(self, building: str) -> str:
        return next((s for s, each in self.programmes.items() if building in each.buildings), "")

    def on(self, place: str) -> list[Shift]:
        return [shift for shift in self.shifts if shift.place == place]

    def free_contractors(self, kind: str) -> int:
        return PIECES.contractors - sum(each.contractors(kind) for each in self.programmes.values())

    def seen_by(self, seat: str) -> "Race":
        """With every card face down that this seat may not see."""

        def hidden(cards: tuple[str, ...]) -> tuple[str, ...]:
            return (HIDDEN,) * len(cards)

        programmes = {
            name: each if name == seat or not each.hand else evolve(each, hand=hidden(each.hand))
            for name, each in self.programmes.items()
        }
        draft = self.draft if seat == self.decider else hidden(self.draft)
        return evolve(self, programmes=programmes, deck=hidden(self.deck), draft=draft)


@define
class Play:
    """An order being carried out, on a copy of the race that nobody else holds."""

    race: Race
    dice: Dice
    events: list[Event] = Factory(list)

    def tell(self, text: str, kind: EventKind = EventKind.SIDE) -> None:
        self.events.append(Event(kind, text, self.race.decider))

    def announce(self, part: Part, text: str) -> None:
        kind = EventKind.VICTORY if part is Part.VICTORY else EventKind.CARD
        self.events.append(Event(kind, text, self.race.seat, rule=part.value))
