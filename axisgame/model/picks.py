"""Lists of units, as in "2 infantry, 1 UK fighter (3 left)"."""

import re
from collections.abc import Iterable

from axisgame.core.events import Tally
from axisgame.model import names
from axisgame.model.actions import Pick, ShipNote
from axisgame.model.board import Board
from axisgame.model.names import Unreadable
from axisgame.model.ruleset import RuleSet

MOST = 9999

_COMMA = re.compile(r"(?:[,;+]|\band\b)(?![^()]*\))", re.IGNORECASE)
_ITEM = re.compile(r"\s*(?:(-?\d[\d.]*)(?:\s*[x×](?=\s))?|an?(?=\s))?([^()]*)(?:\(([^()]*)\)\s*)?")
_ON = re.compile(r"(?:^|,) ?(?:on board|aboard|onto|on) (?:the |an? )?(?=[^,])", re.IGNORECASE)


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
    own, *on = _ON.split(" ".join((tags or "").split()), maxsplit=1)
    ship = _ship(board, rules, on[0]) if on else None
    return Pick(count(number) if number else 1, kind, owner, _tags(own), ship)


def _tags(text: str) -> tuple[str, ...]:
    return tuple(tag.strip() for tag in text.split(",") if tag.strip())


def _ship(board: Board, rules: RuleSet, text: str) -> ShipNote:
    """Such as "us transport with 1 infantry, 2 left". All that follows the name is the ship's."""
    text = re.sub(r"(?i)^(empty) ([^,]+)", r"\2, \1", text)
    name, _, tags = re.sub(r"(?i)^([^,]+?) with ", r"\1, with ", text).partition(",")
    *whose, last = name.split()
    if last.casefold() == "ship":
        return ShipNote(names.owner(board, " ".join(whose)) if whose else "", "", _tags(tags))
    return ShipNote(*_owner_and_kind(board, rules, name.split()), _tags(tags))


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
    return ", ".join(map(_write_pick, picks))


def _write_pick(pick: Pick) -> str:
    note = ", ".join((*pick.tags, f"on {pick.ship}") if pick.ship else pick.tags)
    return " ".join(filter(None, (str(pick.count), pick.owner, pick.kind, note and f"({note})")))
