"""Where aircraft can land, and whether all of them still can."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from attrs import evolve

from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control, placement
from axisgame.engine.carriers import boarding_fault, deck_room, decks_for, fits_deck, stow, welcomes
from axisgame.engine.movement import ships
from axisgame.engine.movement.decks import Deck, Flyer, Landing, best_landings
from axisgame.engine.operations import Play, destroy
from axisgame.engine.stats import moves_left, stat
from axisgame.engine.terms import Forbid, Permit
from axisgame.model import phrases
from axisgame.model.actions import ShipNote
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def is_airfield(state: State, power: str, region: str) -> bool:
    if not control.is_friendly(state, power, region):
        return False
    held = state.allied(power, control.first_owner(state, region))
    return held or Permit.AIRFIELD.granted(state, power, route=(region,))


def chosen_by(state: State, zone: str, ship: Unit) -> Unit | None:
    """An aircraft that has just landed on it by name. Aircraft land after their carrier moves."""
    return next((u for u in state.at(zone) if u.chosen == ship.id and u.on_chosen_deck), None)


def airborne(state: State) -> list[tuple[str, Unit]]:
    """The acting aircraft that are not on an airfield."""
    return [
        (region, unit)
        for region, unit in _aircraft(state)
        if unit.aboard is None and not is_airfield(state, unit.owner, region)
    ]


def _aircraft(state: State) -> list[tuple[str, Unit]]:
    kinds, acting = state.rules.in_domain[Domain.AIR], state.acting
    found = [
        (region, unit)
        for region, stack in state.units.items()
        for unit in stack
        if unit.kind in kinds and unit.owner in acting
    ]
    return sorted(found, key=itemgetter(0))


def _flyer(state: State, region: str, unit: Unit, pinned: bool) -> Flyer | None:
    """The zones in which an aircraft could find a deck; None if it can reach land."""
    zones = []
    for place in (region,) if pinned else control.in_flying_range(state, unit, region):
        if is_airfield(state, unit.owner, place):
            return None
        if state.board.is_sea(place) and fits_deck(state, unit):
            zones.append(place)
    return Flyer(unit, region, frozenset(zones))


def _voyages(state: State, zone: str, ship: Unit) -> list[str]:
    """Where a carrier can end this turn, if the battles declared are won."""
    planning = state.phase == COMBAT_MOVE
    finished = (
        ship.route or control.is_hostile(state, ship.owner, zone)
        if planning
        else ship.status & {Status.COMMITTED, Status.FOUGHT} or ship.shore
    )
    found = [zone]
    if finished or ship.owner not in state.acting or chosen_by(state, zone, ship):
        return found
    for _ in range(moves_left(state, ship)):
        found += [
            ahead
            for here in found
            for ahead in state.board.regions[here].adjacent
            if state.board.is_sea(ahead)
            and not control.canal_fault(state, ship.owner, here, ahead)
            and not control.entry_fault(state, ship, ahead)
            and not Forbid.MOVE.reason(state, ship.owner, (ship,), (here, ahead))
            and (
                not control.blocks(state, ship, ahead)
                or (planning and any(unit.owner in state.acting for unit in state.at(ahead)))
            )
        ]
        found = list(dict.fromkeys(found))
    return found


def free_decks(state: State, sailing: bool = True) -> list[Deck]:
    found = []
    for zone in sorted(filter(state.board.is_sea, state.units)):
        stack = state.units[zone]
        held = {unit.chosen for unit in stack if unit.on_chosen_deck}
        voyages: dict[Unit, tuple[str, ...]] = {}  # like ships go alike
        for ship in stack:
            if state.allied(state.power, ship.owner) and (room := deck_room(state, zone, ship)):
                zones: tuple[str, ...] = (zone,)
                if sailing and ship.id not in held:
                    if (sort := evolve(ship, id=0)) not in voyages:
                        voyages[sort] = tuple(_voyages(state, zone, ship))
                    zones = voyages[sort]
                found.append(Deck(ship, zone, room, zones))
    return found


def bought_decks(state: State) -> list[Deck]:
    """Those of ships that wait to be placed, and that aircraft may count on. They have no zone."""
    found: list[Deck] = []
    kinds = state.rules.with_trait[Trait.AWAITED_AT_SEA]
    for kind, count in placement.waiting(state).items() if kinds else ():
        zones = tuple(placement.harbours(state, kind)) if kind in kinds else ()
        for _ in range(count * bool(zones)):
            ship = Unit(-len(found), kind, state.power)
            found.append(Deck(ship, "", stat(state, ship, Stat.DECK), zones))
    return found


def awaiting(state: State) -> list[Landing]:
    """The landings on those decks of aircraft that stay where they are."""
    decks = bought_decks(state)
    aloft = [(r, unit) for r, unit in airborne(state) if fits_deck(state, unit)] if decks else []
    return best_landings([Flyer(unit, r, frozenset({r})) for r, unit in aloft], decks)


def _landings(state: State, flyers: Sequence[Flyer], sailing: bool = True) -> list[Landing]:
    decks = free_decks(state, sailing) + bought_decks(state)
    if not state.rules.on(Forbid.BOARD):
        return best_landings(flyers, decks)
    found: list[Landing] = []
    for owner in state.acting:
        taken = {landing.deck for landing in found}
        own = [flyer for flyer in flyers if flyer.unit.owner == owner]
        # Decks are shared out among a power's aircraft as if all were alike.
        sorts = {flyer.unit.kind: flyer.unit for flyer in own}.values()
        free = (deck for deck in decks if deck not in taken)
        open_ = [deck for deck in free if any(welcomes(state, deck.ship, u) for u in sorts)]
        found += best_landings(own, open_)
    return found


def _needy(state: State) -> list[Flyer]:
    flyers = (_flyer(state, r, unit, Status.FLOWN in unit.status) for r, unit in airborne(state))
    return [flyer for flyer in flyers if flyer]


def _unsaved(state: State, flyers: Sequence[Flyer]) -> list[Flyer]:
    if not any(flyer.zones for flyer in flyers):
        return list(flyers)
    saved = {landing.flyer.unit.id for landing in _landings(state, flyers)}
    return [flyer for flyer in flyers if flyer.unit.id not in saved]


def could_land(state: State, unit: Unit, region: str) -> bool:
    """Whether one aircraft would have a landing from here, were it the only one."""
    flyer = _flyer(state, region, unit, pinned=False)
    return flyer is None or not _unsaved(state, [flyer])


def _deck_fault(state: State, unit: Unit, zone: str) -> str | None:
    """Why a free deck in this zone is of no use to it."""
    friendly = (ship for ship in state.at(zone) if state.allied(unit.owner, ship.owner))
    faults = (boarding_fault(state, unit, s) for s in friendly if deck_room(state, zone, s))
    return next(filter(None, faults), None)


def _denials(state: State, flyer: Flyer) -> Iterator[str | None]:
    """What house rules say of the landings that a stranded aircraft would otherwise have."""
    unit = flyer.unit
    if state.rules.on(Forbid.BOARD):
        yield from (_deck_fault(state, unit, zone) for zone in sorted(flyer.zones))
    if state.rules.on(Forbid.ENTER):
        reach = list(control.in_flying_range(state, unit, flyer.region, barred=True))
        if fields := [place for place in reach if is_airfield(state, unit.owner, place)]:
            yield from (control.entry_fault(state, unit, place) for place in (*fields, *reach[1:]))


def check_deck_space(state: State, zone: str) -> None:
    """Refuse a non-combat flight to a zone where it would find no deck."""
    flyers = [
        Flyer(unit, region, frozenset({region}))
        for region, unit in airborne(state)
        if fits_deck(state, unit) and (region == zone or Status.FLOWN in unit.status)
    ]
    if unsaved := _unsaved(state, flyers):
        refuse_if(_deck_fault(state, unsaved[0].unit, zone))
        if any(unit.on_chosen_deck for unit in state.at(zone)) and unsaved[0].region != zone:
            flyer = unsaved[0]
            raise Refusal(f"The {flyer.unit.kind} that flew to {flyer.region} needs that deck.")
        raise Refusal(
            f"There is no carrier with room in {zone}, and none that is free to come."
            " Aircraft already there keep their places until they fly off."
        )


def check_landings(before: State, after: State) -> None:
    """Refuse a move that leaves more aircraft with no possible landing than there were."""
    doomed = _unsaved(after, _needy(after))
    if doomed and len(doomed) > len(_unsaved(before, _needy(before))):
        flyer = doomed[-1]
        if Status.FLOWN in flyer.unit.status:
            raise Refusal(f"The {flyer.unit.kind} that flew to {flyer.region} needs that deck.")
        left = phrases.amount(moves_left(after, flyer.unit), "move")
        deck = " or a free deck" if fits_deck(after, flyer.unit) else ""
        denial = next((f" {reason}" for reason in _denials(after, flyer) if reason), "")
        raise Refusal(
            f"The {flyer.unit.kind} in {flyer.region} would have nowhere to land: with {left} "
            f"left it cannot reach land held since the turn began{deck}.{denial}"
        )


def carriers_owed(state: State) -> list[Landing]:
    """Landings that attackers counted on, and that need a carrier to sail."""
    needy = _needy(state)
    attackers = [flyer for flyer in needy if Status.COMMITTED in flyer.unit.status]
    if not (attackers and _by_sailing(state, attackers)):
        return []
    # Only a voyage that is best for all aircraft is owed, since any other would be refused.
    return [
        each for each in _by_sailing(state, needy) if Status.COMMITTED in each.flyer.unit.status
    ]


def _by_sailing(state: State, flyers: Sequence[Flyer]) -> list[Landing]:
    """The landings for which carriers sail, if sailing saves more aircraft than staying."""
    landings = _landings(state, flyers)
    if len(landings) == len(_landings(state, flyers, sailing=False)):
        return []
    return [landing for landing in landings if landing.deck.zone not in ("", landing.zone)]


def carrier_fault(state: State) -> str | None:
    for owed in carriers_owed(state):
        return (
            f"The {owed.flyer.unit.kind} in {owed.flyer.region} counted on a carrier, which must "
            f"come: sail the {owed.deck.ship.kind} from {owed.deck.zone} to {owed.zone}."
        )
    return None


def land_as_noted(
    state: State, zone: str, aircraft: Sequence[Unit], notes: Mapping[int, ShipNote]
) -> None:
    """Put aircraft that have flown here on the ships that their notes name."""
    named = {
        unit.id: ships.named(state, zone, notes[unit.id], decks_for(state, zone, unit))
        for unit in aircraft
        if unit.id in notes
    }
    for unit in [unit for unit in state.at(zone) if unit.id in named]:
        # One that chose a deck on an earlier turn keeps its place until it flies off.
        kept = [other.chosen for other in state.at(zone) if other.aboard is None]
        free = [s for s in named[unit.id] if deck_room(state, zone, s) > kept.count(s.id)]
        if not free:
            raise Refusal(f"There is no room for the {unit.kind} on that {named[unit.id][0].kind}.")
        # A ship that is landed on sails no further, so spare those that could.
        ship = min(free, key=lambda s: (s.owner != unit.owner, len(_voyages(state, zone, s))))
        state.put(zone, [evolve(unit, aboard=ship.id, chosen=ship.id)])


def launch(state: State) -> None:
    """Own aircraft leave their decks, so that a carrier sails without them."""
    leaving: dict[str, list[Unit]] = {}
    for region, unit in _aircraft(state):
        if unit.aboard is not None and not (Status.NEW in unit.status or unit.on_chosen_deck):
            leaving.setdefault(region, []).append(evolve(unit, aboard=None))
    for region, units in leaving.items():
        state.put(region, units)


def touch_down(state: State) -> dict[str, list[Unit]]:
    """Put aircraft on the decks where they are. Returns those that have no landing to wait for."""
    aloft: dict[str, list[Unit]] = {}
    for region, unit in airborne(state):
        aloft.setdefault(region, []).append(unit)
    left = {region: stow(state, region, units) for region, units in aloft.items()}
    safe = {landing.flyer.unit.id for landing in awaiting(state)}
    return {r: lost for r in left if (lost := [u for u in left[r] if u.id not in safe])}


def stranded(state: State) -> dict[str, list[Unit]]:
    """The aircraft that would be lost if non-combat movement ended now."""
    return touch_down(state.copy())


def warnings(state: State) -> list[str]:
    return [
        f"Not landed, and lost: {phrases.force(state.rules, units, state.power)} in {region}."
        for region, units in stranded(state).items()
    ]


def land_all(play: Play) -> None:
    for region, units in touch_down(play.state).items():
        destroy(play, region, units, ", with nowhere to land")
