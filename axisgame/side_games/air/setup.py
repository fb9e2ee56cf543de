"""Setting a fight out, as a set fight or a scenario has it; and telling an impossible one."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from attrs import Factory, asdict, evolve, frozen

from axisgame.core.files import read_text
from axisgame.core.reading import parse_toml, read, under
from axisgame.core.refusal import BadFile, Refusal
from axisgame.model import names
from axisgame.side_games.air import damage, hexes, turns
from axisgame.side_games.air.orders import MANOEUVRES
from axisgame.side_games.air.state import CHANGE, GAME, LAST_TURN, Aircraft, Fate, Fight, Part, Side
from axisgame.side_games.air.types import AREAS, BOMBERS, PLAIN_BOMBER, TYPES, Pilot

MOST_AIRCRAFT = 200
SEATS: dict[str, str] = {side.value: side.title() for side in Side}
# Places in each formation, from its leader's. Further aircraft share these hexes.
_BOX = ((0, 0), (0, -1), (-1, 1), (-1, 0), (-1, -1), (-2, 1), (-2, 0), (0, -2), (-2, 2), (-3, 0))
_SCREEN = ((3, -2), (1, 2), (-1, -2), (-3, 2), (3, 0), (-4, 0))
_PATROL = ((0, 0), (1, -1), (0, 1), (1, 0), (2, -2), (0, 2), (2, -1), (1, 1))
_LEADER, _MEETING, _HEIGHT = hexes.at(5, 5), hexes.at(14, 5), 3


@frozen
class Flight:
    """Like aircraft. What is left out is as at the start of a fight."""

    type: str
    count: int = 1
    side: Side | None = None  # bombers raid; fighters intercept, unless this says otherwise
    pilot: Pilot = Pilot.AVERAGE
    at: tuple[int, ...] = ()  # column and row
    facing: str = ""
    height: int | None = None
    speed: int | None = None
    damage: dict[str, int] = Factory(dict)
    fires: tuple[str, ...] = ()
    loaded: bool | None = None


@frozen
class Plan:
    fight: str = ""  # a set fight, in place of what follows
    title: str = "An air battle"
    text: str = ""
    par: int = 1
    aircraft: tuple[Flight, ...] = ()
    spacing: int = 1  # hexes between neighbours in the bombers' formation
    stage: str = "move"  # or "fire" or "change", to begin there


@cache
def set_fights() -> dict[str, Plan]:
    return read(parse_toml(read_text(Path(__file__).with_name("fights.toml"))), dict[str, Plan])


def plan_of(arrangement: object) -> Plan:
    plan, fights = read(arrangement, Plan, f"side.{GAME}"), set_fights()
    if plan.aircraft:
        return plan
    with under("fight"):
        name = names.one_of(plan.fight, fights, "set fight") if plan.fight else next(iter(fights))
    return evolve(fights[name], spacing=plan.spacing)


def _aircraft(
    flight: Flight, numbers: Counter[str], plan: Plan, parts: frozenset[Part]
) -> Aircraft:
    type_ = names.one_of(flight.type, TYPES, "aircraft type")
    bomber = type_ in BOMBERS
    type_ = PLAIN_BOMBER if bomber and Part.CLASSES not in parts else type_
    side = Side.RAIDERS if bomber else flight.side or Side.INTERCEPTORS
    letter = "B" if bomber else "E" if side is Side.RAIDERS else "F"
    slots = {"B": _BOX, "E": _SCREEN, "F": _PATROL}[letter]
    q, r = slots[numbers[letter] % len(slots)]
    numbers[letter] += 1
    wide, (q0, r0) = plan.spacing if bomber else 1, _MEETING if letter == "F" else _LEADER
    if len(flight.at) not in (0, 2):
        raise Refusal("`at` is a column and a row.")
    place = hexes.at(*flight.at) if flight.at else (q0 + q * wide, r0 + r * wide)
    facing = names.one_of(
        flight.facing or ("west" if letter == "F" else "east"), hexes.FACINGS, "facing"
    )
    plane = Aircraft(
        f"{letter}{numbers[letter]}",
        type_,
        side,
        *place,
        hexes.FACINGS.index(facing),
        _HEIGHT + (not bomber) if flight.height is None else flight.height,
        TYPES[type_].speed if flight.speed is None else flight.speed,
        flight.pilot,
        TYPES[type_].bursts,
        bomber and flight.loaded is not False,
        {names.one_of(area, AREAS, "area"): count for area, count in flight.damage.items()},
        tuple(names.one_of(area, damage.CATCHES, "area that burns") for area in flight.fires),
    )
    if Part.CRIPPLED in parts and damage.is_crippling(plane):
        plane = damage.cripple(plane)
    return evolve(plane, speed=min(plane.speed, plane.top_speed))


def set_out(
    plan: Plan, seats: Mapping[str, str] = SEATS, parts: frozenset[Part] = frozenset(Part)
) -> Fight:
    """Its first step has still to be run."""
    if not 0 < sum(abs(flight.count) for flight in plan.aircraft) <= MOST_AIRCRAFT:
        raise BadFile(f"side.{GAME}: a fight has from 1 to {MOST_AIRCRAFT} aircraft.")
    numbers, planes = Counter[str](), list[Aircraft]()
    with under(f"side.{GAME}"):
        for flight in plan.aircraft:
            planes += [_aircraft(flight, numbers, plan, parts) for _ in range(flight.count)]
        stage = names.one_of(plan.stage, ("move", "fire", "change"), "stage")
    if not any(flight.speed for flight in plan.aircraft):
        # The formation flies at the pace of its slowest.
        pace = min((plane.speed for plane in planes if plane.loaded), default=6)
        planes = [evolve(p, speed=min(p.speed, pace)) if p.is_bomber else p for p in planes]
    fight = Fight(plan.title, dict(seats), {plane.name: plane for plane in planes}, plan.par, parts)
    fight.impulse = {"move": 1, "fire": CHANGE - 1, "change": CHANGE}[stage]
    fight.agenda = (
        (*turns.firing(planes), turns.EndImpulse()) if stage == "fire" else (turns.BeginImpulse(),)
    )
    if fault := first_fault(fight):
        raise BadFile(f"side.{GAME}: {fault}")
    return fight


def first_fault(fight: Fight) -> str | None:
    if fight.seats.keys() != SEATS.keys() or len(set(fight.seats.values())) != len(SEATS):
        return "a fight has a seat for the raiders, and another for the interceptors."
    if not (1 <= fight.turn <= LAST_TURN and 1 <= fight.impulse <= CHANGE):
        return f"a fight has {LAST_TURN} turns of {CHANGE - 1} impulses and a change phase."
    if len(fight.aircraft) > MOST_AIRCRAFT:
        return f"a fight has at most {MOST_AIRCRAFT} aircraft."
    for name, plane in fight.aircraft.items():
        if fault := _aircraft_fault(plane) or (name != plane.name and "has another name"):
            return f"{name[:40]} {fault}."
    for step in fight.agenda:
        fields: dict[str, Any] = asdict(step) if step.tag.startswith("air.") else {"name": ""}  # type: ignore[arg-type]
        named = [*fields.get("names", ()), *(fields[k] for k in ("name", "target") if k in fields)]
        areas = {*fields.get("areas", ()), fields.get("aim") or AREAS[0]}
        counts = (fields.get(key, 1) for key in ("hits", "each"))
        if (
            {*named} - fight.aircraft.keys()
            or areas - {*AREAS}
            or ("roller" in fields and fields["roller"] not in fight.seats.values())
            or any(not 0 < n < 10 for n in counts)
        ):
            return "the fight is waiting on a step that cannot be taken."
    return None


def _aircraft_fault(plane: Aircraft) -> str | None:
    if plane.type not in TYPES or plane.last not in ("", *MANOEUVRES) or len(plane.name) > 4:
        return "is no aircraft that this version knows"
    if plane.is_bomber and plane.side is not Side.RAIDERS:
        return "is a bomber among the interceptors"
    if not plane.is_bomber and (plane.loaded or plane.crippled or plane.must_dive):
        return "is a fighter, and so neither loaded nor crippled"
    flying = plane.fate is Fate.FLYING
    if flying and not hexes.on_field(plane.place):
        return f"is off the field, which has {hexes.COLUMNS} columns and {hexes.ROWS} rows, from 0"
    if not (0 <= plane.facing < 6 and 0 <= plane.height <= hexes.CEILING and 1 <= plane.speed <= 6):
        return f"must have a height from 0 to {hexes.CEILING}, a speed from 1 to 6, and a facing"
    if not 0 <= plane.bursts <= plane.kind.bursts or {*plane.fires} - damage.CATCHES.keys():
        return "has ammunition or fires that it cannot have"
    for area, count in plane.damage.items():
        if area not in AREAS or not 0 <= count <= plane.kind.size(area) - flying:
            return f"cannot fly with that damage to its {area[:40]}"
    return None
