"""Placing new units: where each may go, and at what fee."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from attrs import evolve, frozen

from axisgame.core.events import EventKind, Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.terms import Term, Touches
from axisgame.engine import carriers, control, minors, production
from axisgame.engine.operations import Play, pay, tell, with_status
from axisgame.engine.production import LINES, Output, needs_complex
from axisgame.engine.stats import stat_of
from axisgame.engine.terms import Adjust, Attempt, Forbid, Permit, new_units
from axisgame.model import phrases
from axisgame.model.actions import Pick, Place
from axisgame.model.state import PLACEMENT, PURCHASE, Purchase, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit

_AMPLE = 100  # room that is as good as no limit


@frozen
class Fee:
    """What a rule charges for placing units in a region."""

    amount: int
    what: str  # to follow "for"
    used: frozenset[str] = frozenset()  # what is then paid up for the rest of the turn
    route: tuple[str, ...] = ()  # to draw on the map


@frozen
class Delivery:
    """A way to place a new unit in a territory where no complex of its power has room for it.

    With no route, no complex builds it, and the territory need not be the power's own.
    """

    route: tuple[str, ...] = ()  # from the complex that builds it
    uses: tuple[str, ...] = ()  # the regions where it takes up room, which its purchase records


FEE = Term[Callable[[State, Attempt], Fee | None]]("a fee to place", Touches.CHOICES | Touches.TURN)
# It gives the ways to bring a kind to a territory, the best first.
DELIVERY = Term[Callable[[State, str, str], Iterable[Delivery]]](
    "placing where there is no complex", Touches.TURN
)


def waiting(state: State) -> Counter[str]:
    return Counter(purchase.kind for purchase in state.purchases if not purchase.region)


def waiting_by_power(state: State) -> dict[str, Counter[str]]:
    """For each power of this turn that has units to place."""
    pools = {p: waiting(minors.seen_as(state, p)) for p in state.board.playing(state.power)}
    return {power: pool for power, pool in pools.items() if pool}


def placer(state: State, order: Place) -> str:
    """Whose units an order places."""
    named = "".join(pick.owner for pick in order.picks[:1])
    return named if named in state.board.playing(state.power) else state.power


def is_early(state: State, kind: str) -> bool:
    """Whether it is placed before combat movement."""
    return kind in state.rules.with_trait[Trait.IRREGULAR]


def _attempt(state: State, order: Place) -> Attempt:
    return Attempt(state.power, new_units(state.power, order.picks), (order.region,))


def rule_fault(state: State, order: Place) -> str | None:
    """A house rule's objection."""
    return Forbid.PLACE.reason(state, *_attempt(state, order)) if state.rules.cards else None


def fees(state: State, order: Place) -> list[Fee]:
    asked = (clause.call(state, _attempt(state, order)) for clause in state.rules.on(FEE))
    return [fee for fee in asked if fee]


def deliveries(state: State, kind: str, region: str) -> list[Delivery]:
    return [way for clause in state.rules.on(DELIVERY) for way in clause.call(state, kind, region)]


def _site_fault(state: State, plants: Output, kind: str, region: str) -> str | None:
    piece = Unit(0, kind, state.power)
    if state.board.is_sea(region):
        return _zone_fault(state, plants, piece, region)
    if state.rules.kinds[kind].domain is Domain.SEA:
        name = phrases.sentence(phrases.plural(state.rules, kind))
        return f"{name} are placed in a sea zone beside a complex, not on land."
    if fault := control.entry_fault(state, piece, region):
        return fault
    fault = _land_fault(state, plants, kind, region)
    if fault and not deliveries(state, kind, region):
        return fault
    return control.crowding_fault(state, region, kind, 1)


def _land_fault(state: State, plants: Output, kind: str, region: str) -> str | None:
    power = state.power
    if state.owners.get(region) != power:
        return f"{power} does not own {region}."
    if not control.owned_all_turn(state, power, region):
        return f"{power} has not owned {region} since the turn began."
    if needs_complex(state, kind) and region not in plants.plants:
        plant = control.complex_in(state, region)
        if plant and Status.NEW in plant.status:
            return f"The complex in {region} is new, and produces from next turn."
        return f"{power} has no complex in {region}."
    return None


