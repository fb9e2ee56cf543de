"""Scenarios: any position as a short TOML file."""

from collections.abc import Callable
from typing import Any

from attrs import Factory, evolve, frozen

from axisgame.core.dice import Dice
from axisgame.core.reading import LARGEST_NUMBER, parse_toml, read, under
from axisgame.core.refusal import BadFile, Refusal, refuse_if
from axisgame.engine import control, damage, groups, minors, setup, side_games, validation
from axisgame.engine.operations import Play
from axisgame.engine.terms import SET_UP
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.cards import Setting
from axisgame.model.picks import MOST, read_force, read_picks
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import RESEARCH, Purchase, State
from axisgame.notation.orders import phase_named

DEFAULT_MAP = "classic"


@frozen
class Scenario:
    title: str = ""
    map: str = DEFAULT_MAP
    rules: tuple[str, ...] = ()
    set: dict[str, Setting] = Factory(dict)  # "RULE.PARAMETER" = value
    board: str = "setup"
    round: int = 1
    power: str = ""
    phase: str = RESEARCH
    seed: int | None = None
    drawn: int = 0  # cards that the seed has dealt already
    orders: str = ""
    owners: dict[str, str] = Factory(dict)
    cash: dict[str, int] = Factory(dict)
    tech: dict[str, tuple[str, ...]] = Factory(dict)
    dice: dict[str, tuple[int, ...]] = Factory(dict)
    units: dict[str, str] = Factory(dict)
    damaged: dict[str, str] = Factory(dict)  # by region, units that have taken a hit
    damage: dict[str, int] = Factory(dict)  # by territory, on its complex
    researchers: dict[str, int] = Factory(dict)
    effects: dict[str, str] = Factory(dict)  # event cards in force, each with who played it
    bought: str = ""  # and waiting to be placed
    reserves: dict[str, str] = Factory(dict)  # by power, units to place on its next turn
    memory: dict[str, dict[str, int]] = Factory(dict)  # what house rules have recorded
    side: dict[str, Any] = Factory(dict)  # by side game, its position
    own_rules: dict[str, str] = Factory(dict)  # by id, the text of a rule file
    own_map: dict[str, Any] = Factory(dict)  # the tables of the file that `map` names


@frozen
class SideScenario:
    """A side game on its own."""

    game: str
    title: str = ""
    players: int | None = None
    seed: int | None = None
    orders: str = ""
    dice: dict[str, tuple[int, ...]] = Factory(dict)
    side: dict[str, Any] = Factory(dict)


def read_scenario(text: str) -> Scenario | SideScenario:
    data = parse_toml(text)
    return read(data, SideScenario) if "game" in data else read(data, Scenario)


