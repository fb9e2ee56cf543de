"""Units and lists in a player's words."""

from collections.abc import Iterable

from axisgame.core.events import Tally
from axisgame.model.ruleset import RuleSet
from axisgame.model.units import Unit


def plural(rules: RuleSet, kind: str) -> str:
    return rules.kinds[kind].plural or f"{kind}s"


def counted(rules: RuleSet, count: int, kind: str, owner: str = "") -> str:
    """Such as "2 fighters" or "1 UK infantry"."""
    name = kind if count == 1 else plural(rules, kind)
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


def tallies(rules: RuleSet, units: Iterable[Unit]) -> tuple[Tally, ...]:
    """Like units counted, by owner and then in the order of the unit table."""
    counts: dict[tuple[str, int, str], int] = {}
    for unit in units:
        key = unit.owner, rules.ranks[unit.kind], unit.kind
        counts[key] = counts.get(key, 0) + 1
    return tuple([Tally(key[0], key[2], counts[key]) for key in sorted(counts)])


def spelled(rules: RuleSet, counts: Iterable[Tally], own: str = "") -> str:
    """Such as "2 infantry, 1 UK fighter": every owner is named but `own`, who leads."""
    ours, others = [], []
    for t in counts:
        if t.owner == own:
            ours.append(counted(rules, t.count, t.kind))
        else:
            others.append(counted(rules, t.count, t.kind, t.owner))
    return ", ".join(ours + others)


def force(rules: RuleSet, units: Iterable[Unit], own: str = "") -> str:
    return spelled(rules, tallies(rules, units), own)
