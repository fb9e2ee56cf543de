"""Each side of a battle as the hits that it can take, in the order in which it takes them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import Factory, define, evolve

from axisgame.core.dice import Targets
from axisgame.engine import carriers
from axisgame.engine.combat import assault, forces, retreat
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.stats import stat
from axisgame.engine.terms import Adjust
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


class Life(NamedTuple):
    """One hit that a unit can take. The unit is lost with its last, and the rest are blank."""

    domain: Domain
    kind: str
    last: bool = False
    fights: bool = False  # a passenger does not
    captures: bool = False
    cargo: tuple[Unit, ...] = ()  # that goes down with it, and has no lives of its own
    deck: int = 0
    needs_deck: bool = False  # it is lost after the battle if no deck has room for it

    def takes(self, targets: Targets) -> bool:
        names = {self.kind, self.domain}
        return names.issuperset(targets.only) and names.isdisjoint(targets.never)


Lives = list[tuple[Unit, Life]]


@define(slots=False)
class Line:
    """A set of its lives, such as those that are lost, is a number with a bit for each."""

    lives: Lives
    _taking: dict[Targets, int] = Factory(dict)

    def __len__(self) -> int:
        return len(self.lives)

    def where(self, test: Callable[[Life], object]) -> int:
        return sum(1 << place for place, (_, life) in enumerate(self.lives) if test(life))

    @cached_property
    def whole(self) -> int:
        return (1 << len(self.lives)) - 1

    @cached_property
    def fighters(self) -> int:
        return self.where(lambda life: life.fights)

    @cached_property
    def captors(self) -> int:
        return self.where(lambda life: life.captures)

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """The lives of each unit, by its id."""
        found: dict[int, list[int]] = {}
        for place, (unit, _) in enumerate(self.lives):
            found.setdefault(unit.id, []).append(1 << place)
        return found

    def taking(self, targets: Targets) -> int:
        if targets not in self._taking:
            such = self.where(lambda life: life.takes(targets)) if targets else self.whole
            self._taking[targets] = such
        return self._taking[targets]

    def of(self, units: Iterable[Unit]) -> int:
        return sum(sum(self.places.get(unit.id, ())) for unit in units)

    def each(self, such: int) -> Iterator[tuple[Unit, Life]]:
        while such:
            yield self.lives[(such & -such).bit_length() - 1]
            such &= such - 1

    def units(self, such: int) -> list[Unit]:
        """Those whose last lives these are, with their cargo."""
        return [u for unit, life in self.each(such) if life.last for u in (unit, *life.cargo)]

    @cached_property
    def berths(self) -> list[tuple[int, int]]:
        """Each ship's last life, with the lives of a passenger that would go down with it."""
        guests = [unit for unit, life in self.lives if life.last and not life.fights]
        return [(self.places[u.aboard][-1], self.of([u])) for u in guests if u.aboard]

    def sunk(self, lost: int) -> int:
        for ship, passenger in self.berths:
            lost |= passenger if lost & ship else 0
        return lost

    @cached_property
    def _flying(self) -> int:
        return self.where(lambda life: life.needs_deck)

    @cached_property
    def _decks(self) -> int:
        return self.where(lambda life: life.deck)

    def after_landing(self, lost: int) -> int:
        """The losses once aircraft with nowhere to land are among them."""
        flying = self._flying & ~lost
        for _ in range(flying and sum(life.deck for _, life in self.each(self._decks & ~lost))):
            flying &= flying - 1
        return lost | flying

    def blockers(self, state: State) -> int:
        """The lives that keep a zone hostile."""
        idle = state.rules.with_trait[Trait.BLOCKS_NOTHING]
        return self.where(lambda life: life.domain is Domain.SEA and life.kind not in idle)


def in_order(state: State, region: str, units: Sequence[Unit]) -> list[Unit]:
    """Each unit once for each hit that it can take, as the engine would lose them."""
    # Units that are taken last are listed only if the hits would reach them.
    hits = Hits(len(units) * Stat.HITS.most if state.rules.with_trait[Trait.TAKEN_LAST] else 1)
    asked = TakeHits(region, tuple(unit.id for unit in units), (hits,), False).ask(state)
    return [unit for group in asked.groups for unit in group.units] if asked else []


def targets(state: State, region: str, attacking: bool) -> list[Unit]:
    passengers = forces.passengers(state, region) if attacking else []
    return forces.side(state, region, attacking) + passengers


