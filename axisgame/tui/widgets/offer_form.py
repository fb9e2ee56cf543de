"""An offer's number or units as rows to fill in, beside the map or on the battle board."""

from collections.abc import Sequence

from rich.text import Text

from axisgame.engine.groups import picks_for
from axisgame.model import phrases
from axisgame.model.actions import Pick, Place, RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.ruleset import RuleSet
from axisgame.tui.style.theme import BAD, GOOD, QUIET, group_label
from axisgame.tui.widgets.rows import Row


def blanks(rules: RuleSet, offer: Offer, seat: str) -> tuple[list[Row], Sequence[int]]:
    """The rows and their first counts. There are none if the offer can be taken only one way."""
    if offer.stock == (1,) or sum(len(group.units) for group in offer.groups) == 1:
        return [], ()
    if offer.goods:
        labels = (Text.assemble(k, (f" {price or ''}", QUIET)) for k, price in offer.goods)
        rows = zip(labels, offer.limits, strict=True)
        return [Row(*row, of=bool(offer.stock)) for row in rows], offer.stock
    if found := offer.groups:
        sizes = [len(group.units) for group in found]
        labels = (group_label(rules, group, found, seat) for group in found)
        return [Row(*row) for row in zip(labels, sizes, strict=True)], sizes
    return ([Row(Text("how many"), offer.most)], [offer.most]) if offer.most else ([], ())


def filled(offer: Offer, counts: Sequence[int]) -> RuleAction | Place:
    if offer.goods:
        picks = (Pick(n, kind) for (kind, _), n in zip(offer.goods, counts, strict=True) if n)
        return offer.taken(picks=tuple(picks))
    if offer.groups:
        return offer.taken(picks=picks_for(offer.groups, counts))
    return offer.taken(counts[0])


def terms(offer: Offer, counts: Sequence[int]) -> Text:
    """What it comes to, as the counts stand."""
    if offer.budget:
        cost = sum(price * n for (_, price), n in zip(offer.goods, counts, strict=True))
        return Text(
            f"{cost} of {phrases.ipcs(offer.budget)}", BAD if cost > offer.budget else QUIET
        )
    total = f" In all: {phrases.ipcs(offer.fee + offer.price * sum(counts))}." * bool(offer.price)
    return Text.assemble((offer.note, QUIET), (total, GOOD))


def reminder(offers: Sequence[Offer]) -> Text:
    """One name for each order, however many ways there are to give it."""
    ways: dict[str, list[str]] = {}
    for offer in offers:
        ways.setdefault(getattr(offer.action, "verb", "place"), []).append(offer.label)
    named = [
        f"{phrases.sentence(verb)} ({len(each)} ways)" if each[1:] else each[0]
        for verb, each in ways.items()
    ]
    named[3:] = [f"{len(named) - 3} more"] * (len(named) > 3)
    return Text(f"Also on offer, with x: {'; '.join(named)}." * bool(named), GOOD)
