"""Lists of units, as in "2 infantry, 1 UK fighter (3 left)"."""

import re
from collections.abc import Iterable

from axisgame.core.events import Tally
from axisgame.model import names
from axisgame.model.actions import Pick
from axisgame.model.board import Board
from axisgame.model.names import Unreadable
from axisgame.model.ruleset import RuleSet

MOST = 9999

_COMMA = re.compile(r"(?:[,;+]|\band\b)(?![^()]*\))", re.IGNORECASE)
_ITEM = re.compile(r"\s*(?:(-?\d[\d.]*)(?:\s*[x×](?=\s))?|an?(?=\s))?([^()]*)(?:\(([^()]*)\)\s*)?")


def count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST):
        raise Unreadable(f'"{text[:20]}" is not a whole number from 1 to {MOST}.')
    return int(text)


def read_picks(board: Board, rules: RuleSet, text: str) -> tuple[Pick, ...]:
    picks = tuple(_pick(board, rules, item) for item in _COMMA.split(text) if item.strip())
    if not picks:
        raise Unreadable('Name some units, as in "2 infantry, 1 armor".')
    return picks


def _pick(board: Board, rules: RuleSet, text: str) -> Pick:
    item = _ITEM.fullmatch(text)
    if item is None:
        raise Unreadable(f'"{text.strip()[:60]}" should look like "2 infantry".')
    number, name, tags = item.groups()
    owner, kind = _owner_and_kind(board, rules, name.split())
    notes = tuple(" ".join(tag.split()) for tag in (tags or "").split(",") if tag.strip())
    return Pick(count(number) if number else 1, kind, owner, notes)


def _owner_and_kind(board: Board, rules: RuleSet, parts: list[str]) -> tuple[str, str]:
    # Maps are written this way, and a failed guess at a name is slow.
    if len(parts) == 2 and parts[0] in board.owners and parts[1] in rules.kinds:
        return parts[0], parts[1]
    try:
        return "", names.kind(rules, " ".join(parts))
    except Unreadable as error:
        fault = error
    for split in range(min(len(parts) - 1, 4), 0, -1):
        first, rest = " ".join(parts[:split]), " ".join(parts[split:])
        owner = kind = ""
        try:
            owner = names.owner(board, first)
        except Unreadable as error:
            wrong = error
        try:
            kind = names.kind(rules, rest)
        except Unreadable as error:
            wrong = error
        if owner and kind:
            return owner, kind
        if owner or kind:
            fault = wrong
    raise fault


def read_force(board: Board, rules: RuleSet, text: str, owner: str = "") -> list[Tally]:
    """Units to set out. One with no power named belongs to the power before it, or to `owner`."""
    force = []
    for pick in read_picks(board, rules, text) if text.strip() else ():
        if not (owner := pick.owner or owner):
            raise Unreadable(f'Say whose it is, as in "1 {next(iter(board.powers))} {pick.kind}".')
        force.append(Tally(owner, pick.kind, pick.count))
    return force


def write_picks(picks: Iterable[Pick]) -> str:
    return ", ".join(
        " ".join(
            filter(None, (str(p.count), p.owner, p.kind, f"({', '.join(p.tags)})" * bool(p.tags)))
        )
        for p in picks
    )
