"""The board: powers, regions and how they join."""

from collections.abc import Mapping
from functools import cached_property

from attrs import field, frozen

from axisgame.core.deriving import Deriving
from axisgame.model.distances import Distances


@frozen
class Side:
    name: str
    capitals_to_win: int = 0  # 0 when capitals do not win
    income_to_win: int = 0  # 0 when the side has no economic victory


@frozen
class Power:
    name: str
    side: str
    capital: str
    cash: int
    colour: str
    initial: str
    aliases: tuple[str, ...] = ()
    plays_with: str = ""  # the power within whose turn it acts, if it has no turn of its own


# The owner of a neutral's army, which is no player and is on neither side.
NEUTRAL = Power("Neutral", "", "", 0, "#9a9486", "N")


@frozen
class Region:
    name: str
    adjacent: tuple[str, ...]
    sea: bool = False
    owner: str = ""  # at the start; empty for sea and neutrals
    value: int = 0
    units: str = ""  # the opening units, as a scenario writes them
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    city: str = ""  # its victory city
    original_owner: str = ""  # to whom it returns, if not to its owner at the start


@frozen
class Canal:
    name: str
    joins: tuple[str, str]
    needs: tuple[str, ...]


@frozen(slots=False)
class Board(Deriving):
    name: str
    title: str
    sides: Mapping[str, Side]
    powers: Mapping[str, Power]  # in turn order
    regions: Mapping[str, Region]
    canals: tuple[Canal, ...] = ()
    edition: str = "classic"
    # The map file's tables, for the drawing and for a save that must carry the map.
    source: Mapping[str, object] = field(factory=dict, eq=False, repr=False)
    printed: "Board | None" = field(default=None, eq=False, repr=False)  # if rules have redrawn it

    def starting_income(self, power: str) -> int:
        return sum(region.value for region in self.regions.values() if region.owner == power)

    @cached_property
    def _canals(self) -> dict[tuple[str, ...], Canal]:
        return {ends: c for c in self.canals for ends in (c.joins, c.joins[::-1])}

    @cached_property
    def capitals(self) -> dict[str, str]:
        """Each capital's power."""
        return {power.capital: power.name for power in self.powers.values() if power.capital}

    @cached_property
    def turns(self) -> list[str]:
        """The powers that have a turn, in order."""
        return [name for name, power in self.powers.items() if not power.plays_with]

    @cached_property
    def minors(self) -> dict[str, str]:
        """For each power with no turn of its own, the power within whose turn it acts."""
        return {name: power.plays_with for name, power in self.powers.items() if power.plays_with}

    def seat(self, power: str) -> str:
        """The power whose player runs this one."""
        return self.minors.get(power, power)

    def playing(self, power: str) -> tuple[str, ...]:
        """All who act in its turn, itself first."""
        return (power, *(minor for minor, major in self.minors.items() if major == power))

    def home(self, power: str) -> str:
        """Its capital, or else the first territory that it began with, or its seat's capital."""
        own = (name for name, region in self.regions.items() if region.owner == power)
        return self.powers[power].capital or next(own, self.powers[self.seat(power)].capital)

    @cached_property
    def neutrals(self) -> tuple[str, ...]:
        """The territories that no power holds at the start."""
        return tuple(name for name, place in self.regions.items() if not (place.sea or place.owner))

    @cached_property
    def owners(self) -> dict[str, Power]:
        """All who can own a unit."""
        return {**self.powers, NEUTRAL.name: NEUTRAL}

    @cached_property
    def allies(self) -> dict[str, frozenset[str]]:
        """For each owner, those on its side, itself included."""
        return {
            name: frozenset(n for n, other in self.owners.items() if other.side == owner.side)
            for name, owner in self.owners.items()
        }

    @cached_property
    def enemies(self) -> dict[str, frozenset[str]]:
        return {name: frozenset(self.owners) - allies for name, allies in self.allies.items()}

    def canal(self, start: str, end: str) -> Canal | None:
        return self._canals.get((start, end))

    def is_sea(self, region: str) -> bool:
        return self.regions[region].sea

    def islands(self, zone: str) -> list[str]:
        """The territories that lie wholly inside a sea zone."""
        return [n for n in self.regions[zone].adjacent if self.regions[n].adjacent == (zone,)]

    def distances(self, start: str, most: int | None = None) -> Mapping[str, int]:
        """Spaces from `start` to every region joined to it, or within `most`, nearest first."""
        return self._distances(start, most)

    @cached_property
    def _distances(self) -> Distances:
        return Distances({name: region.adjacent for name, region in self.regions.items()})
