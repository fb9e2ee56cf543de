"""Whether a position could be on a real board. Saves and scenarios are held to this."""

from collections import Counter
from collections.abc import Iterator

from axisgame.engine import control, side_games, turn
from axisgame.engine.combat import forces
from axisgame.engine.combat.missions import missions
from axisgame.engine.movement import airfields, transports
from axisgame.engine.stats import stat
from axisgame.model import state as names
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit

_IN_FLIGHT = (names.COMBAT_MOVE, names.COMBAT, names.NONCOMBAT_MOVE)


def first_fault(state: State) -> str | None:
    # Names come first, since the other checks look them up.
    fault = next(_unknown_names(state), None) or next(_impossibilities(state), None)
    return fault or side_games.first_fault(state)


def _unknown_names(state: State) -> Iterator[str]:
    board, rules = state.board, state.rules
    units = [unit for stack in state.units.values() for unit in stack]
    battles = [*state.battles, *([state.battle] if state.battle else [])]
    units_named = [*units, *(ship for battle in battles for ship in battle.bombarding)]
    regions = [*state.owners, *state.units, *state.taken, *state.embattled]
    regions += [name for unit in units for name in (*unit.route, unit.shore, unit.port) if name]
    regions += [name for battle in battles for name in (battle.region, *battle.origins)]
    regions += [purchase.region for purchase in state.purchases if purchase.region]
    powers = [state.power, *state.acting, *state.owners.values(), *state.cash, *state.tech]
    regions += [name for purchase in state.purchases for name in purchase.via]
    kinds = [kind for unit in units_named for kind in (unit.kind, *unit.unloaded)]
    powers += [*state.loss_orders, *state.effects.values()]
    powers += filter(None, state.taken.values())
    owners = [name for unit in units_named for name in (unit.owner, unit.taken_from) if name]
    for what, used, known in (
        ("region", regions, board.regions),
        ("power", powers, board.powers),
        ("power", owners, board.owners),
        ("unit", kinds + [p.kind for p in state.purchases], rules.kinds),
        ("advance", [name for held in state.tech.values() for name in held], rules.advances),
        ("phase", state.phases, turn.PHASES),
        ("phase", [state.phase], state.phases),
        (
            "mission",
            [u.mission for u in units] + [b.mission for b in battles],
            ["", *missions(state)],
        ),
        ("rule in force", state.memory, rules.cards),
        ("side", [state.winner], ["", *board.sides]),
    ):
        yield from (f"there is no {what} called {name}." for name in used if name not in known)


def _impossibilities(state: State) -> Iterator[str]:
    yield from filter(None, [state.crowding()])
    for power in state.board.powers:
        if state.cash.get(power, -1) < 0 or power not in state.tech:
            yield f"{power} has no cash or advances recorded, or is in debt."
    if state.round < 1 or state.power not in state.acting:
        yield "it is nobody's turn."
    if state.battle and not state.agenda:
        yield f"the battle in {state.battle.region} has no next step."
    yield from (f"{r} is sea, and has no owner." for r in state.owners if state.board.is_sea(r))
    ids = Counter(unit.id for stack in state.units.values() for unit in stack)
    if any(count > 1 or number >= state.next_id for number, count in ids.items()):
        yield "two units share an id."
    for region, stack in state.units.items():
        for unit in stack:
            if fault := _unit_fault(state, region, unit):
                yield f"the {unit.owner} {unit.kind} in {region} {fault}."


def _unit_fault(state: State, region: str, unit: Unit) -> str | None:
    kind, at_sea = state.kind(unit), state.board.is_sea(region)
    if min(unit.spent, unit.damage) < 0:
        return "has negative movement or damage"
    if unit.status & {Status.STOPPED, Status.LANDED} and len(unit.route) < 2:
        return "has moved, but has no route"
    if unit.damage and unit.damage >= forces.lives(state, region, unit):
        return "has more damage than it can take"
    if unit.owner not in state.board.powers and not control.is_neutral(state, region):
        return "is outside a neutral territory"
    if kind.domain is Domain.SEA and not at_sea:
        return "is a ship on land"
    if unit.aboard is not None:
        ship = state.carrier(region, unit)
        if ship is None or ship.aboard is not None or not state.allied(unit.owner, ship.owner):
            return "is aboard a ship that is not there"
        on_deck = airfields.fits_deck(state, unit) and stat(state, ship, Stat.DECK)
        fits = on_deck or transports.can_carry(state, ship, unit)
        return None if fits else f"cannot be carried by a {ship.kind}"
    if at_sea and kind.domain is Domain.LAND:
        return "is at sea with no transport"
    if at_sea and kind.domain is Domain.AIR:
        flying = unit.owner in state.acting and state.phase in _IN_FLIGHT
        # Until its side has been asked where it lands.
        asked = any(getattr(step, "zone", "") == region for step in state.agenda)
        if not (flying or asked or (state.battle and state.battle.region == region)):
            return "is at sea with no carrier that has room"
    if Trait.ONE_PER_TERRITORY in kind.traits:
        if sum(other.kind == unit.kind and other.aboard is None for other in state.at(region)) > 1:
            return "is one too many: a territory holds only one"
    if kind.domain is not Domain.LAND and (cargo := state.cargo(region, unit)):
        overfull = airfields.deck_room(state, region, unit) < 0 or any(
            sum(state.kind(load).bulk.get(hold, 0) for load in cargo) > room
            for hold, room in kind.holds.items()
        )
        if kind.domain is Domain.AIR:
            overfull |= sum(transports.parachutes(state, u) for u in cargo) > stat(
                state, unit, Stat.LIFT
            )
        return "is overloaded" if overfull else None
    return None
