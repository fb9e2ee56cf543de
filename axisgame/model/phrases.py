"""Units and lists in a player's words."""

from collections.abc import Iterable

from axisgame.core.events import Tally
from axisgame.model.ruleset import RuleSet
from axisgame.model.units import Unit


def plural(rules: RuleSet, kind: str) -> str:
    return rules.kinds[kind].plural or f"{kind}s"


def noun(rules: RuleSet, count: int, kind: str) -> str:
    return kind if count == 1 else plural(rules, kind)


def counted(rules: RuleSet, count: int, kind: str, owner: str = "") -> str:
    """Such as "2 fighters" or "1 UK infantry"."""
    name = noun(rules, count, kind)
    return f"{count} {owner} {name}" if owner else f"{count} {name}"


def amount(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def ipcs(count: int) -> str:
    return amount(count, "IPC")


def listed(words: Iterable[str], joint: str = "and") -> str:
    """
    >>> listed(["Libya", "Algeria", "Spain"], "or")
    'Libya, Algeria or Spain'
    """
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def flowed(text: str) -> str:
    """Text as one line, however its file breaks it."""
    return " ".join(text.split())


def tallies(rules: RuleSet, units: Iterable[Unit]) -> tuple[Tally, ...]:
    """Like units counted, by owner and then in the order of the unit table."""
    counts: dict[tuple[str, int, str], int] = {}
    for unit in units:
        key = unit.owner, rules.ranks[unit.kind], unit.kind
        counts[key] = counts.get(key, 0) + 1
    return tuple([Tally(key[0], key[2], counts[key]) for key in sorted(counts)])


def _each(rules: RuleSet, counts: Iterable[Tally], own: str) -> list[str]:
    ordered = sorted(counts, key=lambda t: t.owner != own)
    return [counted(rules, t.count, t.kind, "" if t.owner == own else t.owner) for t in ordered]


def spelled(rules: RuleSet, counts: Iterable[Tally], own: str = "") -> str:
    """Such as "2 infantry, 1 UK fighter": every owner is named but `own`, who leads."""
    return ", ".join(_each(rules, counts, own))


def counts(rules: RuleSet, units: Iterable[Unit], own: str = "") -> list[str]:
    """The parts of `force`, one for each kind."""
    return _each(rules, tallies(rules, units), own)


def force(rules: RuleSet, units: Iterable[Unit], own: str = "") -> str:
    return ", ".join(counts(rules, units, own))
