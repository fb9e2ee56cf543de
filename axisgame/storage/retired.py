"""Positions that hold steps or counts of rules that were once written in Python."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from axisgame.core.files import read_text
from axisgame.core.reading import parse_toml
from axisgame.model.board import Board
from axisgame.notation.snapshot import Data


@cache
def successors() -> Data:
    return parse_toml(read_text(Path(__file__).with_suffix(".toml")))


def renewed(position: Data, board: Board) -> Data:
    """A position that is damaged is left as it is, for its reader to say how."""
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        return position | _steps(position, board) | _counts(position)
    return position


def _steps(position: Data, board: Board) -> Data:
    agenda: list[Any] = []
    for old in position.get("agenda", ()):
        new = successors()["steps"].get(old["step"])
        agenda += [old] if new is None else _filled(new, _facts(position, board) | old)
    return {"agenda": agenda} if agenda or position.get("agenda") else {}


def _counts(position: Data) -> Data:
    names, counts = successors()["counts"], position.get("counts", {})
    renamed = {names.get(key, key): count for key, count in counts.items()}
    return {"counts": renamed} if counts else {}


def _facts(position: Data, board: Board) -> Data:
    power, region = position["power"], position.get("battle", {}).get("region", "")
    there = [stack.rpartition(" ")[0] for stack in position.get("units", {}).get(region, ())]
    defender = next(p for p in (*there, *board.powers) if p in board.enemies[power])
    return {"power": power, "region": region, "defender": defender}


def _filled(template: Any, facts: Data) -> Any:
    if isinstance(template, dict):
        return {key: _filled(value, facts) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, facts) for value in template]
    return facts[template[1:]] if str(template).startswith("$") else template
