"""Lists of units, as in "2 infantry, 1 UK fighter (3 left)"."""

import re
from collections.abc import Iterable
from contextlib import suppress

from axisgame.core.events import Tally
from axisgame.model import names, phrases
from axisgame.model.actions import Pick, ShipNote
from axisgame.model.board import Board
from axisgame.model.names import Unreadable
from axisgame.model.numbers import in_digits
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import MOST_UNITS

MOST = MOST_UNITS
LONGEST = 10_000  # characters in a list

_COMMA = re.compile(r"(?i)[,;+&]|(?<![\w-])and(?![\w-])")
# Where a comma was left out: "3 inf 1 tank", "12i3a", "2 tanks a sub".
_NEXT_COUNT = re.compile(r"(?i) (?=\d)|(?<=[a-z)])(?=\d+[a-z])|(?<=[a-z)]) (?=an? [a-z])")
_ITEM = re.compile(
    r"(?i)(?:(-?\d[\d.]*+)(?: ?[x×](?= [^(]))?|an?(?= [^(]))?([^()]*)(?:\(([^()]*)\))?"
)
_ON = re.compile(r"(?:^|,) ?(?:on board|aboard|onto|on) (?:the |an? )?(?=[^,])", re.IGNORECASE)


def count(text: str, least: int = 1) -> int:
    digits = "1" if text.casefold() in ("a", "an") else in_digits(text)
    if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= MOST):
        raise Unreadable(f'"{text[:20]}" is not a whole number from {least} to {MOST}.')
    return int(digits)


def read_picks(board: Board, rules: RuleSet, text: str) -> tuple[Pick, ...]:
    if len(text) > LONGEST:
        raise Unreadable(f"A list of units is at most {LONGEST} characters long.")
    picks = []
    for item in _split(_COMMA, names.unpunctuated(text)):
        try:
            # Whole first, since a name may have a number in it.
            picks.append(_pick(board, rules, item))
        except Unreadable:
            picks += [_pick(board, rules, part) for part in _split(_NEXT_COUNT, in_digits(item))]
    if not picks:
        raise Unreadable('Name some units, as in "2 infantry, 1 armor".')
    return tuple(picks)


def read_kinds(rules: RuleSet, text: str) -> tuple[str, ...]:
    """Kinds with no counts, each once: "infantry, armor" or "i a f"."""
    kinds = []
    for item in _split(_COMMA, names.unpunctuated(text)):
        try:
            kinds.append(names.kind(rules, item))
        except Unreadable:
            kinds += [names.kind(rules, word) for word in item.split()]
    return tuple(dict.fromkeys(kinds))


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """The parts that are not blank. A note in brackets is never split."""
    masked = re.sub(r"\([^()]*\)", lambda note: f"{'(' * (len(note[0]) - 1)})", text)
    cuts = [0, *(end for found in separator.finditer(masked) for end in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return list(filter(None, parts))


def _pick(board: Board, rules: RuleSet, text: str) -> Pick:
    item = _ITEM.fullmatch(text)
    if item is None:
        raise Unreadable(f'"{text[:60]}" should look like "2 infantry".')
    number, name, tags = item.groups()
    owner, kind = _owner_and_kind(board, rules, name.split())
    own, *on = _ON.split((tags or "").strip(), maxsplit=1)
    ship = _ship(board, rules, on[0]) if on else None
    return Pick(count(number) if number else 1, kind, owner, _tags(board, rules, own), ship)


def _tags(board: Board, rules: RuleSet, text: str) -> tuple[str, ...]:
    return tuple(_tag(board, rules, tag.strip()) for tag in text.split(",") if tag.strip())


def _tag(board: Board, rules: RuleSet, text: str) -> str:
    """A note as the game spells it: "two left" is "2 left", and "with 2i" is "with 2 infantry"."""
    word, _, rest = text.partition(" ")
    if word.casefold() == "with":
        with suppress(Unreadable):
            cargo = read_picks(board, rules, rest)
            return "with " + " and ".join(
                phrases.counted(rules, p.count, p.kind, p.owner) for p in cargo
            )
    return f"{in_digits(word)} {rest}".strip()


def _ship(board: Board, rules: RuleSet, text: str) -> ShipNote:
    """Such as "us transport with 1 infantry, 2 left". All that follows the name is the ship's."""
    text = re.sub(r"(?i)^(empty) ([^,]+)", r"\2, \1", text)
    name, _, tags = re.sub(r"(?i)^([^,]+?) with ", r"\1, with ", text).partition(",")
    *whose, last = name.split() or [""]
    notes = _tags(board, rules, tags)
    if last.casefold() == "ship":
        return ShipNote(names.owner(board, " ".join(whose)) if whose else "", "", notes)
    return ShipNote(*_owner_and_kind(board, rules, name.split()), notes)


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
