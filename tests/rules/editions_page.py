"""Writes the list of parts and rulings in docs/editions.md from the editions' files."""

from axisgame.rules.edition import edition, edition_names
from tests.rules.reference import DOCS

PAGE, START, END = DOCS / "editions.md", "<!-- parts -->\n", "<!-- end of parts -->"


def sections():
    """Each edition's parts, less those that it has unchanged from the one before."""
    first, *later = sorted(map(edition, edition_names()), key=lambda each: each.generation)
    for before, played in zip([first, *later], later, strict=False):
        old, new = ({part.id: part.card for part in each.parts} for each in (before, played))
        yield f"## {played.base.card.title}, against {before.base.card.title}\n"
        for card in (card for card in new.values() if card != old.get(card.id)):
            yield f"- **{card.title}** (`{card.id}`). {card.text}"
            yield from (f"  - {ruling}" for ruling in card.rulings)
        if dropped := [card.title for card in old.values() if card.id not in new]:
            yield f"- These parts are left out: {', '.join(dropped)}."
        yield ""


def page():
    before, rest = PAGE.read_text(encoding="utf-8").split(START)
    return "\n".join([before + START, *sections(), rest[rest.index(END) :]])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
