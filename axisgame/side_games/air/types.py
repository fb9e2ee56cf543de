"""Fighter types, bomber classes and pilots."""

from enum import StrEnum, auto
from pathlib import Path

from attrs import frozen

from axisgame.core.files import read_text
from axisgame.core.reading import parse_toml, read

ENGINES, FUEL, CREW, WINGS, FUSELAGE = AREAS = "engines", "fuel", "crew", "wings", "fuselage"
PLAIN_BOMBER = "medium-bomber"  # what every bomber is, without the classes


class Pilot(StrEnum):
    GREEN = auto()
    AVERAGE = auto()
    EXPERIENCED = auto()
    ACE = auto()


SKILL = {Pilot.GREEN: -1, Pilot.AVERAGE: 0, Pilot.EXPERIENCED: 1, Pilot.ACE: 2}


@frozen
class Type:
    speed: int  # its greatest
    defence: int
    boxes: tuple[int, ...]  # by area
    title: str = ""
    agile: bool = False  # a fighter that can turn tightly; a bomber that can roll
    firepower: int = 0
    bursts: int = 0
    jet: bool = False  # or rocket
    cannon: bool = False  # it has no guns but 30mm cannon
    engines: int = 0  # of a bomber
    guns: tuple[int, ...] = ()  # the die for each sector
    hits: int = 1
    support: int = 0
    dives: int = 2  # levels, when a bomber is on fire

    def size(self, area: str) -> int:
        return self.boxes[AREAS.index(area)]


_FILE = read(parse_toml(read_text(Path(__file__).with_suffix(".toml"))), dict[str, dict[str, Type]])
FIGHTERS, BOMBERS = _FILE["fighters"], _FILE["bombers"]
TYPES = FIGHTERS | BOMBERS


def title(name: str) -> str:
    return TYPES[name].title or name.replace("-", " ").capitalize()
