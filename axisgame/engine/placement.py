"""Placing new units, within the limits of the complexes."""

import sys
from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from axisgame.core.events import Happening, Tally
from axisgame.core.matching import Matching
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control, hooks
from axisgame.engine.play import Play, tell, with_status
from axisgame.model import words
from axisgame.model.actions import Pick, Place
from axisgame.model.state import Purchase, State
from axisgame.model.units import Domain, Status, Trait, Unit

NO_LIMIT = sys.maxsize


def waiting(state: State) -> Counter[str]:
    return Counter(purchase.kind for purchase in state.purchases if not purchase.region)


def limits(state: State) -> dict[str, int]:
    """Each complex that can produce this turn, and how many units."""
    found = {}
    for name in sorted(state.units):
        plant = control.complex_in(state, name)
        if (
            plant
            and plant.owner == state.power
            and Status.NEW not in plant.status
            and control.owned_all_turn(state, state.power, name)
        ):
            region = state.board.regions[name]
            original = region.owner == state.power and name in state.starting_complexes
            found[name] = NO_LIMIT if original else max(1, region.value)
            for hooked in state.rules.on(hooks.OUTPUT):
                found[name] = max(0, hooked.call(state, name, found[name]))
    return found


def _sources(state: State, plants: Iterable[str], region: str) -> list[str]:
    """The complexes that can put a unit in this region."""
    near = state.board.regions[region].adjacent if state.board.is_sea(region) else (region,)
    return [plant for plant in plants if plant in near]


def _needs_complex(state: State, kind: str) -> bool:
    return Trait.BUILT_ON_SITE not in state.rules.kinds[kind].traits


def _output(state: State, plants: dict[str, int]) -> Matching[str]:
    """The complexes with this turn's placements charged to them; a ship may draw on either."""
    output = Matching(plants)
    for purchase in state.purchases:
        if purchase.region and _needs_complex(state, purchase.kind):
            output.add(_sources(state, plants, purchase.region))
    return output


def room(state: State, region: str) -> int:
    """How many more units the complexes can put in a region."""
    plants = limits(state)
    sources = _sources(state, plants, region)
    if any(plants[source] == NO_LIMIT for source in sources):
        return NO_LIMIT
    output, count = _output(state, plants), 0
    while output.add(sources):
        count += 1
    return count


def _site_fault(state: State, plants: dict[str, int], kind: str, region: str) -> str | None:
    power, name = state.power, words.sentence(words.plural(state.rules, kind))
    is_ship = state.rules.kinds[kind].domain is Domain.SEA
    if is_ship != state.board.is_sea(region):
        if is_ship:
            return f"{name} are placed in a sea zone beside a complex, not on land."
        return f"New {name.lower()} go on land: nothing is placed aboard ships."
    if fault := control.entry_fault(state, Unit(0, kind, power), region):
        return fault
    if is_ship:
        if not _sources(state, plants, region):
            return f"{power} has no complex beside {region} that can produce this turn."
        opened = (hooked.call(state, region) for hooked in state.rules.on(hooks.OPEN_PORT))
        if control.is_hostile(state, power, region) and not any(opened):
            return f"Enemy ships are in {region}, so no ship can be placed there."
        return None
    if state.owners.get(region) != power:
        return f"{power} does not own {region}."
    if not control.owned_all_turn(state, power, region):
        return f"{power} has not owned {region} since the turn began."
    if _needs_complex(state, kind) and region not in plants:
        plant = control.complex_in(state, region)
        if plant and Status.NEW in plant.status:
            return f"The complex in {region} is new, and produces from next turn."
        return f"{power} has no complex in {region}."
    return control.crowding_fault(state, region, kind, 1)


def _sites(state: State, plants: dict[str, int], kind: str) -> list[str]:
    return [
        name
        for name in state.board.regions
        if not _site_fault(state, plants, kind, name)
        and not hooks.veto(state, hooks.VETO_PLACEMENT, state, Place((Pick(1, kind),), name))
    ]


