"""AA fire, at every flight that crossed or attacks a gun's territory."""

from collections import Counter

from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.engine import control
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.combat.missions import missions
from axisgame.engine.operations import Play, RollStep, Step, tell
from axisgame.engine.stats import stat_of
from axisgame.engine.terms import FLAK_SALVO, Adjust, Amount
from axisgame.model import phrases
from axisgame.model.state import NONCOMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def _crew(gun: Unit) -> str:
    """Who fires it: a gun overrun this turn still fires for those who lost it."""
    return gun.taken_from or gun.owner


def guns_over(state: State, territory: str) -> list[Unit]:
    return [
        gun
        for gun in state.at(territory)
        if (gun.aboard is None or Trait.FIRES_AFLOAT in state.kind(gun).traits)
        and not state.allied(state.power, _crew(gun))
        and stat_of(state, _crew(gun), gun.kind, Stat.FLAK, unit=gun)
    ]


def guns_on_the_way(state: State, region: str) -> list[Unit]:
    """Those that fire at a passing flight. Guns afloat only defend their ships."""
    return [] if state.board.is_sea(region) else guns_over(state, region)


def dice(state: State, over: str, aircraft: int) -> tuple[Throw, ...]:
    """One gun rolls a die an aircraft, beside any to which a rule gives dice of their own."""
    counts, silent = Counter[Unit](), []
    like: dict[tuple[str, str], Unit] = {}
    for gun in guns_over(state, over):
        gun = like.setdefault((_crew(gun), gun.kind), gun)
        if own := Adjust.FLAK_DICE.total(state, 0, _crew(gun), over, gun):
            counts[gun] += own
        else:
            silent.append(gun)
    for gun in silent[:1]:
        counts[gun] = Adjust.FLAK_DICE.total(state, aircraft, _crew(gun), over, gun)
    return tuple(
        Throw(
            control.commander(state, _crew(gun), over),
            count,
            gun.kind,
            stat_of(state, _crew(gun), gun.kind, Stat.FLAK, unit=gun),
            kind=gun.kind,
        )
        for gun, count in counts.items()
    )


def rules_on_dice(state: State, over: str, aircraft: int) -> list[str]:
    """The rules that change how many dice the guns roll."""
    asked = (Amount(aircraft, _crew(gun), over, gun) for gun in guns_over(state, over))
    return [rule for each in asked for rule in Adjust.FLAK_DICE.by_rule(state, each)]


def draws_flak(state: State, mission: str) -> bool:
    return not mission or missions(state)[mission].draws_flak


def barrages(state: State) -> list["Barrage"]:
    """Fire along each route, in the order flown, and then over each target."""
    passing: dict[tuple[str, ...], list[int]] = {}
    arriving: dict[tuple[str, str], list[int]] = {}
    for region, unit in state.acting_units():
        if state.kind(unit).domain is not Domain.AIR or not draws_flak(state, unit.mission):
            continue
        if state.phase == NONCOMBAT_MOVE and Status.PRESSING not in unit.status:
            continue
        # A scenario can begin with aircraft already over their target.
        if unit.route or control.is_hostile(state, unit.owner, region):
            passing.setdefault((unit.mission, *unit.route), []).append(unit.id)
            arriving.setdefault((region, unit.mission), []).append(unit.id)
    flights = [
        (over, route[-1], ids)
        for (_, *route), ids in passing.items()
        for over in dict.fromkeys(route[1:])
        if over != route[-1] and not state.board.is_sea(over)
    ]
    flights += [(region, region, ids) for (region, _), ids in arriving.items()]
    return [Barrage(over, end, tuple(ids)) for over, end, ids in flights if guns_over(state, over)]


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
        if aircraft and any(throw.count for throw in dice(state, self.over, len(aircraft))):
            bound = f", bound for {self.region}" if self.region != self.over else ""
            bound += state.rules.credit(rules_on_dice(state, self.over, len(aircraft)))
            text = f"AA fire over {self.over} at {phrases.force(state.rules, aircraft)}{bound}."
            guns = [Unit(gun.id, gun.kind, _crew(gun)) for gun in guns_over(state, self.over)]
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
        throws = [*dice(state, self.over, len(self.flight))]
        return tuple(next((c.call(state, throws) for c in state.rules.on(FLAK_SALVO)), throws))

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
