"""AA fire, at every flight that crossed or attacks a gun's territory."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.combat.missions import Raid, missions
from axisgame.engine.operations import Play, RollStep, Step, tell
from axisgame.engine.stats import stat_of
from axisgame.engine.terms import FLAK_SALVO, Adjust, Amount, Permit
from axisgame.model import phrases
from axisgame.model.state import NONCOMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def _crew(gun: Unit) -> str:
    """Who fires it: a gun overrun this turn still fires for those who lost it."""
    return gun.taken_from or gun.owner


def _guns(state: State, territory: str, ignoring: Trait) -> list[Unit]:
    idle = state.rules.with_trait[ignoring]
    return [
        gun
        for gun in state.at(territory)
        if (gun.aboard is None or Trait.FIRES_AFLOAT in state.kind(gun).traits)
        and not state.allied(state.power, _crew(gun))
        and stat_of(state, _crew(gun), gun.kind, Stat.FLAK, unit=gun)
        and gun.kind not in idle
    ]


def guns_over(state: State, territory: str, mission: str = "") -> list[Unit]:
    """Those that fire at a flight whose target it is."""
    raid = mission and isinstance(missions(state)[mission], Raid)
    return _guns(state, territory, Trait.IGNORES_RAIDS if raid else Trait.IGNORES_ATTACKS)


def guns_on_the_way(state: State, region: str, combat: bool = True) -> list[Unit]:
    """Those that fire at a passing flight. Guns afloat only defend their ships."""
    watchful = state.rules.with_trait[Trait.FIRES_IN_NONCOMBAT]
    if state.board.is_sea(region) or not (combat or watchful):
        return []
    guns = _guns(state, region, Trait.IGNORES_OVERFLIGHTS)
    return guns if combat else [g for g in guns if g.kind in watchful and not g.taken_from]


def evades(state: State, unit: Unit, over: str) -> bool:
    return Permit.EVADE.granted(state, unit.owner, (unit,), (over,), unit.mission)


def dice(state: State, over: str, guns: Iterable[Unit], aircraft: int) -> tuple[Throw, ...]:
    """The best gun rolls a die an aircraft, beside any to which a rule gives dice of their own."""

    def need(gun: Unit) -> int:
        return stat_of(state, _crew(gun), gun.kind, Stat.FLAK, unit=gun)

    counts, silent = Counter[Unit](), []
    like: dict[tuple[str, str], Unit] = {}
    for gun in guns:
        gun = like.setdefault((_crew(gun), gun.kind), gun)
        if own := Adjust.FLAK_DICE.total(state, 0, _crew(gun), over, gun):
            counts[gun] += own
        else:
            silent.append(gun)
    for gun in sorted(silent, key=need, reverse=True)[:1]:
        counts[gun] = Adjust.FLAK_DICE.total(state, aircraft, _crew(gun), over, gun)
    return tuple(
        Throw(control.commander(state, _crew(gun), over), count, gun.kind, need(gun), kind=gun.kind)
        for gun, count in counts.items()
    )


def as_salvo(state: State, throws: Sequence[Throw]) -> tuple[Throw, ...]:
    """The dice that are really rolled."""
    return tuple(next((c.call(state, [*throws]) for c in state.rules.on(FLAK_SALVO)), throws))


def rules_on_dice(state: State, over: str, aircraft: int) -> list[str]:
    """The rules that change how many dice the guns roll."""
    asked = (Amount(aircraft, _crew(gun), over, gun) for gun in guns_over(state, over))
    return [rule for each in asked for rule in Adjust.FLAK_DICE.by_rule(state, each)]


def draws_flak(state: State, mission: str) -> bool:
    return not mission or missions(state)[mission].draws_flak


def barrages(state: State) -> list["Barrage"]:
    """Fire along each route, in the order flown, and then over each target."""
    passing: dict[tuple[str, ...], list[Unit]] = {}
    arriving: dict[tuple[str, str], list[Unit]] = {}
    for region, unit in state.acting_units():
        if state.kind(unit).domain is not Domain.AIR or not draws_flak(state, unit.mission):
            continue
        if state.phase == NONCOMBAT_MOVE and Status.PRESSING not in unit.status:
            continue
        # A scenario can begin with aircraft already over their target.
        if unit.route or control.is_hostile(state, unit.owner, region):
            passing.setdefault((unit.mission, *unit.route), []).append(unit)
            arriving.setdefault((region, unit.mission), []).append(unit)
    flights = [
        (over, route[-1], units)
        for (_, *route), units in passing.items()
        for over in dict.fromkeys(route[1:])
        if over != route[-1] and not state.board.is_sea(over)
    ]
    flights += [(region, region, units) for (region, _), units in arriving.items()]
    return [barrage for flight in flights for barrage in _barrages_at(state, *flight)]


def in_noncombat(state: State, aircraft: Sequence[Unit], route: Sequence[str]) -> list["Barrage"]:
    """The fire that a non-combat flight draws as it is made."""
    crossed = (r for r in dict.fromkeys(route[1:-1]) if guns_on_the_way(state, r, combat=False))
    return [each for over in crossed for each in _barrages_at(state, over, route[-1], aircraft)]


def guns_at(state: State, over: str, region: str, flight: Iterable[int]) -> list[Unit]:
    """The guns that fire at a flight, which stands in `region`."""
    ids = set(flight)
    for unit in (unit for unit in state.at(region) if unit.id in ids):
        if over == region:
            return guns_over(state, over, unit.mission)
        combat = state.phase != NONCOMBAT_MOVE or Status.PRESSING in unit.status
        return guns_on_the_way(state, over, combat)
    return []


def is_by_kind(state: State, guns: Iterable[Unit]) -> bool:
    return any(Trait.FIRES_BY_KIND in state.kind(gun).traits for gun in guns)


def _barrages_at(state: State, over: str, end: str, flight: Sequence[Unit]) -> list["Barrage"]:
    guns, groups = guns_at(state, over, end, [flight[0].id]), dict[int, list[int]]()
    by_kind = is_by_kind(state, guns)
    for unit in flight if guns else ():
        if not evades(state, unit, over):
            groups.setdefault(by_kind * state.rules.ranks[unit.kind], []).append(unit.id)
    return [Barrage(over, end, tuple(groups[rank])) for rank in sorted(groups)]


def _flight(state: State, region: str, ids: tuple[int, ...]) -> list[Unit]:
    """Less any that have been turned back from their mission."""
    there = (unit for unit in state.at(region) if unit.id in ids)
    return [unit for unit in there if not (unit.mission and Status.STOOD_DOWN in unit.status)]


@frozen
class Barrage(Step):
    tag = "barrage"
    over: str
    region: str  # where the flight stands on the board
    flight: tuple[int, ...]

    def run(self, play: Play) -> None:
        state = play.state
        aircraft = _flight(state, self.region, self.flight)
        firing = guns_at(state, self.over, self.region, self.flight)
        if aircraft and any(t.count for t in dice(state, self.over, firing, len(aircraft))):
            bound = f", bound for {self.region}" if self.region != self.over else ""
            bound += state.rules.credit(rules_on_dice(state, self.over, len(aircraft)))
            text = f"AA fire over {self.over} at {phrases.force(state.rules, aircraft)}{bound}."
            guns = [Unit(gun.id, gun.kind, _crew(gun)) for gun in firing]
            tell(play, EventKind.BATTLE, text, state.power, self.over, [*aircraft, *guns])
            ids = tuple(unit.id for unit in aircraft)
            play.next(RollFlak(self.over, self.region, ids), AfterFlak(self.over, self.region, ids))


@frozen
class RollFlak(RollStep):
    tag = "roll-flak"
    over: str
    region: str
    flight: tuple[int, ...]

    def throws(self, state: State) -> tuple[Throw, ...]:
        guns = guns_at(state, self.over, self.region, self.flight)
        return as_salvo(state, dice(state, self.over, guns, len(self.flight)))

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        if hits := sum(throw.hits for throw in throws):
            play.next(
                TakeHits(self.region, self.flight, (Hits(hits),), at_once=True, outright=True)
            )


@frozen
class AfterFlak(Step):
    tag = "after-flak"
    over: str
    region: str
    flight: tuple[int, ...]

    def run(self, play: Play) -> None:
        down = len(self.flight) - len(_flight(play.state, self.region, self.flight))
        outcome = f"shoots down {down} of {len(self.flight)}" if down else "misses"
        text = f"AA fire over {self.over} {outcome}."
        tell(play, EventKind.RESULT, text, play.state.power, self.over)