def sites(state: State, kind: str) -> list[str]:
    """Where one more unit of this kind could be placed now."""
    found = _sites(state, limits(state), kind)
    return [name for name in found if not _needs_complex(state, kind) or room(state, name)]


def placement_fault(state: State, order: Place) -> str | None:
    plants, pool, region = limits(state), waiting(state), order.region
    wanted: Counter[str] = Counter()
    for pick in order.picks:
        if pick.owner not in ("", state.power):
            return f"{state.power} places only its own units."
        wanted[pick.kind] += pick.count
    for kind, count in wanted.items():
        if count > pool[kind]:
            have = f"only {words.counted(state.rules, pool[kind], kind)}"
            return f"{state.power} has {have if pool[kind] else f'no {kind}'} to place."
        if fault := _site_fault(state, plants, kind, region):
            return fault
        if fault := control.crowding_fault(state, region, kind, count):
            return fault
    produced = sum(count for kind, count in wanted.items() if _needs_complex(state, kind))
    if produced > (left := room(state, region)):
        caps = (f"{name} {plants[name]}" for name in _sources(state, plants, region))
        full = f"{region} has room for {words.amount(left, 'more unit')} this turn"
        for hooked in state.rules.on(hooks.OUTPUT):
            return state.rules.cards[hooked.rule].says(f"{full} (limit: {words.listed(caps)}).")
        return (
            f"{full}: a built or captured complex places only its territory's value "
            f"({words.listed(caps)})."
        )
    return hooks.veto(state, hooks.VETO_PLACEMENT, state, order)


def place(play: Play, order: Place) -> None:
    state, power = play.state, play.state.power
    refuse_if(placement_fault(state, order))
    purchases, units = list(state.purchases), []
    for pick in order.picks:
        for _ in range(pick.count):
            index = purchases.index(Purchase(pick.kind))
            purchases[index] = evolve(purchases[index], region=order.region)
            units.append(with_status(state.new_unit(pick.kind, power), Status.NEW))
    if not units:
        raise Refusal("Name at least one unit to place.")
    state.purchases = tuple(purchases)
    state.put(order.region, units)
    text = f"{power} places {words.force(state.rules, units, power)} in {order.region}."
    tell(play, Happening.PLACED, text, power, order.region, units)


def overflow_warning(state: State, extra: Iterable[Pick] = ()) -> str | None:
    """A warning if, as the board stands, some of what is bought would have nowhere to go."""
    plants, pool = limits(state), waiting(state)
    for pick in extra:
        pool[pick.kind] += pick.count
    output = _output(state, plants)
    spare = []
    for kind, count in pool.items():
        found = _sites(state, plants, kind)
        single = Trait.ONE_PER_TERRITORY in state.rules.kinds[kind].traits
        fits = min(count, len(found)) if single or not found else count
        if _needs_complex(state, kind):
            sources = sorted({s for site in found for s in _sources(state, plants, site)})
            fits = sum(output.add(sources) for _ in range(fits))
        if fits < count:
            spare.append(Tally(state.power, kind, count - fits))
    if not spare:
        return None
    units = words.spelled(state.rules, spare, state.power)
    return f"As the board stands there is nowhere to place {units}; unplaced units are lost."


def can_place(state: State) -> bool:
    return any(sites(state, kind) for kind in waiting(state))


def _unplaced(state: State) -> str:
    return ", ".join(words.counted(state.rules, n, kind) for kind, n in waiting(state).items())


def warnings(state: State) -> list[str]:
    units = _unplaced(state)
    return [f"Not placed, and lost without refund: {units}."] if units else []


def forfeit_unplaced(play: Play) -> None:
    if units := _unplaced(play.state):
        power = play.state.power
        tell(play, Happening.WARNING, f"{power} forfeits {units}, never placed.", power)
