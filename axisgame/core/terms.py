"""What a term of the rules' vocabulary is. The war's terms are in `engine/terms.py`."""

from enum import Flag, IntEnum, auto
from typing import Any, Generic, TypeVar

from attrs import frozen

F = TypeVar("F")


class Touches(Flag):
    """What the rules that use a term can change through it."""

    OPENING = auto()
    SCREEN = auto()  # what is shown, and to whom
    ORDERS = auto()  # which orders there are
    CHOICES = auto()  # what a player can or would order; what is left undone leaves no trace
    TURN = auto()  # cash, land, units or victory, outside a battle
    BATTLE = auto()  # the units in a battle, or their values
    DICE = auto()  # how a side's dice become hits


class Reads(IntEnum):
    """How much of the board the built-in rules consult through a term."""

    REGION = auto()  # of the battle
    NEIGHBOURS = auto()
    BOARD = auto()


class Term(Generic[F]):
    """Something that a rule can do, by giving an `F`. Rules are consulted in order of their ids."""

    def __init__(
        self, title: str, touches: Touches, reads: Reads = Reads.BOARD, exclusive: bool = False
    ) -> None:
        self.title, self.touches, self.reads = title, touches, reads
        self.exclusive = exclusive  # two rules that use it conflict

    # An enumeration's own hash is slow, and terms are looked up for every step of a route.
    __hash__ = object.__hash__

    def expanded(self, given: F) -> "tuple[Term[Any], Any]":
        """What the engine is to consult. Only a shorthand differs from what was written."""
        return self, given


@frozen
class Clause(Generic[F]):
    """One rule's use of a term."""

    rule: str  # its id
    call: F
    of_trait: bool = False  # the rule only gave a unit a trait, whose code is the game's own
