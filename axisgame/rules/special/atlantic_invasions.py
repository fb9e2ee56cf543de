from attrs import frozen

from axisgame.plugin import (
    At,
    Attempt,
    EventKind,
    Forbid,
    Occasion,
    Permit,
    Play,
    RollStep,
    Rule,
    State,
    Step,
    Throw,
    call_off,
    carrier_of,
    forces,
    tell,
)

rule = Rule.beside(__file__)
NORWAY = ("Norway", "Finland-Norway")  # on the redrawn board, and on Classic's
BRITAIN, FRANCE, ALLY, NEEDED = "United Kingdom", "Western Europe", "UK", 6
PASSED, FAILED = "norway: landing allowed", "norway: landing foiled"


def _zones_between(state: State, port: str, zone: str) -> int:
    """The fewest zones that a voyage from the port crosses, up to three."""
    regions = state.board.regions
    if port in regions[zone].adjacent:
        return 1
    near = (other for other in regions[zone].adjacent if regions[other].sea)
    return 2 if any(port in regions[other].adjacent for other in near) else 3


@rule.on(Forbid.LAND)
def across_one_zone(state: State, attempt: Attempt) -> str | None:
    unit, zone, shore = attempt.unit, attempt.origin, attempt.destination
    regions = state.board.regions
    if unit.owner == "USSR":
        return "The USSR makes no assault from the sea."
    if shore in NORWAY and FAILED in state.used:
        return f"This turn's roll for a landing in {shore} has failed."
    if shore == FRANCE and _is_allied(state) and unit.port not in ("", BRITAIN):
        return (
            f"The Allies assault {FRANCE} only from {BRITAIN}, "
            f"and the {unit.kind} boarded in {unit.port}."
        )
    if "atlantic" not in regions[zone].tags:
        return None
    if unit.port:
        crossed = _zones_between(state, unit.port, zone)
    else:
        # A scenario has put it at sea, so its voyage is counted from there.
        crossed = len(carrier_of(state, zone, unit).route) or 1
    far = shore == "Spain" or "africa" in regions[shore].tags
    relief = (unit.port, shore) == ("Eastern Canada", BRITAIN) and _is_allied(state)
    if crossed <= (2 if relief or (far and unit.port == BRITAIN) else 1):
        return None
    boarded = f", and the {unit.kind} boarded in {unit.port}" * bool(unit.port)
    return f"In the Atlantic troops assault across only one sea zone{boarded}."


def _is_allied(state: State) -> bool:
    return state.allied(state.power, ALLY)


@rule.on(Permit.STAY_ABOARD)
def off_the_coast(state: State, attempt: Attempt) -> bool:
    return until_the_roll(state, attempt.destination)


def until_the_roll(state: State, shore: str) -> bool:
    return shore in NORWAY and _is_allied(state) and PASSED not in state.used


@rule.on(At.APPROACH)
def off_norway(state: State, at: Occasion) -> list[Step]:
    region = at.region
    waiting = until_the_roll(state, region) and forces.waiting_to_land(state, region)
    return [RollForNorway(region)] * bool(waiting)


@frozen
class RollForNorway(RollStep):
    tag = "special.norway"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        purpose = f"landing in {self.region}"
        return (Throw(state.power, 1, purpose, NEEDED, or_more=True, harmless=True),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state = play.state
        state.used |= {PASSED if throws[0].hits else FAILED}
        how = "can go ahead" if throws[0].hits else f"needed a {NEEDED}"
        text = rule.card.says(f"The landing in {self.region} {how}.")
        tell(play, EventKind.NOTE, text, state.power, self.region)
        zones = dict.fromkeys(zone for zone, _ in forces.waiting_to_land(state, self.region))
        for zone in () if throws[0].hits else zones:
            call_off(play, zone, self.region)
