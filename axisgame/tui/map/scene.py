"""What the map is asked to show. The map knows nothing else of the game."""

from collections.abc import Mapping
from enum import Enum, auto

from attrs import Factory, frozen


class Mark(Enum):
    """Why a region stands out."""

    NONE = auto()
    SOURCE = auto()  # the units in hand stand here
    REACHABLE = auto()  # a legal destination, or a place to build
    COSTLY = auto()  # a legal destination that costs a fee, such as a neutral
    TARGET = auto()  # a legal destination that means an attack
    BATTLE = auto()  # an attack is planned or under way
    DIFFERS = auto()  # it is otherwise on the board that this one is compared with


@frozen
class Stack:
    """One power's units in a region, as short parts such as ("12i", "2a")."""

    colour: str
    initial: str  # tells the power without colour
    parts: tuple[str, ...]
    count: int  # of those that fight


@frozen(cache_hash=True)
class Look:
    """One region as it stands now."""

    sea: bool = False
    colour: str | None = None  # the owner's; None for sea and neutrals
    initial: str = ""  # the owner's
    value: int = 0
    capital: bool = False
    complex: bool = False
    stacks: tuple[Stack, ...] = ()
    badges: tuple[str, ...] = ()  # a few short notes, such as "dmg 4"
    mark: Mark = Mark.NONE
    city: bool = False  # it has a victory city
    impassable: bool = False


@frozen
class Scene:
    """Every region's look, and the routes to draw over them."""

    looks: Mapping[str, Look]
    route: tuple[str, ...] = ()  # the move being planned
    attacks: tuple[tuple[str, str], ...] = ()  # (from, to) of attacks already ordered
    letters: Mapping[str, str] = Factory(dict)  # by region, what to type to jump there
