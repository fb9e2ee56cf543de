"""A position as a scenario file."""

from collections import Counter
from pathlib import Path

import tomli_w

from axisgame.core.files import saves_folder, write_new
from axisgame.core.refusal import Refusal
from axisgame.engine import displays, placement, side_games
from axisgame.games.war import War
from axisgame.model import phrases
from axisgame.model.names import slug
from axisgame.model.state import PURCHASE
from axisgame.rules.selection import Selection
from axisgame.storage import maps


def scenario_text(game: War) -> str:
    state, board = game.state, game.state.board
    if state.agenda:
        raise Refusal("A scenario cannot hold a half-fought battle. Finish it, or save the game.")
    rules = Selection.of(state.rules.in_force.values())
    owners = {name: state.owners.get(name, "") for name in board.regions}
    stacks = {name: phrases.tallies(state.rules, state.units[name]) for name in sorted(state.units)}
    hurt = {name: [unit for unit in state.units[name] if unit.damage] for name in stacks}
    hosts = side_games.under_way(state)
    keys = {
        "title": game.name,
        "map": board.name if maps.is_shipped(board) else f"{board.name}.toml",
        "rules": rules.rules,
        "own_rules": {
            rule.id: rule.source for rule in state.rules.in_force.values() if rule.source
        },
        "own_map": {} if maps.is_shipped(board) else dict(board.source),
        "board": "bare",
        "round": state.round,
        "power": state.power,
        "phase": state.phase,
        "bought": ", ".join(
            f"{n} {kind}" if power == state.power else f"{n} {power} {kind}"
            for power, pool in placement.waiting_by_power(state).items()
            # A scenario that opens with the purchase phase gives a minor its recruits anew.
            if power == state.power or state.phase != PURCHASE
            for kind, n in pool.items()
        ),
        "set": rules.inherited,
        "cash": state.cash,
        "tech": {power: held for power, held in state.tech.items() if held},
        "owners": {n: o for n, o in owners.items() if o != board.regions[n].owner},
        "units": {n: phrases.spelled(state.rules, s) for n, s in stacks.items()},
        "damaged": {n: phrases.force(state.rules, us) for n, us in hurt.items() if us},
        "researchers": state.researchers,
        "reserves": {
            power: ", ".join(f"{n} {kind}" for kind, n in Counter(kinds).items())
            for power, kinds in state.reserves.items()
        },
        "effects": state.effects,
        "memory": {rule: memory for rule, memory in state.memory.items() if memory},
        "side": {
            name: host.side_rules.arrangement(host.position(state)) for name, host in hosts.items()
        },
    }
    text = tomli_w.dumps({key: value for key, value in keys.items() if value})
    return f"# In a scenario nothing has moved yet this turn.\n{text}"


def write_scenario(game: War) -> Path:
    """Less the hands that whoever is at the screen may not see."""
    game = game.fork()
    game.state = displays.without_secrets(game.state, game.viewer)
    stem = f"{slug(game.name)}-round-{game.state.round}"
    return write_new(saves_folder(), stem, ".toml", scenario_text(game))
