"""The comparison that a line of the rule picker stands for."""

from axisgame.balance.plan import Plan, Variant
from axisgame.model.board import Board
from axisgame.model.ruleset import RuleSet
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection
from axisgame.storage import maps, opening


def board_to_try(rule: Rule, board: Board, catalogue: Catalogue) -> Board:
    """Where no map has been chosen: this one if the rule fits it, or else that of its demo."""
    shown = rule.file.demo and rule.file.demo.scenario.get("map")
    if shown in maps.shipped_maps() and opening.why_not(rule, board, catalogue):
        return maps.shipped_map(str(shown))
    return board


def plan_for(board: Board, ticked: RuleSet, name: str, catalogue: Catalogue) -> Plan:
    """The rules ticked, with this rule or pack and without it. Raises BadFile."""
    if any(card.map == board.name for card in ticked.house_rules.values()):
        # A game under way has the rule's own board, which goes when the rule does.
        board = maps.shipped_map(maps.base_of(board) or board.name)
    now = Selection.of(ticked.in_force.values())
    # A pack of alternatives cannot all be on, so it stands for those of it that are.
    partly_on = not catalogue.is_whole_pack(name) and any(
        card.pack == name for card in ticked.house_rules.values()
    )
    return Plan(
        Variant.of(board, now if partly_on else now.changed([name], []), catalogue),
        Variant.of(board, now.changed([f"-{name}"], []), catalogue),
    )
