"""Whether a position could be on a real board. Saves and scenarios are held to this."""

from collections import Counter
from collections.abc import Iterator

from attrs import fields_dict

from axisgame.engine import carriers, control, side_games, turn
from axisgame.engine.combat import retreat
from axisgame.engine.combat.missions import missions
from axisgame.engine.combat.rounds import (
    BeginRound,
    CloseBattle,
    EndBattle,
    OfferRetreat,
    SettleBattle,
)
from axisgame.engine.movement import airfields, transports
from axisgame.engine.stats import stat
from axisgame.engine.terms import Adjust
from axisgame.model import state as names
from axisgame.model.picks import MOST
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit

_IN_FLIGHT = (names.COMBAT_MOVE, names.COMBAT, names.NONCOMBAT_MOVE)
_ARRIVED = frozenset({Status.STOPPED, Status.LANDED})

# Each of these leads to another or closes the battle, so a battle always has one waiting.
_GOING_ON = BeginRound | OfferRetreat | EndBattle | SettleBattle | CloseBattle


def first_fault(state: State) -> str | None:
    # Names come first, since the other checks look them up.
    return first_misnaming(state) or first_impossibility(state)


def first_misnaming(state: State) -> str | None:
    """A name that is unknown or missing, which would fail whatever looked it up."""
    return next(_unknown_names(state), None) or side_games.first_fault(state)


def first_impossibility(state: State) -> str | None:
    return next(_impossibilities(state), None) or side_games.first_misfit(state)


def _unknown_names(state: State) -> Iterator[str]:
    board, rules = state.board, state.rules
    units = [unit for stack in state.units.values() for unit in stack]
    battles = [*state.battles, *([state.battle] if state.battle else [])]
    units_named = [*units, *(ship for battle in battles for ship in battle.bombarding)]
    regions = [*state.owners, *state.units, *state.taken, *state.embattled]
    moved = (unit for unit in units if unit.route or unit.shore or unit.port)
    regions += [name for unit in moved for name in (*unit.route, *{unit.shore, unit.port} - {""})]
    regions += [name for battle in battles for name in (battle.region, *battle.origins)]
    regions += [purchase.region for purchase in state.purchases if purchase.region]
    powers = [state.power, *state.acting, *state.standing_by, *state.reserves]
    powers += [*state.owners.values(), *state.cash, *state.tech]
    regions += [name for purchase in state.purchases for name in purchase.via]
    kinds = [kind for unit in units_named for kind in (unit.kind, *unit.unloaded)]
    kinds += [kind for held in state.reserves.values() for kind in held]
    powers += [*state.loss_orders, *state.effects.values()]
    powers += state.researchers
    powers += filter(None, state.taken.values())
    owners = [name for unit in units_named for name in (unit.owner, unit.taken_from) if name]
    regions += _in_steps(state, "region", "over", "zone", "origin", "places", "next_places")
    owners += _in_steps(state, "power", "owner", "owners", "next_owners")
    flown = [*filter(None, [u.mission for u in units] + [b.mission for b in battles])]
    advances = [name for held in state.tech.values() for name in held]
    for what, used, known in (
        ("region", regions, board.regions),
        ("power", powers, board.powers),
        ("power", owners, board.owners),
        ("unit", kinds + [p.kind for p in state.purchases], rules.kinds),
        ("advance", advances + _in_steps(state, "advance"), rules.advances),
        ("research chart", _in_steps(state, "chart"), rules.charts),
        ("phase", state.phases, turn.PHASES),
        ("phase", [state.phase], state.phases),
        ("mission", flown + _in_steps(state, "mission"), missions(state)),
        ("rule in force", state.memory, rules.cards),
        ("side", [state.winner], ["", *board.sides]),
    ):
        yield from (f"there is no {what} called {name}." for name in used if name not in known)
    for power in state.board.powers:
        if state.cash.get(power, -1) < 0 or power not in state.tech:
            yield f"{power} has no cash or advances recorded, or is in debt."


def _in_steps(state: State, *keys: str) -> list[str]:
    """What the waiting steps name in these fields. One that may name nothing has a default."""
    values = (
        value
        for step in state.agenda
        for key, field in fields_dict(type(step)).items()  # type: ignore[arg-type]
        if key in keys and (value := getattr(step, key)) != field.default
    )
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]