def keeps_its_order(state: State, region: str, attacking: bool) -> bool:
    """Whether a side's lives, and their order, stay as they are while it falls."""
    if not (state.loss_orders or state.rules.on(Adjust.HITS)):
        return True
    units = targets(state, region, attacking)
    if state.rules.on(Adjust.HITS):
        (empty := state.copy()).lift(region, units + targets(state, region, not attacking))
        for unit in {(u.owner, u.kind): u for u in units}.values():
            (alone := empty.copy()).put(region, [unit])
            if forces.lives(alone, region, unit) != forces.lives(state, region, unit):
                return False
    # Allies follow the standing order of whoever has most units.
    orders = {state.loss_orders.get(unit.owner, ()) for unit in units}
    if len(orders) < 2:
        return True
    led = (evolve(state, loss_orders=dict.fromkeys(state.board.powers, o)) for o in orders)
    return len({tuple(in_order(each, region, units)) for each in led}) == 1


def line_up(state: State, region: str, attacking: bool, keep_land: bool = False) -> Line:
    laden = {unit.aboard for unit in state.at(region)}
    # One of each sort stands for the rest, since the engine is slow to put hundreds in order.
    sorts: dict[tuple[object, ...], list[Unit]] = {}
    for u in targets(state, region, attacking):
        key = u.owner, u.kind, u.damage, u.spent, u.status, u.aboard, u.id in laden and u.id
        sorts.setdefault(key, []).append(u)
    like = {units[0].id: units for units in sorts.values()}
    order = in_order(state, region, [units[0] for units in like.values()])
    left, lives = Counter(unit.id for unit in order), Lives()
    for unit in order:
        left[unit.id] -= 1
        life = _life(state, region, unit, attacking, last=not left[unit.id])
        lives += [(each, life) for each in like[unit.id]]
    if state.board.is_sea(region):
        lives = _with_decks_nearby(state, region, lives)
    elif keep_land:
        # The land unit that would have gone last of them goes last of all.
        troops = [i for i, (_, life) in enumerate(lives) if life.domain is Domain.LAND]
        lives += [lives.pop(place) for place in troops[-1:]]
    return Line(lives)


def _life(state: State, region: str, unit: Unit, attacking: bool, last: bool) -> Life:
    kind = state.kind(unit)
    if not last:
        return Life(kind.domain, kind.name)
    # Aircraft on a deck have lives of their own.
    sheltered = attacking and Trait.SHELTERS_GUESTS in kind.traits
    cargo = state.cargo(region, unit)
    fights = not attacking or unit.owner in state.acting
    return Life(
        kind.domain,
        kind.name,
        last,
        fights,
        fights and (state.board.is_sea(region) or forces.can_capture(state, unit)),
        tuple(load for load in cargo if sheltered or state.kind(load).domain is not Domain.AIR),
        stat(state, unit, Stat.DECK),
        not attacking and _needs_deck(state, region, unit),
    )


def _needs_deck(state: State, region: str, unit: Unit) -> bool:
    return (
        state.kind(unit).domain is Domain.AIR
        and state.board.is_sea(region)
        and all(map(state.board.is_sea, retreat.refuges(state, region, unit)))
    )


def _with_decks_nearby(state: State, zone: str, lives: Lives) -> Lives:
    """Room on the decks next door goes to the aircraft that would be the last to fall."""
    if not (homeless := [unit for unit, life in reversed(lives) if life.needs_deck]):
        return lives
    for place in retreat.refuges(state, zone, homeless[0]):
        homeless = carriers.stow(state.copy(), place, homeless)
    left = {unit.id for unit in homeless}
    return [(u, life._replace(needs_deck=life.needs_deck and u.id in left)) for u, life in lives]


def all_ashore(state: State, territory: str) -> State:
    """The position if every waiting troop landed."""
    twin = state.copy()
    for zone, unit in forces.waiting_to_land(state, territory):
        twin.lift(zone, [unit])
        status, route = unit.status | {Status.LANDED}, (zone, territory)
        twin.put(territory, [evolve(unit, aboard=None, shore="", status=status, route=route)])
    return twin


def gunships(state: State, region: str) -> list[Unit]:
    """The ships that have still to bombard it."""
    if state.battle and state.battle.region == region and state.battle.round:
        return []
    return [ship for _, ship in assault.gunships(state, region)]
