"""Names as people spell them: any case, with or without accents, cut short, or by an alias."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import lru_cache

from axisgame.core.refusal import Reason, Refusal, nearest
from axisgame.model import phrases
from axisgame.model.board import NEUTRAL, Board
from axisgame.model.ruleset import RuleSet

_SEA_WORDS = re.compile(r" (sz|s z|sea|zone|seazone)$")


class Unreadable(Refusal):
    """Text that is no order, or names nothing in the game."""


class Fit(IntEnum):
    """How well some letters fit a name, the best first."""

    WHOLE = auto()
    START = auto()
    PART = auto()
    GUESS = auto()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """
    >>> plain("  Karélia S.S.R. ")
    'karelia ssr'
    """
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"[.'’]", "", bare.casefold())))


def unpunctuated(text: str) -> str:
    """Text with single spaces, and without the stop that ends a sentence."""
    return " ".join(text.split()).rstrip(" .,;!?…。")


def slug(name: str) -> str:
    """A name as a file name that is safe everywhere.

    >>> slug("../Zoë's war")
    'zoes-war'
    """
    stem = plain(name).replace(" ", "-")[:50] or "game"
    return f"{stem}-game" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def _spellings(aliases: Mapping[str, Iterable[str]]) -> dict[str, str]:
    known = {plain(alias): name for name, others in aliases.items() for alias in others}
    return known | {plain(name): name for name in aliases}


def matches(text: str, aliases: Mapping[str, Iterable[str]]) -> list[str]:
    """What a spelling could mean: the exact name, else all that begin so."""
    if text in aliases:
        return [text]
    key, known = plain(text), _spellings(aliases)
    if not key:
        return []
    for same in (key, key.removesuffix("s"), key.removesuffix("es")):
        if same in known:
            return [known[same]]
    tight = key.replace(" ", "")
    found = [name for s, name in known.items() if s.replace(" ", "") == tight]
    found = found or [name for name in aliases if plain(name).startswith(key)]
    found = found or [name for spelling, name in known.items() if spelling.startswith(key)]
    return list(dict.fromkeys(found or _by_words(key, known)))


def _by_words(key: str, known: Mapping[str, str]) -> list[str]:
    """Names whose words each begin with the word given: "w europe"."""
    parts = key.split()
    return [
        name
        for spelling, name in known.items()
        if len(parts) == len(full := spelling.split()) and all(map(str.startswith, full, parts))
    ]


def find(text: str, aliases: Mapping[str, Iterable[str]], what: str) -> str:
    found, text = matches(text, aliases), text.strip()[:60]
    if len(found) == 1:
        return found[0]
    misfit = f'It needs the {what} "{text}", and this game has none of that name.'
    if found:
        shown = [*found[:5], "others"] if len(found) > 6 else found
        raise Unreadable(Reason(f'"{text}" could be {phrases.listed(shown, "or")}.', misfit=misfit))
    if not text:
        raise Unreadable(f"The name of the {what} is missing.")
    known = _spellings(aliases)
    unknown = f'There is no {what} called "{text}".'
    if guess := nearest(plain(text), known):
        raise Unreadable(Reason(f"{unknown} Did you mean {known[guess]}?", misfit=misfit))
    choices = f" Choose from {phrases.listed(aliases, 'or')}." if 0 < len(aliases) <= 12 else ""
    raise Unreadable(Reason(unknown + choices, brief=unknown, misfit=misfit))


def one_of(text: str, names: Iterable[str], what: str) -> str:
    return find(text, dict.fromkeys(names, ()), what)


def region(board: Board, text: str) -> str:
    if (text := text.strip()) in board.regions:
        return text
    aliases = {name: list(place.aliases) for name, place in board.regions.items()}
    for name, place in board.regions.items():
        # A coast with one zone lends the zone its names: "Karelia sz".
        zones = [other for other in place.adjacent if board.is_sea(other)]
        if not place.sea and len(zones) == 1 and _SEA_WORDS.search(plain(text)):
            aliases[zones[0]] += [f"{alias} Sea Zone" for alias in (name, *place.aliases)]
    spelled = _SEA_WORDS.sub(" sea zone", plain(text)) if "sea zone" not in plain(text) else text
    for attempt in (text, spelled, _SEA_WORDS.sub("", plain(text))):
        found = matches(attempt, aliases)
        if attempt != text:
            found = [name for name in found if board.is_sea(name)]
        # "Philipp" means the islands, not the zone that is named after them.
        if found and all(name.startswith(found[0]) for name in found):
            return found[0]
    return find(text, aliases, "region")


def regions_like(board: Board, text: str, short_name: Callable[[str], str]) -> dict[str, Fit]:
    """Every region that some letters could mean, for a search as they are typed."""
    aliases = {name: (short_name(name), *place.aliases) for name, place in board.regions.items()}
    found, key = dict[str, Fit](), plain(text)
    for fit, part in (Fit.WHOLE, f"|{key}|"), (Fit.START, f"|{key}"), (Fit.PART, f" {key}"):
        for name, others in aliases.items() if key else ():
            if any(part in f"|{plain(each)}|" for each in (name, *others)):
                found.setdefault(name, fit)
    found |= {name: Fit.PART for name in matches(text, aliases) if name not in found}
    try:
        return found or {region(board, text): Fit.PART}
    except Refusal:
        guess = nearest(key, known := _spellings(aliases))
        return {known[guess]: Fit.GUESS} if guess else {}


def power(board: Board, text: str) -> str:
    return find(text, {name: each.aliases for name, each in board.powers.items()}, "power")


def owner(board: Board, text: str) -> str:
    """A power, or the neutrals."""
    return NEUTRAL.name if plain(text) == plain(NEUTRAL.name) else power(board, text)


def kind(rules: RuleSet, text: str) -> str:
    """By its name, or by its letter on the map, where `b` and `B` may be two kinds."""
    if (text := text.strip()) in rules.kinds:
        return text
    aliases = {name: (phrases.plural(rules, name), *k.aliases) for name, k in rules.kinds.items()}
    for found in (
        [name for name, k in rules.kinds.items() if k.letter == text],
        matches(text, aliases),
        [name for name, k in rules.kinds.items() if k.letter.casefold() == text.casefold()],
    ):
        if len(found) == 1:
            return found[0]
    return find(text, aliases, "unit")


def advance(rules: RuleSet, text: str) -> str:
    return find(text, {name: (each.title,) for name, each in rules.advances.items()}, "advance")
