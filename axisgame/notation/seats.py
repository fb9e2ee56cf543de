"""Who plays a power, as it is written in an order and on the command line."""

from collections.abc import Sequence

from attrs import frozen

from axisgame.model import actions, names
from axisgame.model.board import Board

# The computer's levels by name, the default first. The players themselves are a higher layer.
LEVELS = ("strong", "quick")
HUMAN = "human"


@frozen
class SetSeat(actions.Aside):
    powers: tuple[str, ...]
    level: str  # empty for a human


def _powers(board: Board | Sequence[str], text: str) -> list[str]:
    """Of a board, where a side's name stands for its powers; or of a side game's seats."""
    if not isinstance(board, Board):
        return [names.one_of(text, board, "seat")]
    known = dict.fromkeys(board.sides, ()) | {n: p.aliases for n, p in board.powers.items()}
    name = names.find(text, known, "power or side")
    if name in board.powers:
        return [board.seat(name)]
    return [power for power in board.turns if board.powers[power].side == name]


def _level(text: str) -> str:
    name = names.find(
        text, dict.fromkeys((*LEVELS, HUMAN), ()) | {LEVELS[0]: ("computer",)}, "level"
    )
    return "" if name == HUMAN else name


def read_seat(board: Board | Sequence[str], powers: str, level: str) -> SetSeat:
    named = (power for item in powers.split(",") for power in _powers(board, item))
    return SetSeat(tuple(dict.fromkeys(named)), _level(level))


def read_levels(board: Board | Sequence[str], text: str) -> dict[str, str]:
    """Such as "Axis, UK=quick". A later item overrides an earlier one."""
    found: dict[str, str] = {}
    for item in text.split(","):
        who, equals, level = item.partition("=")
        found |= dict.fromkeys(_powers(board, who), _level(level) if equals else LEVELS[0])
    return found
