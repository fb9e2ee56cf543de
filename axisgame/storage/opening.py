"""Starting a game: new, from a scenario or from a save."""

import secrets
from datetime import date
from functools import partial
from pathlib import Path

from attrs import evolve

from axisgame import side_games
from axisgame.core.files import naming, read_text
from axisgame.core.reading import under
from axisgame.core.refusal import BadFile
from axisgame.engine.side_games import hosts
from axisgame.games.record import Entry, Seat
from axisgame.games.side_game import SideGame
from axisgame.games.war import War
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.cards import InForce
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.notation import orders, scenario
from axisgame.notation.scenario import Scenario, SideScenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules, map_for, misfit
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection, selection_files
from axisgame.rules.selection_file import SelectionFile
from axisgame.storage import maps, save_folder, saves


def default_name(title: str = "Game") -> str:
    today = date.today()
    return f"{title} of {today.day} {today:%B}"


def board_for(chosen: Board, selection: Selection, catalogue: Catalogue) -> Board:
    """The board to play on: a shared file may bring its map, and a rule a redrawing of that."""
    for found in selection_files(selection, catalogue):
        chosen = _shared_board(chosen, found)
    name = map_for(selection, catalogue)
    if name in ("", chosen.name):
        return chosen
    if (own := maps.shipped_map(name)).edition != chosen.edition:
        compile_rules(chosen, selection, catalogue)  # to name every rule that does not fit
    if maps.base_of(own) != chosen.name:
        raise BadFile(f"these rules are played on the map {name}, and not on {chosen.name}.")
    return own


def why_not(rule: Rule, board: Board, catalogue: Catalogue) -> str:
    """Why a rule cannot be chosen for a map; nothing, if it can."""
    own = rule.card.map in maps.shipped_maps() and maps.shipped_map(rule.card.map)
    if own and board.name not in (own.name, maps.base_of(own)):
        return f"It brings its own board, {own.title}."
    return misfit(rule, board, catalogue)


def _shared_board(chosen: Board, found: SelectionFile) -> Board:
    """Its map takes the place of the default one, or of one with the same name."""
    if not (name := found.choice.map):
        return chosen
    with naming(found.path):
        if chosen.name != name and chosen is not maps.shipped_map(scenario.DEFAULT_MAP):
            raise BadFile(f"these rules are played on the map {name}, and not on {chosen.name}.")
        with under("own_map" if (own := found.choice.own_map) else "map"):
            return maps.read_board(name, own) if own else maps.shipped_map(name)


def chosen_board(rules: RuleSet) -> Board:
    """The map as it was before these rules redrew it."""
    board = rules.board.printed or rules.board
    brought = any(card.map for card in rules.cards.values()) and maps.base_of(board)
    return maps.shipped_map(brought) if brought and maps.is_shipped(board) else board


def restart(rules: RuleSet, title: str = "", seats: dict[str, Seat] | None = None) -> War:
    """A new game under these rules, which needs none of the files that they came from."""
    board, choice = chosen_board(rules), Selection.of(rules.in_force.values())
    plan = Scenario(title, board.name, choice.rules, dict(choice.inherited))
    if not maps.is_shipped(board):
        plan = evolve(plan, map=f"{board.name}.toml", own_map=dict(board.source))
    return start(plan, seats, catalogue=Catalogue(rules.in_force.values()))


def set_out(rules: RuleSet) -> State:
    """The opening position, before any turn has begun."""
    return scenario.position(Scenario(), rules.board, rules)


def start(
    plan: Scenario,
    seats: dict[str, Seat] | None = None,
    beside: Path = Path(),
    catalogue: Catalogue | None = None,
) -> War:
    """A game at the scenario's position. Its orders are the caller's to give."""
    carried = [InForce(rule, source=text) for rule, text in plan.own_rules.items()]
    selection, catalogue = Selection(plan.rules, plan.set), catalogue or Catalogue(carried, beside)
    own = plan.own_map and maps.read_board(Path(plan.map).stem, plan.own_map)
    board = board_for(own or maps.find_map(plan.map, beside), selection, catalogue)
    rules = compile_rules(board, selection, catalogue)
    state = scenario.position(plan, board, rules)
    faces = max([6, *(host.side_rules.faces for host in hosts(state).values())])
    dice = scenario.dice(plan, partial(names.owner, board), secrets.randbits(32), faces)
    dice.drawn = plan.drawn
    return War.begin(plan.title or default_name(), state, dice, seats or {})


def start_side_game(plan: SideScenario) -> SideGame:
    side_rules = side_games.side_rules(plan.game)
    if odd := plan.side.keys() - {plan.game}:
        raise BadFile(f"side.{min(odd)[:40]}: this scenario is of {plan.game}.")
    roller = partial(names.one_of, names=side_rules.all_seats, what="seat")
    dice = scenario.dice(plan, roller, secrets.randbits(32), max(6, side_rules.faces))
    with under("players"):
        position, events = side_rules.new(plan.players, plan.side.get(plan.game, {}), dice)
    name = plan.title or default_name(side_rules.title)
    return SideGame(name, position, dice, record=[Entry("", tuple(events))])


def open_file(path: Path, to_keep: bool = False) -> tuple[saves.AnyGame, list[str]]:
    """A save or a scenario, told apart by content, and the orders that it brings.

    A scenario's game that is `to_keep` among the saves gets a name that none of them has.
    """
    with naming(path):
        text = read_text(path)
        if text.lstrip().startswith("{") or path.suffix.casefold() == ".json":
            return saves.from_text(text), []
        plan = scenario.read_scenario(text)
        game = (
            start_side_game(plan)
            if isinstance(plan, SideScenario)
            else start(plan, beside=path.parent)
        )
    if to_keep:
        game.name = save_folder.free_name(game.name)
    return game, list(orders.lines(plan.orders))
