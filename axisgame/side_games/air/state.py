"""A fight's whole position, as plain data."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any, TypeAlias

from attrs import Factory, define, evolve, frozen

from axisgame.core import agenda as steps
from axisgame.core.events import Event, EventKind
from axisgame.core.side_game import SidePosition
from axisgame.core.terms import Clause
from axisgame.side_games.air.hexes import Hex
from axisgame.side_games.air.types import BOMBERS, TYPES, Pilot, Type

GAME = "air-battle"
SCORING = "A raid scores 3 for each load on the target and 1 for each kill, less 1 for each loss."
IMPULSES, LAST_TURN = 6, 12
CHANGE = IMPULSES + 1  # the change phase, counted as an impulse


class Part(StrEnum):
    """The bomber rules that a table can do without."""

    BIG_TARGET = "big-target"
    HEAVY_CANNON = "heavy-cannon"
    SKILLED_PILOTS = "skilled-pilots"
    GUNNERY = "gunnery"
    CRIPPLED = "crippled"
    HOLLYWOOD = "hollywood"
    FIRES = "fires"
    CLASSES = "bomber-classes"


class Side(StrEnum):
    RAIDERS = auto()
    INTERCEPTORS = auto()


class Fate(StrEnum):
    FLYING = auto()
    DOWN = auto()
    THROUGH = auto()  # to the target, with its load
    LEFT = auto()


@frozen
class Aircraft:
    name: str
    type: str
    side: Side
    q: int
    r: int
    facing: int
    height: int
    speed: int
    pilot: Pilot = Pilot.AVERAGE
    bursts: int = 0
    loaded: bool = False
    damage: dict[str, int] = Factory(dict)  # by area
    fires: tuple[str, ...] = ()  # the areas that are burning
    crippled: bool = False
    lightened: bool = False  # it has dropped its load this turn
    last: str = ""  # manoeuvre
    fate: Fate = Fate.FLYING
    unit: int = 0  # of the war, that it stands for
    sinking: bool = False  # it has been crippled since its last change phase

    @property
    def place(self) -> Hex:
        return self.q, self.r

    @property
    def kind(self) -> Type:
        return TYPES[self.type]

    @property
    def is_bomber(self) -> bool:
        return self.type in BOMBERS

    @property
    def hits(self) -> int:
        return sum(self.damage.values())

    @property
    def must_dive(self) -> bool:
        """Older saves tell of a fresh crippling only by the load that was dropped."""
        return self.sinking or self.lightened

    @property
    def top_speed(self) -> int:
        return max(1, self.kind.speed - self.crippled)


@define
class Fight(SidePosition):
    """Treat it as frozen, as the war's state."""

    game = GAME

    title: str
    seats: dict[str, str]  # by side
    aircraft: dict[str, Aircraft]
    par: int = 0  # the score at which the raiders win; none in the war
    parts: frozenset[Part] = frozenset(Part)
    turn: int = 1
    impulse: int = 1
    agenda: tuple[steps.Step[Any], ...] = ()  # empty once it is over
    real_dice: bool = False
    delegated: frozenset[Side] = frozenset()  # the computer flies the rest of it for these

    def copy(self) -> "Fight":
        return evolve(self, aircraft=self.aircraft.copy())

    def reactions(self) -> Sequence[Clause[Any]]:
        return ()

    def put(self, aircraft: Aircraft) -> None:
        self.aircraft[aircraft.name] = aircraft

    def flying(self, side: Side | None = None) -> list[Aircraft]:
        every = self.aircraft.values()
        return [a for a in every if a.fate is Fate.FLYING and side in (None, a.side)]

    def still_flying(self, names: Sequence[str]) -> list[Aircraft]:
        return [a for name in names if (a := self.aircraft[name]).fate is Fate.FLYING]

    def bombers(self) -> list[Aircraft]:
        return [a for a in self.flying(Side.RAIDERS) if a.is_bomber]

    def count(self, side: Side, fate: Fate) -> int:
        return sum(a.side is side and a.fate is fate for a in self.aircraft.values())

    @property
    def score(self) -> int:
        """The raiders', as `SCORING` tells it."""
        kills = self.count(Side.INTERCEPTORS, Fate.DOWN) - self.count(Side.RAIDERS, Fate.DOWN)
        return 3 * self.count(Side.RAIDERS, Fate.THROUGH) + kills

    @property
    def winner(self) -> str:
        if self.agenda or not self.par:
            return ""
        return self.seats[Side.RAIDERS if self.score >= self.par else Side.INTERCEPTORS]


Play: TypeAlias = steps.Play[Fight]
Step: TypeAlias = steps.Step[Fight]
RollStep: TypeAlias = steps.RollStep[Fight]


def tell(
    play: Play, who: Aircraft, text: str, kind: EventKind = EventKind.SIDE, part: str = ""
) -> None:
    play.tell(Event(kind, text, play.state.seats[who.side], rule=str(part)))


def tell_done(play: Play, planes: Sequence[Aircraft], what: str, routine: bool) -> None:
    """A log folds a run of one `routine` order into a line."""
    names, seat = tuple(plane.name for plane in planes), play.state.seats[planes[0].side]
    event = Event(EventKind.SIDE, f"{', '.join(names)}: {what}.", seat)
    play.tell(evolve(event, verb=what, routine=names) if routine else event)
