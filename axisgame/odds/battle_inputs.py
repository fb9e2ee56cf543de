"""All that bears on the battle for one region, as a value that can key a cache."""

from collections.abc import Callable

from attrs import define, field, frozen

from axisgame.core.refusal import Refusal
from axisgame.core.terms import Reads, Touches
from axisgame.engine.combat import battles, flak, forces
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, Battle, State
from axisgame.model.units import Unit
from axisgame.odds import plug_ins
from axisgame.odds.plan import TO_THE_END, Plan

MOST_UNITS = 500  # on a side


class TooLarge(Refusal):
    """A battle past the calculator's limit."""


def check_size(count: int) -> None:
    if count > MOST_UNITS:
        raise TooLarge(f"Odds are given for up to {MOST_UNITS} units a side, and this has {count}.")


class Abandoned(Exception):
    """The caller no longer wants the answer."""


class TooIntricate(Exception):
    """This way of working out the odds cannot give them."""


class TooSlow(Exception):
    """The exact odds would take longer than was allowed."""


@define
class Budget:
    """Work is counted in rough milliseconds, and not timed, so that every machine answers alike."""

    left: float
    abandoned: Callable[[], bool] = lambda: False

    def spend(self, work: float) -> None:
        self.left -= work
        if self.abandoned():
            raise Abandoned
        if self.left < 0:
            raise TooSlow


@frozen
class BattleInputs:
    """Two are equal if they would be fought alike, whatever has moved elsewhere."""

    state: State = field(eq=False)
    abandoned: Callable[[], bool] = field(eq=False)
    region: str
    zones: tuple[str, ...]  # to be cleared before troops land
    battles: tuple[Battle, ...]  # still to begin, in those regions
    barrages: tuple[flak.Barrage, ...]  # still to be fired
    keep_land: bool
    plan: Plan
    rules: RuleSet = field(hash=False)
    facts: tuple[object, ...] = field(hash=False)
    units: tuple[tuple[Unit, ...], ...]

    @property
    def regions(self) -> tuple[str, ...]:
        return (*self.zones, self.region)

    @property
    def under_way(self) -> bool:
        return self.state.battle is not None and self.state.battle.region in self.regions

    def attackers(self) -> list[Unit]:
        """With those that have yet to land."""
        return battles.attacking_force(self.state, Battle(self.region))

    def defenders(self) -> list[Unit]:
        return forces.defenders(self.state, self.region)


def inputs_at(
    state: State,
    region: str,
    keep_land: bool,
    abandoned: Callable[[], bool],
    plan: Plan = TO_THE_END,
) -> BattleInputs | None:
    planning = state.phase == COMBAT_MOVE
    listed = battles.planned(state) if planning else _declared(state)
    fought = [*listed, *([Battle(state.battle.region)] if state.battle else [])]
    zones = tuple(dict.fromkeys(zone for zone, _ in forces.waiting_to_land(state, region)))
    if Battle(region) not in fought and not any(Battle(zone) in fought for zone in zones):
        return None
    regions = (*zones, region)
    pressing = state.phase == NONCOMBAT_MOVE and not state.agenda
    coming = flak.barrages(state) if planning or pressing else state.agenda
    barrages = tuple(s for s in coming if isinstance(s, flak.Barrage) and s.region in regions)
    near = [*regions, *state.board.regions[region].adjacent, *(b.over for b in barrages)]
    state = state.copy()  # the cache outlives the caller's hold on it
    reads = max((t.reads for t in state.rules.touching(Touches.BATTLE)), default=Reads.REGION)
    facts = (
        (state.board, state.power, state.acting, state.round, state.phase, state.embattled),
        (state.rules.clauses, state.effects, state.counts, state.used),
        (state.tech, state.memory, state.loss_orders, state.owners, state.battle, state.agenda),
        (state.cash, state.taken, state.side_games, state.purchases),
        state
        if reads is Reads.BOARD or state.rules.reads_board or plug_ins.in_force(state)
        else None,
    )
    # Ships may bombard from next door, and under some rules others may come from there.
    called = reads is Reads.NEIGHBOURS
    seen = [r for r in near if called or r in regions or state.board.is_sea(r)]
    seen += [barrage.over for barrage in barrages]
    return BattleInputs(
        state,
        abandoned,
        region,
        zones,
        tuple(battle for battle in listed if battle.region in regions),
        barrages,
        keep_land and not state.board.is_sea(region),
        plan,
        state.rules,
        facts,
        tuple(map(state.at, seen)),
    )


def _declared(state: State) -> list[Battle]:
    """A battle that waits behind a mission has left the list for the agenda."""
    begun = [Battle(step.region) for step in state.agenda if isinstance(step, BeginBattle)]
    return [*state.battles, *begun, *battles.optional(state)]
