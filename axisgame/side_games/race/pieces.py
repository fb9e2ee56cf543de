"""The board and the cards, read from pieces.toml."""

from enum import StrEnum, auto
from pathlib import Path

from attrs import Factory, frozen

from axisgame.core.files import read_text
from axisgame.core.reading import parse_toml, read

Goods = dict[str, int]

MONEY, YELLOWCAKE, URANIUM, PLUTONIUM = "money", "yellowcake", "uranium", "plutonium"
FIGHTERS, BOMBERS = "fighters", "bombers"
LABORERS, ENGINEERS, SCIENTISTS = WORKERS = "laborers", "engineers", "scientists"
ANY = "any"  # in a crew, a worker of any kind
FUELS = (URANIUM, PLUTONIUM)
TRACKS = (MONEY, YELLOWCAKE, *FUELS, FIGHTERS, BOMBERS)
GOODS = (*TRACKS, *WORKERS)


class Effect(StrEnum):
    NONE = auto()
    CONSTRUCT = auto()
    DESIGN = auto()
    STRIKE = auto()
    REPAIR = auto()
    SPY = auto()


@frozen
class Site:
    """A space of the main board, or a building."""

    crew: Goods
    pays: Goods = Factory(dict)
    gives: tuple[Goods, ...] = ({},)  # to choose from
    effect: Effect = Effect.NONE
    shared: bool = False  # it is never blocked


@frozen
class Bomb:
    fuel: str
    amount: int
    crew: Goods
    loading: int
    points: int
    tested: int = 0

    def worth(self, tested: bool) -> int:
        return self.tested if tested and self.tested else self.points


@frozen
class Length:
    """How a game of this length begins, and what wins it."""

    text: str
    start: Goods
    start_money: tuple[int, ...]
    designs: tuple[tuple[str, ...], ...]
    targets: dict[str, int]
    counters: dict[str, tuple[int, ...]]


@frozen
class Pieces:
    most_workers: int
    contractors: int
    most_spies: int
    repairs: int
    engineer_saves: int
    load_points: int
    prices: tuple[int, ...]
    tracks: Goods
    lengths: dict[str, Length]
    spaces: dict[str, Site]
    buildings: dict[str, Site]
    bombs: dict[str, Bomb]


PIECES = read(parse_toml(read_text(Path(__file__).with_suffix(".toml"))), Pieces)
SPACES, BUILDINGS, BOMBS = PIECES.spaces, PIECES.buildings, PIECES.bombs
LENGTHS, LONG = PIECES.lengths, "long"
SITES = SPACES | BUILDINGS
SPACE_FOR = {site.effect: name for name, site in SPACES.items()}
