"""Starting a game: new, from a scenario or from a save."""

import secrets
from datetime import date
from pathlib import Path

from axisgame.core.files import naming, read_text
from axisgame.game import Game, Seat
from axisgame.notation import orders, scenario
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.selection import Selection
from axisgame.storage import maps, saves


def default_name() -> str:
    today = date.today()
    return f"Game of {today.day} {today:%B}"


def start(
    plan: Scenario,
    seats: dict[str, Seat] | None = None,
    beside: Path = Path(),
    catalogue: Catalogue | None = None,
) -> Game:
    """A game at the scenario's position. Its orders are the caller's to give."""
    board = maps.find_map(plan.map, beside)
    rules = compile_rules(
        board, Selection(plan.rules, plan.set), catalogue or Catalogue(beside=beside)
    )
    state = scenario.position(plan, board, rules)
    dice = scenario.dice(plan, board, secrets.randbits(32))
    return Game.begin(plan.title or default_name(), state, dice, seats or {})


def open_file(path: Path) -> tuple[Game, list[str]]:
    """A save or a scenario, told apart by content, and the orders that it brings."""
    with naming(path):
        text = read_text(path)
        if text.lstrip().startswith("{") or path.suffix.casefold() == ".json":
            return saves.from_text(text), []
        plan = scenario.read_scenario(text)
        return start(plan, beside=path.parent), list(orders.lines(plan.orders))
