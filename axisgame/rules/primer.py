"""The rules in brief, for a game's edition.

In primer.md, a paragraph that begins `<!-- NAME -->` is the place of an edition's part of that
name. Its own words are shown only where the edition has no such part.
"""

import re
from collections.abc import Iterator
from importlib.resources import files

from axisgame.model.cards import OF_EDITION, Card
from axisgame.model.ruleset import RuleSet
from axisgame.rules.edition import edition

_PLACE = re.compile(r"<!-- (\S+) -->\s*")


def chapters(rules: RuleSet, with_parts: bool = True) -> Iterator[tuple[str, str]]:
    """Each heading, and its Markdown. Parts that have no place make a last chapter."""
    played = edition(rules.board.edition)
    parts = {
        part.id: _told(part.card) * (with_parts and part.id in rules.cards) for part in played.parts
    }
    text = files(__package__).joinpath("primer.md").read_text(encoding="utf-8")
    for chapter in text.split("## ")[1:]:
        heading, *paragraphs = chapter.strip().split("\n\n")
        for number, paragraph in enumerate(paragraphs):
            if place := _PLACE.match(paragraph):
                paragraphs[number] = parts.pop(OF_EDITION + place[1], paragraph[place.end() :])
        yield heading, "\n\n".join(filter(None, paragraphs))
    if rest := "\n\n".join(filter(None, parts.values())):
        yield f"Also in {played.base.card.title}", rest


def _told(part: Card) -> str:
    return " ".join([f"**{part.title}.**", part.text, *part.rulings])
