"""The bombers' guns: one die for each fighter in range, in every impulse."""

from typing import NamedTuple

from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.model import phrases
from axisgame.side_games.air import hexes
from axisgame.side_games.air.damage import Locate
from axisgame.side_games.air.hexes import Sector
from axisgame.side_games.air.state import Aircraft, Fight, Part, Play, RollStep, Side, tell

LADDER = (8, 10, 12, 20)
RANGE = 2  # hexes, within a level
_SECTORS = list(Sector)


class Threat(NamedTuple):
    sides: int  # of the die, which hits on a 1
    hits: int
    bomber: Aircraft  # whose die it is
    sector: Sector
    others: int  # bombers that add a hit

    def spelled(self, fighter: Aircraft) -> str:
        notes = [f"{self.bomber.name}'s {self.sector} guns"]
        notes += ["a step up, crippled"] * self.bomber.crippled
        notes += ["a step up against a jet"] * fighter.kind.jet
        notes += [f"{self.others} more bearing"] * bool(self.others)
        return ", ".join(notes)


def _harder(sides: int) -> int:
    return LADDER[min(LADDER.index(sides) + 1, len(LADDER) - 1)]


def threat(fight: Fight, fighter: Aircraft, bombers: list[Aircraft] | None = None) -> Threat | None:
    """The die that is best for the bombers, if any of them bears."""
    if fighter.side is Side.RAIDERS or Part.GUNNERY not in fight.parts:
        return None
    bearing = []
    for bomber in fight.bombers() if bombers is None else bombers:
        if (
            hexes.distance(bomber.place, fighter.place) <= RANGE
            and abs(bomber.height - fighter.height) <= 1
        ):
            sector = hexes.sector(hexes.seen_from(bomber.place, bomber.facing, fighter.place))
            if sides := bomber.kind.guns[_SECTORS.index(sector)]:
                sides = _harder(sides) if bomber.crippled else sides
                bearing.append((_harder(sides) if fighter.kind.jet else sides, bomber, sector))
    sound = sum(not bomber.crippled for _, bomber, _ in bearing)
    found = []
    for sides, bomber, sector in bearing:
        others = 0 if bomber.crippled else min(bomber.kind.support, sound - 1)
        found.append(
            Threat(
                sides, (1 if bomber.crippled else bomber.kind.hits) + others, bomber, sector, others
            )
        )
    return min(found, key=lambda each: (each.sides, -each.hits), default=None)


@frozen
class Gunnery(RollStep):
    tag = "air.gunnery"

    def _marks(self, state: Fight) -> list[tuple[Aircraft, Threat]]:
        bombers = state.bombers()
        found = (
            (plane, threat(state, plane, bombers)) for plane in state.flying(Side.INTERCEPTORS)
        )
        return [(plane, each) for plane, each in found if each]

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        roller, marks = state.seats[Side.RAIDERS], self._marks(state)
        return tuple(
            Throw(roller, 1, f"gunnery at {plane.name}", sides=t.sides) for plane, t in marks
        )

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        hit = []
        for (plane, each), throw in zip(self._marks(play.state), throws, strict=True):
            outcome = phrases.amount(each.hits, "hit") if throw.faces == (1,) else "a miss"
            roll = f"d{each.sides} {throw.faces[0]}, needing 1 ({each.spelled(plane)})"
            text = f"Gunners at {plane.name}: {roll}: {outcome}."
            tell(play, each.bomber, text, EventKind.ROLLED, Part.GUNNERY)
            hit += [Locate(plane.name, throw.roller, each.hits)] * (throw.faces == (1,))
        play.next(*hit)
