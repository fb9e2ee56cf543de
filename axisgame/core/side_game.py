"""A side game: one with a board of its own, played alone or inside the war."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from attrs import frozen

from axisgame.core.agenda import Action, Decision, Roll
from axisgame.core.dice import Dice
from axisgame.core.events import Event


class SidePosition:
    """An attrs class of plain data. Saves and the command line know its game by `game`."""

    __slots__ = ()
    game: ClassVar[str]


@frozen
class SideOrder(Action):
    game: ClassVar[str]

    verb: str

    def __str__(self) -> str:
        """The order as a player writes it."""
        raise NotImplementedError


@frozen
class SideQuestion(Decision):
    game: str
    verbs: tuple[str, ...] = ()  # that answer it; with none, any order of the game does

    def takes(self, action: Action) -> bool:
        if isinstance(action, Roll):
            return True  # to be refused: a roll too many must not answer by default
        if not (isinstance(action, SideOrder) and action.game == self.game):
            return False
        return not self.verbs or action.verb in self.verbs


class Subject(NamedTuple):
    """What some facts are about."""

    title: str
    seat: str = ""  # that they concern

    def __str__(self) -> str:
        return f"{self.seat} {self.title}".strip()


P = TypeVar("P", bound=SidePosition)


class SideGameRules(ABC, Generic[P]):
    """All that a host needs to know of a side game."""

    title: str
    position: type[P]
    forms: Mapping[str, str]  # how each order is written, by its verb
    all_seats: Sequence[str]  # that a game on its own can have
    faces = 0  # of its largest die

    @abstractmethod
    def new(self, players: int | None, arrangement: object, dice: Dice) -> tuple[P, list[Event]]:
        """A game on its own. `arrangement` is what a scenario says of the position."""

    @abstractmethod
    def seats(self, position: P) -> Sequence[str]: ...

    @abstractmethod
    def decision(self, position: P) -> Decision | None: ...

    @abstractmethod
    def offers(self, position: P) -> Sequence[Action]:
        """Legal answers to the decision."""

    @abstractmethod
    def apply(self, position: P, action: Action, dice: Dice) -> tuple[P, list[Event]]:
        """As the war's own: a Refusal changes nothing."""

    @abstractmethod
    def advice(self, position: P) -> Action:
        """The computer's answer to the decision, from what that seat may know."""

    @abstractmethod
    def read_order(self, position: P, verb: str, rest: str) -> Action:
        """`verb` is one of `forms`."""

    @abstractmethod
    def names(self, position: P) -> Sequence[str]:
        """That orders may use, for finishing a half-typed one. None gives away a secret."""

    @abstractmethod
    def first_fault(self, position: P, hosted: bool = False) -> str | None:
        """What makes a position that was read from a file impossible, alone or in the war."""

    def seen_by(self, position: P, seat: str) -> P:
        """With the cards that a seat may not see face down."""
        return position

    def without_secrets(self, position: P, seat: str, dice: Dice | None = None) -> P:
        """With the cards that a seat may not see put back. With dice, as many are dealt anew."""
        return position

    def arrangement(self, position: P) -> dict[str, dict[str, Any]]:
        """What outlasts a turn of the war, as a scenario says it."""
        return {}

    @abstractmethod
    def manual(self, position: P) -> dict[str, str]:
        """How this game is played, with its own figures, by heading."""

    @abstractmethod
    def whereabouts(self, position: P) -> str:
        """Where the game stands, in a few words."""

    @abstractmethod
    def facts(self, position: P) -> dict[Subject, list[str]]:
        """What anybody may see, by subject."""

    @abstractmethod
    def as_data(self, position: P) -> dict[str, Any]: ...
