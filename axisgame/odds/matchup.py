"""A battle that is only supposed, set out on the board so that it is judged like a real one."""

from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, frozen

from axisgame.core.events import Tally
from axisgame.core.refusal import Refusal
from axisgame.engine import control, setup
from axisgame.engine.combat import battles, forces
from axisgame.engine.movement import airfields
from axisgame.engine.stats import stat_of
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait
from axisgame.odds.battle_inputs import check_size


@frozen
class Matchup:
    """On land, ships among the attackers bombard. At sea, land units are cargo."""

    attackers: tuple[Tally, ...]
    defenders: tuple[Tally, ...]
    at_sea: bool = False
    advances: Mapping[str, tuple[str, ...]] = Factory(dict)  # by power, beside those that it has
    loss_orders: Mapping[str, tuple[str, ...]] = Factory(dict)  # by power, in place of its own
    landing: bool = False  # the troops come from the sea, even with no ship to bombard
    way_back: bool = False  # the attackers are given somewhere to retreat to


def is_naval(state: State, attackers: Sequence[Tally], defenders: Sequence[Tally]) -> bool:
    """Whether these forces would meet at sea."""
    ours, theirs = ({state.rules.kinds[t.kind].domain for t in f} for f in (attackers, defenders))
    return Domain.SEA in theirs or (Domain.SEA in ours and Domain.LAND not in ours | theirs)


def staged(state: State, matchup: Matchup, near: str = "") -> tuple[State, str]:
    """A position in which the battle is planned, and its region: `near`, if that will do."""
    stage = State(
        state.board,
        state.rules,
        _check_sides(state, matchup),
        tuple(dict.fromkeys(tally.owner for tally in matchup.attackers)),
        state.round,
        phase=COMBAT_MOVE,
        owners=dict(state.owners),
        cash=dict(state.cash),
        tech={p: (*held, *matchup.advances.get(p, ())) for p, held in state.tech.items()},
        memory=dict(state.memory),
        side_games=state.side_games,
        loss_orders={p: o for p, o in {**state.loss_orders, **matchup.loss_orders}.items() if o},
    )
    _check_units(stage, matchup)
    return stage, (_at_sea if matchup.at_sea else _on_land)(stage, matchup, near)


def _check_sides(state: State, matchup: Matchup) -> str:
    """Returns the attacker."""
    for force, what in ((matchup.attackers, "attackers"), (matchup.defenders, "defenders")):
        if not force:
            raise Refusal(f"There are no {what}.")
        check_size(sum(tally.count for tally in force))
    power = matchup.attackers[0].owner
    for tally in matchup.attackers:
        if not state.allied(power, tally.owner):
            raise Refusal(f"{power} and {tally.owner} are enemies, and cannot attack together.")
    for tally in matchup.defenders:
        if state.allied(power, tally.owner):
            raise Refusal(f"{power} cannot attack {tally.owner}: they are on the same side.")
    return power


def _check_units(state: State, matchup: Matchup) -> None:
    kinds = state.rules.kinds
    if matchup.at_sea:
        for force, what in ((matchup.attackers, "attackers"), (matchup.defenders, "defenders")):
            if all(kinds[tally.kind].domain is Domain.LAND for tally in force):
                raise Refusal(f"At sea the {what} need ships or aircraft.")
        if all(kinds[tally.kind].domain is not Domain.SEA for tally in matchup.defenders):
            raise Refusal("At sea the defenders need a ship.")
        return
    troops = any(kinds[tally.kind].domain is Domain.LAND for tally in matchup.attackers)
    aircraft = any(kinds[tally.kind].domain is Domain.AIR for tally in matchup.attackers)
    for tally in matchup.attackers:
        kind = kinds[tally.kind]
        if Trait.INSTALLATION in kind.traits:
            raise Refusal(f"The {kind.name} never attacks.")
        if kind.domain is Domain.SEA and not stat_of(state, tally.owner, kind.name, Stat.BOMBARD):
            raise Refusal(f"The {kind.name} cannot bombard, so it has no part in a land battle.")
        if kind.domain is Domain.SEA and not troops:
            if Trait.BOMBARDS_AT_WILL not in kind.traits:
                raise Refusal(f"The {kind.name} bombards only for a landing. Add a land unit.")
            if not aircraft:
                reason = "Ships that shell a shore alone fight no battle. Add a land or air unit."
                raise Refusal(state.rules.blame_trait(kind.name, Trait.BOMBARDS_AT_WILL, reason))
    if not troops and all(Trait.INSTALLATION in kinds[t.kind].traits for t in matchup.defenders):
        raise Refusal("Aircraft alone have nothing to attack there. Add a defender.")


def _at_sea(state: State, matchup: Matchup, near: str) -> str:
    board = state.board
    zones = [name for name in board.regions if board.is_sea(name)]
    if not zones:
        raise Refusal("This map has no sea.")
    zone = near if near in zones else max(zones, key=lambda name: bool(board.islands(name)))
    # With no real place in mind, defending aircraft are given somewhere to land.
    for island in board.islands(zone) if zone != near else ():
        state.owners[island] = matchup.defenders[0].owner
    for force in (matchup.defenders, matchup.attackers):
        try:
            setup.deploy(state, zone, force)
        except Refusal as refusal:
            raise Refusal(f"At sea land units are cargo, and {refusal.reason}") from None
    airfields.launch(state)
    if matchup.way_back:
        routes = [(near, zone) for near in board.regions[zone].adjacent if board.is_sea(near)]
        for route in routes[:1]:
            state.put(zone, [evolve(unit, route=route) for unit in forces.attackers(state, zone)])
    if forces.attackers(state, zone) and not forces.warlike(state, zone):
        kind = forces.attackers(state, zone)[0].kind
        reason = f"The {kind} cannot attack alone. Add a warship or an aircraft."
        raise Refusal(state.rules.blame_trait(kind, Trait.DEFENCELESS, reason))
    state.used |= {battles.declaration(zone, attack=True)}
    return zone


def _on_land(state: State, matchup: Matchup, near: str) -> str:
    board, kinds = state.board, state.rules.kinds
    ships = [tally for tally in matchup.attackers if kinds[tally.kind].domain is Domain.SEA]
    by_sea = matchup.landing or bool(ships)
    approaches = [
        (origin, name)
        for name in (near, *board.regions)
        if name and not board.is_sea(name)
        for origin in board.regions[name].adjacent
        if board.is_sea(origin) or not by_sea
    ]
    if not approaches:
        raise Refusal("This map has no coast to land on.")
    origin, territory = route = approaches[0]
    if matchup.way_back and not by_sea:
        ways = [way for way, name in approaches if name == territory and not board.is_sea(way)]
        friendly = (way for way in ways if control.is_friendly(state, state.power, way))
        if ways and not (origin := next(friendly, "")):
            origin = ways[0]
            state.owners[origin] = state.power
        route = origin, territory
    state.owners[territory] = matchup.defenders[0].owner
    setup.deploy(state, territory, matchup.defenders)
    setup.deploy(state, origin, ships)
    landed = frozenset({Status.LANDED} if by_sea else ())
    units = [
        evolve(
            state.new_unit(tally.kind, tally.owner),
            route=route,
            status=landed if kinds[tally.kind].domain is Domain.LAND else frozenset(),
        )
        for tally in matchup.attackers
        if tally not in ships
        for _ in range(tally.count)
    ]
    state.put(territory, units)
    return territory
