"""Rules' cards written out: for the command line, for programs, and as the manual's reference."""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from axisgame.model import phrases
from axisgame.model.cards import Card, Setting
from axisgame.model.ruleset import RuleSet
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.edition import edition, edition_names
from axisgame.rules.language.summary import summary as summary_of
from axisgame.rules.selection import clash

_FEW = 4


def conflicts(card: Card, catalogue: Catalogue) -> list[str]:
    rule = catalogue[card.id]
    return [other.id for other in catalogue.rules() if other is not rule and clash(rule, other)]


def summary(rules: RuleSet, catalogue: Catalogue) -> str:
    """The rules in force in a few words: a pack that is all or mostly on is named for its rules."""
    parts = []
    for pack in dict.fromkeys(card.pack for card in rules.house_rules.values()):
        on = [card.title for card in rules.house_rules.values() if card.pack == pack]
        off = [
            catalogue[each].card.title
            for each in catalogue.pack(pack)
            if each not in rules.house_rules
        ]
        if len(on) <= _FEW:
            parts += on
        elif len(off) <= _FEW:
            parts.append(f"the {pack} pack" + f" without {phrases.listed(off)}" * bool(off))
        else:
            parts.append(f"{len(on)} {pack} rules")
    return phrases.listed(parts)


def setting(value: Setting) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def does(card: Card, catalogue: Catalogue) -> list[str]:
    rule = catalogue[card.id]
    lines = summary_of(
        rule.file,
        (
            each.file
            for each in (*(edition(name).base for name in edition_names()), *catalogue.rules())
        ),
    )
    if rule.clauses and lines:
        return [*lines, "Its Python code does more than the file says."]
    return ["Its Python code does all its work."] if rule.clauses else lines


def facts(
    card: Card, catalogue: Catalogue, settings: Mapping[str, Setting] | None = None
) -> list[tuple[str, str]]:
    """What follows a card's text, each with its heading."""
    rows = [("Ruling", ruling) for ruling in card.rulings]
    lines = does(card, catalogue)
    rows.append(
        ("In the file", "".join(f"\n- {each}" for each in lines) if lines[1:] else "".join(lines))
    )
    for name, parameter in card.parameters.items():
        value = setting((settings or {}).get(name, parameter.default))
        rows.append(("Parameter", f"{name} = {value}. {parameter.text}"))
    rows += [
        ("Needs", ", ".join(card.needs)),
        ("Conflicts with", ", ".join(conflicts(card, catalogue))),
        ("Source", card.author),
    ]
    return [(heading, text) for heading, text in rows if text]


def as_data(card: Card, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "id": card.id,
        "title": card.title,
        "text": card.text,
        "needs": list(card.needs),
        "conflicts": conflicts(card, catalogue),
        "author": card.author,
        "rulings": list(card.rulings),
        "does": does(card, catalogue),
        "parameters": {
            n: {"default": p.default, "text": p.text} for n, p in card.parameters.items()
        },
    }


def as_text(card: Card, catalogue: Catalogue) -> str:
    rows = (row for head, text in facts(card, catalogue) for row in f"{head}: {text}".split("\n"))
    wrapped = (textwrap.fill(row, 80, subsequent_indent="  ") for row in rows)
    return "\n".join([f"{card.title} ({card.id})", "", textwrap.fill(card.text, 80), "", *wrapped])


def reference(cards: Iterable[Card], catalogue: Catalogue) -> str:
    """The page docs/rules.md."""
    parts = ["# The rules\n\nGenerated from the rules' cards by `make docs`."]
    pack = ""
    for card in cards:
        if card.pack != pack:
            parts.append(f"## {(pack := card.pack)}")
        parts += [f"### {card.title}", f"`{card.id}`. {card.text}"]
        rows = (f"- {heading}: {text}" for heading, text in facts(card, catalogue))
        parts.append("\n".join(row.replace(" \n", "\n").replace("\n", "\n  ") for row in rows))
    return "\n\n".join(parts) + "\n"
