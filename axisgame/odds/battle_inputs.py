"""All that bears on the battle for one region, as a value that can key a cache."""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import field, frozen

from axisgame.core.terms import Reads, Touches
from axisgame.engine.combat import battles, flak, forces
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.engine.operations import Step
from axisgame.engine.stats import list_price
from axisgame.engine.terms import At
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import COMBAT, COMBAT_MOVE, NONCOMBAT_MOVE, Battle, State
from axisgame.model.units import Unit
from axisgame.odds import plug_ins


class Abandoned(Exception):
    """The caller no longer wants the answer."""


class TooIntricate(Exception):
    """Only sampling can give these odds, or it would be quicker."""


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

    def approach(self) -> list[Step]:
        """What rules have still to do before the battles begin."""
        due = self.state.phase != COMBAT and not self.state.agenda
        early = (step for r in self.regions if due for step in At.BEFORE_FLAK.steps(self.state, r))
        return [*early, *battles.approach(self.state, self.regions)] if due else []

    def defenders(self) -> list[Unit]:
        return forces.defenders(self.state, self.region)


def inputs_at(
    state: State, region: str, keep_land: bool, abandoned: Callable[[], bool]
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
        state.rules,
        facts,
        tuple(map(state.at, seen)),
    )


def _declared(state: State) -> list[Battle]:
    """A battle that waits behind a mission has left the list for the agenda."""
    begun = [Battle(step.region) for step in state.agenda if isinstance(step, BeginBattle)]
    return [*state.battles, *begun, *battles.optional(state)]


def worth(state: State, units: Iterable[Unit]) -> int:
    """What they would cost their owners, without a discount on the first few bought."""
    counts = Counter((unit.owner, unit.kind) for unit in units)
    return sum(n * list_price(state, *key) for key, n in counts.items())
