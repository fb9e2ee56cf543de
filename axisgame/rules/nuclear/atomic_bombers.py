from collections.abc import Sequence

from attrs import evolve, frozen

from axisgame.plugin import (
    COMBAT_MOVE,
    ORDER,
    Attempt,
    Domain,
    EventKind,
    Forbid,
    Hits,
    Mission,
    Pick,
    Play,
    Refusal,
    RollStep,
    Rule,
    State,
    Status,
    Step,
    TakeHits,
    Throw,
    Unit,
    complex_fault,
    control,
    destroy,
    flying,
    forces,
    phrases,
    tell,
    with_status,
)
from axisgame.rules.nuclear.blast import BOMB, Blast, ready_bombs

rule = Rule.beside(__file__)

ADVANCE = "atomic-bombers"
BOMBER = "bomber"


class AtomicRun(Mission):
    draws_flak = False
    payload = BOMB

    def crew(self, state: State) -> tuple[Pick, ...]:
        return (Pick(1, BOMBER),)

    def unit_fault(self, state: State, unit: Unit) -> str | None:
        if ADVANCE not in state.tech[unit.owner]:
            return rule.card.says(f"{unit.owner} has not developed Atomic Bombers.")
        if unit.kind != BOMBER:
            return rule.card.says(f"The {unit.kind} cannot drop a bomb.")
        if unit.route:
            return rule.card.says("The bomber must start the turn with the bomb, and has flown.")
        return None

    def depart(self, play: Play, aircraft: Sequence[Unit], origin: str) -> None:
        state = play.state
        bombs = [] if state.board.is_sea(origin) else ready_bombs(state, origin)
        if len(bombs) < len(aircraft):
            have = phrases.amount(len(bombs), "bomb")
            raise Refusal(
                rule.card.says(f"Each bomber needs a bomb, and {origin} has {have} ready.")
            )
        state.put(origin, [evolve(b, aboard=p.id) for b, p in zip(bombs, aircraft, strict=False)])

    def strike(self, territory: str) -> Step:
        return Drop(territory, self.name)


class AtComplex(AtomicRun):
    name = "nuke complex"
    title = "an atomic raid"

    def target_fault(self, state: State, territory: str) -> str | None:
        fault = complex_fault(state, territory)
        return fault and rule.card.says(fault)


class AtUnits(AtomicRun):
    name = "nuke units"
    title = "an atomic attack"

    def target_fault(self, state: State, territory: str) -> str | None:
        if state.board.is_sea(territory) or not forces.defenders(state, territory):
            return rule.card.says(f"There is no enemy army in {territory}.")
        landing = [unit for _, unit in forces.waiting_to_land(state, territory)]
        there = (
            u for u in forces.attackers(state, territory) if not control.is_irregular(state, u)
        )
        troops = (*there, *landing, *forces.waiting_to_jump(state, territory))
        if any(state.kind(unit).domain is Domain.LAND for unit in troops):
            return rule.card.says(
                f"Land units are attacking {territory}, so its army cannot be bombed."
            )
        return None


rule.on(ORDER)(AtComplex())
rule.on(ORDER)(AtUnits())


def _struck(territory: str) -> str:
    """Its mark for the rest of the turn, since the bomber may be gone before a second attack."""
    return f"{AtUnits.name}: {territory}"


@rule.on(Forbid.MOVE)
def no_troops_under_the_bomb(state: State, attempt: Attempt) -> str | None:
    route = attempt.route
    marching = state.phase == COMBAT_MOVE and state.kind(attempt.unit).domain is Domain.LAND
    if marching and flying(state, route[-1], AtUnits.name):
        return f"The army in {route[-1]} is to be bombed, so no land unit may attack it this turn."
    if marching and _struck(route[-1]) in state.used:
        return f"The army in {route[-1]} was bombed, so no land unit may attack it this turn."
    return None


@frozen
class Drop(Step):
    """One bomb; the next follows as a strike of its own."""

    tag = "nuclear.drop"
    region: str
    mission: str
    first: bool = True

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        planes = flying(state, region, self.mission)
        bombs = [load for p in planes for load in state.cargo(region, p) if load.kind == BOMB]
        army = forces.defenders(state, region)
        if not bombs or (self.mission == AtUnits.name and not army):
            return
        if not self.first:
            text = f"{state.power} drops another bomb on {region}."
            tell(play, EventKind.BATTLE, text, state.power, region, planes[:1])
        destroy(play, region, bombs[:1], ", dropped")
        if self.mission == AtUnits.name:
            state.used |= {_struck(region)}
            hidden = (u for u in forces.attackers(state, region) if control.is_irregular(state, u))
            state.put(region, [with_status(unit, Status.STOOD_DOWN) for unit in hidden])
        strike: Step = Blast(region) if self.mission == AtComplex.name else Firestorm(region)
        play.next(strike, evolve(self, first=False))


@frozen
class Firestorm(RollStep):
    tag = "nuclear.firestorm"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, 1, "atomic strike"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        army = tuple(unit.id for unit in forces.defenders(play.state, self.region))
        hits = min(throws[0].faces[0], (len(army) + 1) // 2)
        play.next(
            TakeHits(self.region, army, (Hits(hits),), at_once=True, outright=True),
            Toll(self.region, len(army)),
        )


@frozen
class Toll(Step):
    tag = "nuclear.toll"
    region: str
    army: int

    def run(self, play: Play) -> None:
        lost = self.army - len(forces.defenders(play.state, self.region))
        text = f"The bomb destroys {lost} of {phrases.amount(self.army, 'unit')} in {self.region}."
        tell(play, EventKind.RESULT, text, play.state.power, self.region)