def _carrier_for(state: State, piece: Unit) -> str:
    """A kind of ship on which this new aircraft could be placed, if there is one."""
    if not (state.rules.on(Permit.PLACE_ABOARD) and carriers.fits_deck(state, piece)):
        return ""
    new = frozenset({Status.NEW})
    kinds = (k for k in state.rules.kinds if stat_of(state, piece.owner, k, Stat.DECK))
    ships = (Unit(0, kind, piece.owner, status=new) for kind in kinds)
    return min((ship.kind for ship in ships if carriers.takes_new(state, ship, piece)), default="")


def _zone_fault(state: State, plants: Output, piece: Unit, zone: str) -> str | None:
    power, is_ship = state.power, state.kind(piece).domain is Domain.SEA
    if not (is_ship or _carrier_for(state, piece)):
        name = phrases.plural(state.rules, piece.kind)
        return f"New {name} go on land: nothing is placed aboard ships."
    if not plants.sources(zone):
        return f"{power} has no complex beside {zone} that can produce this turn."
    if control.is_hostile(state, power, zone):
        if not Permit.PLACE.granted(state, power, (piece,), (zone,)):
            return f"Enemy ships are in {zone}, so no ship can be placed there."
    return control.entry_fault(state, piece, zone)


def _allot(state: State, plants: Output, order: Place) -> list[Unit]:
    """Charge the complexes and put the units down, on a state that may be thrown away."""
    region, units = order.region, list[Unit]()
    for kind in (pick.kind for pick in order.picks for _ in range(pick.count)):
        placed = Purchase(kind, region)
        if not plants.charge(placed):
            for way in deliveries(state, kind, region):
                placed = Purchase(kind, region, via=way.route[:1] + way.uses)
                if not way.route or plants.charge(placed):
                    break
            else:
                raise Refusal(_full(state, plants, kind, region, len(units)))
        index = next(i for i, p in enumerate(state.purchases) if p.kind == kind and not p.region)
        placed = evolve(placed, free=state.purchases[index].free)
        state.purchases = (*state.purchases[:index], placed, *state.purchases[index + 1 :])
        units.append(with_status(state.new_unit(kind, state.power), Status.NEW))
    at_sea = state.board.is_sea(region)
    aircraft = [unit for unit in units if at_sea and state.kind(unit).domain is Domain.AIR]
    state.put(region, [unit for unit in units if unit not in aircraft])
    for unit in carriers.stow(state, region, aircraft, new=True):
        carrier = _carrier_for(state, unit)
        reason = f"{state.power} has no {carrier} in {region} with room for the {unit.kind}."
        if any(
            carriers.deck_room(state, region, s) for s in carriers.decks_for(state, region, unit)
        ):
            reason = f"No {carrier} in {region} that has room can take a new {unit.kind}."
        raise Refusal(state.rules.blame(state.rules.on(Permit.PLACE_ABOARD)[0].rule, reason))
    return units


def _full(state: State, plants: Output, kind: str, region: str, fitted: int) -> str:
    sources = plants.sources(region)
    caps = phrases.listed(f"{name} {production.spelled(plants.plants[name])}" for name in sources)
    full = f"{region} has room for {phrases.amount(fitted, 'more unit')} this turn"
    if not sources:
        unused = evolve(state, purchases=())
        rule = next(c.rule for c in state.rules.on(DELIVERY) if any(c.call(unused, kind, region)))
        return state.rules.blame(rule, f"{full}, as far as the ships and complexes reach.")
    rules = [clause.rule for clause in state.rules.on(LINES)]
    limited = sorted(state.rules.with_trait[Trait.LIMITED_OUTPUT])
    rules += filter(None, (state.rules.giver(plant, Trait.LIMITED_OUTPUT) for plant in limited))
    for rule in rules + [clause.rule for clause in state.rules.on(Adjust.OUTPUT)]:
        return state.rules.blame(rule, f"{full} (limit: {caps}).")
    return f"{full}: a built or captured complex places only its territory's value ({caps})."


