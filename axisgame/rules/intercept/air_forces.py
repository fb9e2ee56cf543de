"""What the war's fighters and bombers are in an air battle. The dates are ours."""

from axisgame.plugin import State, Unit
from axisgame.side_games.air.setup import Flight
from axisgame.side_games.air.state import Side
from axisgame.side_games.air.types import PLAIN_BOMBER, Pilot

# Each by power, and then by the round from which it holds.
BOMBERS = {
    "USSR": {1: "obsolescent-bomber", 3: "medium-bomber", 6: "late-medium-bomber"},
    "Germany": {1: "medium-bomber", 3: "fast-medium-bomber"},
    "UK": {1: "medium-bomber", 3: "early-fortress", 6: "late-fortress"},
    "Japan": {1: "obsolescent-bomber", 3: "medium-bomber", 6: "late-medium-bomber"},
    "USA": {1: "early-fortress", 4: "late-fortress"},
}
FIGHTERS = {
    "USSR": {1: "early-fighter", 3: "line-fighter"},
    "Germany": {1: "line-fighter", 3: "heavy-fighter"},
    "UK": {1: "line-fighter"},
    "Japan": {1: "light-fighter", 4: "line-fighter"},
    "USA": {1: "early-fighter", 3: "escort-fighter"},
}
PILOTS = {
    "USSR": {1: Pilot.GREEN, 3: Pilot.AVERAGE, 6: Pilot.EXPERIENCED},
    "Germany": {1: Pilot.EXPERIENCED, 4: Pilot.AVERAGE, 7: Pilot.GREEN},
    "UK": {1: Pilot.AVERAGE, 3: Pilot.EXPERIENCED},
    "Japan": {1: Pilot.EXPERIENCED, 3: Pilot.AVERAGE, 5: Pilot.GREEN},
    "USA": {1: Pilot.GREEN, 2: Pilot.AVERAGE, 5: Pilot.EXPERIENCED},
}
CANNON_FROM = {"Germany": 5, "Japan": 7}  # on interceptors
JET_BOMBER_FROM = {"Germany": 6}
HEAVIEST = {"USA": "superfortress"}


def _now(state: State, dates: dict[int, str] | dict[int, Pilot] | None, otherwise: str) -> str:
    return dates[max(start for start in dates if start <= state.round)] if dates else otherwise


def _has(state: State, power: str, since: dict[str, int]) -> bool:
    return power in since and state.round >= since[power]


def bomber(state: State, unit: Unit) -> Flight:
    power = unit.owner
    if unit.kind != "bomber":
        return Flight("light-bomber")
    if state.knows(power, "heavy-bombers"):
        return Flight(HEAVIEST.get(power, "late-fortress"))
    if state.knows(power, "jet-power") and _has(state, power, JET_BOMBER_FROM):
        return Flight("arado-blitz")
    return Flight(_now(state, BOMBERS.get(power), PLAIN_BOMBER))


def fighter(state: State, unit: Unit, side: Side, leads: bool) -> Flight:
    """A side's leader is a grade better than the rest."""
    power, grades = unit.owner, list(Pilot)
    grade = grades.index(Pilot(_now(state, PILOTS.get(power), Pilot.AVERAGE))) + leads
    cannon = side is Side.INTERCEPTORS and _has(state, power, CANNON_FROM)
    if unit.kind != "fighter":
        type_ = "early-fighter"
    elif state.knows(power, "jet-power"):
        type_ = "cannon-jet" if cannon else "jet-fighter"
    else:
        type_ = "cannon-fighter" if cannon else _now(state, FIGHTERS.get(power), "line-fighter")
    return Flight(type_, side=side, pilot=grades[grade])
