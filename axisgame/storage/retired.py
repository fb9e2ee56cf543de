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
        return position | _steps(position, board) | _counts(position) | _used(position)
    return position


def _steps(position: Data, board: Board) -> Data:
    agenda: list[Any] = []
    for old in position.get("agenda", ()):
        new = successors()["steps"].get(old["step"])
        agenda += [old] if new is None else _chosen(new, _facts(position, board) | old)
    return {"agenda": agenda} if agenda or position.get("agenda") else {}


def _counts(position: Data) -> Data:
    names, counts = successors()["counts"], position.get("counts", {})
    renamed = {names.get(key, key): count for key, count in counts.items()}
    return {"counts": renamed} if counts else {}


def _used(position: Data) -> Data:
    names, parts = (
        successors().get("used", {}),
        (u.rpartition(" ") for u in position.get("used", ())),
    )
    renamed = [names.get(head, head) + space + last for head, space, last in parts]
    return {"used": renamed} if renamed else {}


def _facts(position: Data, board: Board) -> Data:
    power, region = position["power"], position.get("battle", {}).get("region", "")
    there = [stack.rpartition(" ")[0] for stack in position.get("units", {}).get(region, ())]
    defender = next(p for p in (*there, *board.powers) if p in board.enemies[power])
    rules = {rule["id"]: rule["id"] for rule in position.get("rules", ())}
    return rules | {"power": power, "region": region, "defender": defender}


def _chosen(steps: list[Data], facts: Data) -> list[Data]:
    return [
        _filled({key: value for key, value in step.items() if key not in ("if", "unless")}, facts)
        for step in steps
        if step.get("if", "step") in facts and step.get("unless") not in facts
    ]


def _filled(template: Any, facts: Data) -> Any:
    if isinstance(template, dict):
        return {key: _filled(value, facts) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, facts) for value in template]
    if not str(template).startswith("$"):
        return template
    return [facts[name] for name in template[1:].split("|") if name in facts][0]  # noqa: RUF015