def _order_fault(state: State, plants: Output, order: Place) -> str | None:
    wanted, pool = Counter[str](), waiting(state)
    for pick in order.picks:
        if (pick.owner or state.board.seat(state.power)) != state.power:
            return f"{state.power} places only its own units."
        wanted[pick.kind] += pick.count
    for kind, count in wanted.items():
        if fault := _timing_fault(state, kind):
            return fault
        if count > pool[kind]:
            have = f"only {phrases.counted(state.rules, pool[kind], kind)}"
            return f"{state.power} has {have if pool[kind] else f'no {kind}'} to place."
    for kind, count in wanted.items():
        if fault := _site_fault(state, plants, kind, order.region):
            if kind in state.rules.with_trait[Trait.BUILT_ON_SITE]:
                fault = state.rules.blame_trait(kind, Trait.BUILT_ON_SITE, fault)
            # A rule that could bring units here knows best why it does not.
            return rule_fault(state, order) or fault
        if fault := control.crowding_fault(state, order.region, kind, count):
            return fault
    if fault := rule_fault(state, order):
        return fault
    cash = state.cash[state.power]
    for clause in state.rules.on(FEE):
        if fee := clause.call(state, _attempt(state, order)):
            if fee.amount > cash:
                due = phrases.ipcs(fee.amount)
                reason = f"{state.power} would pay {due} for {fee.what}, and has {cash}."
                return state.rules.blame(clause.rule, reason)
            cash -= fee.amount
    return None if wanted else "Name at least one unit to place."


def _timing_fault(state: State, kind: str) -> str | None:
    if not is_early(state, kind):
        return None if state.phase == PLACEMENT else f"The {kind} waits for the placement phase."
    if state.phase == PURCHASE or kind in waiting(state):
        return None
    reason = f"A {kind} is placed once it is bought, before combat movement."
    return state.rules.blame_trait(kind, Trait.IRREGULAR, reason)


def placement_fault(state: State, order: Place) -> str | None:
    state = minors.seen_as(state, placer(state, order))
    plants = Output(state)
    if fault := _order_fault(state, plants, order):
        return fault
    try:
        _allot(state.copy(), plants, order)
    except Refusal as refusal:
        return refusal.reason
    return None


def _sites(state: State, plants: Output, kind: str) -> Iterator[str]:
    """Where it could go, were there room."""
    return (
        name
        for name in state.board.regions
        if not _site_fault(state, plants, kind, name)
        and not rule_fault(state, Place((Pick(1, kind),), name))
    )


def sites(state: State, kind: str) -> list[str]:
    """Where one more unit of this kind could be placed now."""
    plants = Output(state)
    orders = (Place((Pick(1, kind, state.power),), name) for name in _sites(state, plants, kind))
    if needs_complex(state, kind) or state.rules.kinds[kind].domain is not Domain.LAND:
        return [order.region for order in orders if not placement_fault(state, order)]
    # It takes room in no complex and on no deck, so it need not be tried.
    return [order.region for order in orders if not _order_fault(state, plants, order)]


def outposts(state: State, kind: str) -> list[str]:
    """Where rules let it be placed with no complex to build it."""
    regions = state.board.regions if state.rules.on(DELIVERY) else ()
    found = (name for name in regions if _needs_no_complex(state, kind, name))
    return [name for name in found if _room_by_rules(state, kind, name, 1)]


def _needs_no_complex(state: State, kind: str, region: str) -> bool:
    return any(not way.route for way in deliveries(state, kind, region))


def _room_by_rules(state: State, kind: str, region: str, most: int) -> int:
    """How many more the rules allow there, up to `most`."""
    if _site_fault(state, Output(state), kind, region):
        return 0
    orders = [Place((Pick(n + 1, kind),), region) for n in range(most)]
    return bisect_left(orders, True, key=lambda order: bool(rule_fault(state, order)))


def terms(state: State, order: Place) -> list[str]:
    """What a player should know of a site: the room that is left, the way there, the fees."""
    state = minors.seen_as(state, placer(state, order))
    plants, region = Output(state), order.region
    found = []
    if sources := plants.sources(region):
        room = plants.room(sources)
        if any(left < production.NO_LIMIT for left in room.values()):
            found.append(f"Room left: {production.spelled(room)}.")
    elif way := next(filter(None, (way_to(state, p.kind, region) for p in order.picks)), ()):
        found.append(f"Brought from {way[0]}.")
    elif kinds := [kind for kind in waiting(state) if _needs_no_complex(state, kind, region)]:
        room = {kind: _room_by_rules(state, kind, region, _AMPLE) for kind in kinds}
        if limited := {kind: left for kind, left in room.items() if left < _AMPLE}:
            found.append(f"Room left: {production.spelled(limited)}.")
    return found + [
        f"{phrases.ipcs(fee.amount)} for {fee.what}." for fee in fees(state, order) if fee.amount
    ]


