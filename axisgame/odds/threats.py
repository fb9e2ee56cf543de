"""What the enemies could take or sink before the next turn of the power whose turn it is."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from axisgame.core.events import Tally
from axisgame.engine import control
from axisgame.engine.combat import flak, forces
from axisgame.engine.stats import list_price
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit
from axisgame.odds import garrison
from axisgame.odds.possible_attacks import Force, PossibleAttacks

if TYPE_CHECKING:
    from axisgame.odds.threat_battle import ThreatBattle

_GAIN = 0.001  # the least for which a plainer attack is given up
_SURE = 0.9999


@frozen
class Attack:
    power: str
    units: tuple[Tally, ...]  # with ships that bombard, and without those that carry or escort
    origins: tuple[str, ...]


@frozen
class Threat:
    region: str
    chance: float  # that it is captured, or every ship sunk, by the attacks one after the other
    attacks: tuple[Attack, ...]  # in turn order
    alone: tuple[float, ...]  # each attack's chance by itself
    defenders: tuple[Tally, ...]  # with AA guns and `placed`, and without cargo
    placed: tuple[Tally, ...]  # bought and not yet placed, and counted here
    chance_unplaced: float  # if they are placed elsewhere
    exact: bool  # false if the calculation leaves out something that changes the battle
    rules: tuple[str, ...]  # the house rules that sway it


def threats(state: State) -> list[Threat]:
    """To the mover's territories and units: the likeliest first, and then the most valuable."""
    rest, values = garrison.at_rest(state), control.values(state)
    playing = state.board.playing(state.power)
    regions = {name for name, owner in state.owners.items() if owner in playing}
    regions.update(r for r, unit in rest.acting_units() if not control.lurks(rest, unit, r))

    def rank(threat: Threat) -> tuple[float, int]:
        ours = (u for u in rest.at(threat.region) if state.allied(state.power, u.owner))
        worth = sum(list_price(state, unit.owner, unit.kind) for unit in ours)
        return -round(threat.chance, 2), -values[threat.region] - worth

    return sorted(_threats(state, rest, sorted(regions)), key=rank)


def threat_to(state: State, region: str) -> Threat | None:
    """The region is taken to be held by the mover's side, with its units that are there now."""
    return next(_threats(state, garrison.at_rest(state), [region]), None)


def _threats(state: State, rest: State, regions: Iterable[str]) -> Iterator[Threat]:
    bought, usual = garrison.Reinforcements(state), _enemies(rest)
    for region in regions:
        held = garrison.holding(rest, region)
        ways = [(e, e.forces(region)) for e in (usual if held is rest else _enemies(held))]
        if ways := [(enemy, found) for enemy, found in ways if found]:
            ours = [unit for unit in held.at(region) if state.allied(state.power, unit.owner)]
            if threat := _threat(region, ways, ours, bought.at(region)):
                yield threat


def _enemies(rest: State) -> list[PossibleAttacks]:
    order = list(rest.board.powers)
    now = order.index(rest.power)
    enemies = (power for power in order[now:] + order[:now] if not rest.allied(rest.power, power))
    return [PossibleAttacks(garrison.turn_of(rest, enemy)) for enemy in enemies]


def _threat(
    region: str,
    ways: list[tuple[PossibleAttacks, list[Force]]],
    ours: list[Unit],
    placed: list[Unit],
) -> Threat | None:
    if not (fought := _fought(region, ways, ours + placed)):
        return None
    chance = _in_a_row(fought)
    unplaced = _in_a_row(_fought(region, ways, ours)) if placed and chance < _SURE else chance
    stage, rules = fought[0].stage, fought[0].stage.rules
    defenders = {*forces.defenders(stage, region), *flak.guns_over(stage, region)}
    return Threat(
        region,
        chance,
        tuple(_attack(each.stage, each.force) for each in fought),
        tuple(each.alone for each in fought),
        phrases.tallies(rules, defenders),
        phrases.tallies(rules, placed),
        unplaced,
        all(each.exact for each in fought),
        tuple(rule for each in fought for rule in each.rules),
    )


def _fought(
    region: str, ways: list[tuple[PossibleAttacks, list[Force]]], held: list[Unit]
) -> "list[ThreatBattle]":
    """Each enemy's best attack."""
    # numpy takes a tenth of a second to import, which a game should not pay to open.
    from axisgame.odds.threat_battle import ThreatBattle

    found = []
    for enemy, options in ways:
        turn = enemy.turn
        if turn.board.is_sea(region):
            options = options * any(turn.kind(unit).domain is Domain.SEA for unit in held)
        elif all(control.is_installation(turn, unit) for unit in held):
            options = [force for force in options if _has_troops(turn, force)]
        best = None
        for force in options:
            if best is None or best.alone < 1 - _GAIN:
                tried = ThreatBattle(enemy, region, force, held)
                if best is None or tried.alone > best.alone + _GAIN:
                    best = tried
        found += [best] if best else []
    return found


def _has_troops(turn: State, force: Force) -> bool:
    return any(forces.can_capture(turn, unit) for unit, *_ in (*force.fighters, *force.waiting))


def _in_a_row(fought: "Sequence[ThreatBattle]") -> float:
    """Aircraft alone take no land, and matter only to the troops that follow them."""
    if (last := max((i for i, each in enumerate(fought) if each.can_win), default=None)) is None:
        return 0.0
    outcome = fought[0].first
    for later in fought[1 : last + 1]:
        outcome = later.after(outcome)
    return outcome.fallen


def _attack(stage: State, force: Force) -> Attack:
    sent = (*force.fighters, *force.waiting, *force.gunships)
    units = phrases.tallies(stage.rules, (unit for unit, *_ in sent))
    return Attack(stage.power, units, tuple(dict.fromkeys(route[0] for _, route, *_ in sent)))
