"""A position as a scenario file."""

from collections.abc import Mapping
from pathlib import Path

from axisgame.core.files import saves_folder, write_new
from axisgame.core.reading import as_toml
from axisgame.core.refusal import Refusal
from axisgame.engine import displays, placement, side_games
from axisgame.game import Game
from axisgame.model import words
from axisgame.model.names import slug
from axisgame.rules.selection import Selection
from axisgame.storage import maps


def _table(name: str, rows: Mapping[str, object]) -> list[str]:
    return ["", f"[{name}]", *(f"{as_toml(k)} = {as_toml(v)}" for k, v in rows.items())] * bool(
        rows
    )


def scenario_text(game: Game) -> str:
    state, board = game.state, game.state.board
    if state.agenda:
        raise Refusal("A scenario cannot hold a half-fought battle. Finish it, or save the game.")
    rules = Selection.of(state.rules.in_force.values())
    head = {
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
        "bought": ", ".join(f"{n} {kind}" for kind, n in placement.waiting(state).items()),
    }
    lines = ["# In a scenario nothing has moved yet this turn."]
    lines += [f"{key} = {as_toml(value)}" for key, value in head.items() if value]
    lines += _table("set", rules.inherited)
    lines += _table("cash", state.cash)
    lines += _table("tech", {power: held for power, held in state.tech.items() if held})
    owners = {name: state.owners.get(name, "") for name in board.regions}
    lines += _table("owners", {n: o for n, o in owners.items() if o != board.regions[n].owner})
    stacks = {name: words.tallies(state.rules, state.units[name]) for name in sorted(state.units)}
    lines += _table("units", {n: words.spelled(state.rules, s) for n, s in stacks.items()})
    hurt = {name: [unit for unit in state.units[name] if unit.damage] for name in stacks}
    lines += _table("damaged", {n: words.force(state.rules, us) for n, us in hurt.items() if us})
    lines += _table("effects", state.effects)
    for rule, memory in state.memory.items():
        lines += _table(f"memory.{as_toml(rule)}", memory)
    for name, host in side_games.under_way(state).items():
        for seat, rows in host.kit.arrangement(host.position(state)).items():
            lines += _table(f"side.{name}.{as_toml(seat)}", rows)
    return "\n".join(lines) + "\n"


def write_scenario(game: Game) -> Path:
    """Less the hands that whoever is at the screen may not see."""
    game = game.fork()
    game.state = displays.without_secrets(game.state, game.viewer)
    stem = f"{slug(game.name)}-round-{game.state.round}"
    return write_new(saves_folder(), stem, ".toml", scenario_text(game))