def _impossibilities(state: State) -> Iterator[str]:
    yield from filter(None, [state.crowding()])
    if not all(0 <= count <= MOST for count in state.researchers.values()):
        yield f"a power has from 0 to {MOST} researchers."
    playing = state.acting and (*state.acting, *state.standing_by)
    if state.round < 1 or state.power not in playing or state.power in state.board.minors:
        yield "it is nobody's turn."
    if state.battle and not any(isinstance(step, _GOING_ON) for step in state.agenda):
        yield f"the battle in {state.battle.region} has no next step."
    yield from (f"{r} is sea, and has no owner." for r in state.owners if state.board.is_sea(r))
    ids = Counter(unit.id for stack in state.units.values() for unit in stack)
    if any(count > 1 or number >= state.next_id for number, count in ids.items()):
        yield "two units share an id."
    yield from filter(None, [first_misplaced(state)])


def first_misplaced(state: State) -> str | None:
    for region, stack in state.units.items():
        by_id, loads = {unit.id: unit for unit in stack}, state.loads(region)
        at_sea = state.board.is_sea(region)
        for unit in stack:
            ship = None if unit.aboard is None else by_id.get(unit.aboard)
            if fault := _unit_fault(state, region, at_sea, unit, ship, loads.get(unit.id)):
                return f"the {unit.owner} {unit.kind} in {region} {fault}."
    return None


def _at_most(state: State, unit: Unit, which: Stat) -> int:
    """A unit may have been hit or loaded under a change that has since lapsed."""
    return which.most if state.rules.changes_to[unit.kind, which] else stat(state, unit, which)


def _most_lives(state: State, unit: Unit) -> int:
    """It may have been hit elsewhere, where a rule gave it more."""
    return Stat.HITS.most if state.rules.on(Adjust.HITS) else _at_most(state, unit, Stat.HITS)


def _room(state: State, carrier: Unit, load: Unit) -> dict[str, tuple[int, int]]:
    """The places aboard that suit a load, each with the room that it takes and that there is."""
    holds, bulk = state.kind(carrier).holds, state.kind(load).bulk
    found = {f"hold {hold}": (size, holds[hold]) for hold, size in bulk.items() if hold in holds}
    for which, suits in ((Stat.DECK, carriers.fits_deck), (Stat.LIFT, transports.parachutes)):
        if suits(state, load) and (most := _at_most(state, carrier, which)):
            found[which] = 1, most
    if Trait.RIDES in state.kind(load).traits and state.kind(carrier).domain is Domain.AIR:
        if most := _at_most(state, carrier, Stat.RIDERS):
            found[Stat.RIDERS] = 1, most
    return found


def _is_overloaded(state: State, carrier: Unit, cargo: list[Unit]) -> bool:
    """A load that suits several places may be in any of them."""
    taken: Counter[str] = Counter()
    for places in (_room(state, carrier, load) for load in cargo):
        if places and all(taken[place] + size > room for place, (size, room) in places.items()):
            return True
        if len(places) == 1:
            taken.update({place: size for place, (size, _) in places.items()})
    return False


def _unit_fault(
    state: State, region: str, at_sea: bool, unit: Unit, ship: Unit | None, cargo: list[Unit] | None
) -> str | None:
    kind = state.kind(unit)
    if unit.spent < 0 or unit.damage < 0:
        return "has negative movement or damage"
    if unit.status and unit.status & _ARRIVED and len(unit.route) < 2:
        return "has moved, but has no route"
    if unit.damage and unit.damage >= _most_lives(state, unit):
        return "has more damage than it can take"
    if unit.owner not in state.board.powers and not control.is_neutral(state, region):
        return "is outside a neutral territory"
    if kind.domain is Domain.SEA and not at_sea:
        return "is a ship on land"
    if unit.aboard is not None:
        if ship is None or ship.aboard is not None or not state.allied(unit.owner, ship.owner):
            return "is aboard a ship that is not there"
        return None if _room(state, ship, unit) else f"cannot be carried by a {ship.kind}"
    if at_sea and kind.domain is Domain.LAND:
        return "is at sea with no transport"
    if at_sea and kind.domain is Domain.AIR:
        flying = unit.owner in (*state.acting, *state.standing_by) and state.phase in _IN_FLIGHT
        flying = flying or any(each.flyer.unit == unit for each in airfields.awaiting(state))
        # Until its side has been asked where it lands.
        asked = any(getattr(step, "zone", "") == region for step in state.agenda)
        asked |= bool(state.battles or state.agenda) and retreat.diverts(state, region, unit)
        if not (
            flying or asked or state.winner or (state.battle and state.battle.region == region)
        ):
            return "is at sea with no carrier that has room"
    if Trait.ONE_PER_TERRITORY in kind.traits:
        if sum(other.kind == unit.kind and other.aboard is None for other in state.at(region)) > 1:
            return "is one too many: a territory holds only one"
    return "is overloaded" if cargo and _is_overloaded(state, unit, cargo) else None