def way_to(state: State, kind: str, region: str) -> tuple[str, ...]:
    """The route by which a rule would bring a unit to a region that has no complex."""
    ways = () if Output(state).sources(region) else deliveries(state, kind, region)
    return next((way.route for way in ways), ())


def place(play: Play, order: Place) -> None:
    state = play.state
    if (minor := placer(state, order)) == state.power:
        _place(play, order)
        return
    turn = state.power, state.purchases
    state.power, state.purchases = minor, minors.seen_as(state, minor).purchases
    _place(play, order)
    minors.keep(state, minor, waiting(state).elements())
    state.power, state.purchases = turn


def _place(play: Play, order: Place) -> None:
    state, power, plants = play.state, play.state.power, Output(play.state)
    refuse_if(_order_fault(state, plants, order))
    for fee in fees(state, order):
        state.used |= fee.used
        if fee.amount:
            text = f"{power} pays {phrases.ipcs(fee.amount)} for {fee.what}."
            pay(play, power, fee.amount, text, order.region)
    before = state.purchases
    units = _allot(state, plants, order)
    ports = {
        now.via[0] for was, now in zip(before, state.purchases, strict=True) if now.via != was.via
    }
    brought = f", brought from {phrases.listed(sorted(ports))}" * bool(ports)
    text = f"{power} places {phrases.force(state.rules, units, power)} in {order.region}{brought}."
    tell(play, EventKind.PLACED, text, power, order.region, units)


def overflow_warning(state: State, extra: Iterable[Pick] = ()) -> str | None:
    """A warning if, as the board stands, some of what is bought would have nowhere to go."""
    plants, pool = Output(state), waiting(state)
    for pick in extra:
        pool[pick.kind] += pick.count
    spare = []
    for kind, count in pool.items():
        if needs_complex(state, kind):
            for site in outposts(state, kind):
                room = _room_by_rules(state, kind, site, count)
                state = evolve(state, purchases=(*state.purchases, *[Purchase(kind, site)] * room))
                count -= room
        # Rules may bring units from afar, but only from complexes that could keep them at home.
        local = needs_complex(state, kind)
        found = (
            [site for site in _near(state, plants) if not _site_fault(state, plants, kind, site)]
            if local
            else list(islice(_sites(state, plants, kind), count))
        )
        single = Trait.ONE_PER_TERRITORY in state.rules.kinds[kind].traits
        fits = min(count, len(found)) if single or not found else count
        sources = sorted({source for site in found for source in plants.sources(site)})
        fits = sum(plants.draw(kind, sources) for _ in range(fits))
        if fits < count:
            spare.append(Tally(state.power, kind, count - fits))
    if not spare:
        return None
    units = phrases.spelled(state.rules, spare, state.power)
    fate = state.rules.unplaced
    return f"As the board stands there is nowhere to place {units}; unplaced units are {fate}."


def _near(state: State, plants: Output) -> set[str]:
    """The complexes' own territories and zones."""
    regions = state.board.regions
    coasts = (name for plant in plants.plants for name in regions[plant].adjacent)
    return {*plants.plants, *filter(state.board.is_sea, coasts)}


def harbours(state: State, kind: str) -> list[str]:
    """The zones in which a ship that has been bought could be placed, as the board stands."""
    plants = Output(state)
    return [
        zone
        for zone in sorted(filter(state.board.is_sea, _near(state, plants)))
        if not _site_fault(state, plants, kind, zone)
        and not rule_fault(state, Place((Pick(1, kind),), zone))
        and Output(state).charge(Purchase(kind, zone))
    ]


def can_place(state: State) -> bool:
    return any(openings(state))


def openings(state: State) -> Iterator[Place]:
    """An order for one unit, for each kind that waits and each region that could take it."""
    for power, pool in waiting_by_power(state).items():
        seen, named = minors.seen_as(state, power), power * (power != state.power)
        for kind in pool:
            yield from (Place((Pick(1, kind, named),), site) for site in sites(seen, kind))
