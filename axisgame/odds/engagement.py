"""All that bears on the battle for one region, as a value that can key a cache."""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import field, frozen

from axisgame.engine.combat import battles, flak, forces
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.engine.stats import stat_of
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import COMBAT_MOVE, Battle, State
from axisgame.model.units import Stat, Unit


class Abandoned(Exception):
    """The caller no longer wants the answer."""


@frozen
class Engagement:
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

    def defenders(self) -> list[Unit]:
        return forces.defenders(self.state, self.region)


def engagement_at(
    state: State, region: str, keep_land: bool, abandoned: Callable[[], bool]
) -> Engagement | None:
    planning = state.phase == COMBAT_MOVE
    listed = battles.planned(state) if planning else _declared(state)
    fought = [*listed, *([Battle(state.battle.region)] if state.battle else [])]
    zones = tuple(dict.fromkeys(zone for zone, _ in forces.waiting_to_land(state, region)))
    if Battle(region) not in fought and not any(Battle(zone) in fought for zone in zones):
        return None
    regions = (*zones, region)
    coming = flak.barrages(state) if planning else state.agenda
    barrages = tuple(s for s in coming if isinstance(s, flak.Barrage) and s.region in regions)
    near = [*regions, *state.board.regions[region].adjacent, *(b.over for b in barrages)]
    facts = (
        (state.board.name, state.power, state.acting, state.round, state.phase, state.embattled),
        state.rules.hooks,
        (state.tech, state.memory, state.loss_orders, state.owners, state.battle, state.agenda),
    )
    # Of the neighbours only the sea matters, for the ships that may bombard from it.
    seen = [r for r in near if r in regions or state.board.is_sea(r)] + [b.over for b in barrages]
    return Engagement(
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
    return [*state.battles, *begun]


def worth(state: State, units: Iterable[Unit]) -> int:
    """What they would cost their owners, without a discount on the first few bought."""
    many = Counter(dict.fromkeys(state.rules.kinds, Stat.COST.most))
    counts = Counter((unit.owner, unit.kind) for unit in units)
    return sum(n * stat_of(state, *key, Stat.COST, many) for key, n in counts.items())