def position(scenario: Scenario, board: Board, rules: RuleSet) -> State:
    """The scenario's position, before its turn is opened."""
    state = setup.bare_state(rules)
    if scenario.round < 1:
        raise BadFile("round: the first round is 1.")
    if scenario.drawn < 0:
        raise BadFile("drawn: it cannot be below 0.")
    state.round = scenario.round
    with under("power"):
        state.power = names.power(board, scenario.power or state.power)
        if major := board.minors.get(state.power):
            raise Refusal(f"{state.power} has no turn of its own, and acts within {major}'s.")
        state.acting = board.playing(state.power)
    with under("phase"):
        state.phase = phase_named(scenario.phase)
    _opening_units(state, scenario)
    _owners(state, scenario)
    _units(state, scenario)
    for key, listing in scenario.damaged.items():
        with under(f"damaged.{key}"):
            name = names.region(board, key)
            whole = groups.grouped(state.at(name))
            hit = groups.take(state, whole, read_picks(board, rules, listing), f"in {name}")
            state.put(name, [evolve(unit, damage=1) for unit in hit])
    for key, power in scenario.effects.items():
        with under(f"effects.{key}"):
            state.effects[names.one_of(key, rules.events, "card")] = names.power(board, power)
    for key, cash in scenario.cash.items():
        with under(f"cash.{key}"):
            if cash < 0:
                raise Refusal("cash cannot be below 0.")
            state.cash[names.power(board, key)] = cash
    for key, advances in scenario.tech.items():
        with under(f"tech.{key}"):
            held = (names.advance(rules, name) for name in advances)
            power = names.power(board, key)
            state.tech[power] = tuple(dict.fromkeys((*state.tech[power], *held)))
    with under("bought"):
        force = read_force(board, rules, scenario.bought, state.power)
        refuse_if(state.crowding(sum(tally.count for tally in force)))
        for power in board.playing(state.power)[1:]:
            minors.keep(
                state, power, (t.kind for t in force if t.owner == power for _ in range(t.count))
            )
        own = (tally for tally in force if tally.owner not in state.reserves)
        state.purchases = tuple(Purchase(t.kind) for t in own for _ in range(t.count))
    for key, listing in scenario.reserves.items():
        with under(f"reserves.{key}"):
            force = read_force(board, rules, listing, power := names.power(board, key))
            refuse_if(state.crowding(sum(tally.count for tally in force)))
            minors.keep(state, power, (t.kind for t in force for _ in range(t.count)))
    for rule, memory in scenario.memory.items():
        with under("memory"):
            state.memory[names.one_of(rule, rules.cards, "rule in force")] = memory
    for key, points in scenario.damage.items():
        with under(f"damage.{key}"):
            damage.set_damage(state, names.region(board, key), points)
    for key, count in scenario.researchers.items():
        with under(f"researchers.{key}"):
            if not rules.has_researchers:
                raise Refusal("there are no researchers under these rules.")
            if not 0 <= count <= MOST:
                raise Refusal(f"a power has from 0 to {MOST}.")
            state.researchers[names.power(board, key)] = count
    hosts = side_games.hosts(state)
    for name, arrangement in scenario.side.items():
        if name not in hosts:
            raise BadFile(f"side.{name[:40]}: no rule in force brings such a game.")
        hosts[name].arrange(state, arrangement)
    if fault := validation.first_fault(state):
        raise BadFile(f"units: {fault}")
    return state


def dice(
    scenario: Scenario | SideScenario, roller: Callable[[str], str], seed: int, faces: int = 6
) -> Dice:
    """`roller` finds who a key names, and `faces` is of the largest die in the game."""
    seed = seed if scenario.seed is None else scenario.seed
    # Dice use only a seed's last 64 bits, and a save holds no more.
    source = Dice(seed if abs(seed) <= LARGEST_NUMBER else seed % LARGEST_NUMBER)
    for key, script in scenario.dice.items():
        with under(f"dice.{key}"):
            if not script or not all(1 <= face <= faces for face in script):
                raise Refusal(f"give at least one roll, each from 1 to {faces}.")
            source.scripts[roller(key)] = script
    return source


def _as_printed(rules: RuleSet) -> State:
    """The map's own units, before any rule has changed the setup."""
    state = setup.bare_state(rules)
    for name, region in state.board.regions.items():
        with under(f"the map's regions.{name}.units"):
            setup.deploy(state, name, read_force(state.board, rules, region.units, region.owner))
    return state


def _opening_units(state: State, scenario: Scenario) -> None:
    with under("board"):
        board = names.one_of(scenario.board, ("setup", "empty", "bare"), "board")
    printed = state.rules.derived(_as_printed)
    state.units, state.next_id = dict(printed.units), printed.next_id
    for clause in state.rules.on(SET_UP):
        with under(clause.rule):
            clause.call(Play(state, Dice(0)), True)
    plants = {name: plant for name in state.units if (plant := control.complex_in(state, name))}
    state.starting_complexes = frozenset(plants)
    if board != "setup":
        state.units = {name: (plant,) for name, plant in plants.items() if board == "empty"}


def _owners(state: State, scenario: Scenario) -> None:
    for key, owner in scenario.owners.items():
        with under(f"owners.{key}"):
            name = names.region(state.board, key)
            neutral = names.plain(owner) in ("", "neutral")
            setup.hand_to(state, name, "" if neutral else names.power(state.board, owner))


def _units(state: State, scenario: Scenario) -> None:
    done = set()
    for key, listing in scenario.units.items():
        with under(f"units.{key}"):
            name = names.region(state.board, key)
            if name in done:
                raise Refusal(f"{name} is listed twice.")
            done.add(name)
            force = read_force(state.board, state.rules, listing, state.owners.get(name, ""))
            setup.replace(state, name, force)
