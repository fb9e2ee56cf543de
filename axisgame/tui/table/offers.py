"""Taking up what a house rule offers: pick an offer, then its number or its units."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve
from rich.text import Text

from axisgame.model.actions import Pick
from axisgame.model.decisions import Offer, Offering
from axisgame.tui.looks import QUIET, chip
from axisgame.tui.map.scene import Mark
from axisgame.tui.table.mode import Mode
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

if TYPE_CHECKING:
    from axisgame.tui.table.screen import TableScreen


class Offers(Mode):
    """With `asked`, the game is waiting on these; without, the player has called them up."""

    def __init__(
        self, table: "TableScreen", offers: Sequence[Offer], asked: Offering | None = None
    ) -> None:
        super().__init__(table)
        self._offers, self._asked = offers, asked
        self._open: Offer | None = None

    def begin(self) -> None:
        places = [offer.action.route[-1:] for offer in self._offers]
        here = (self.table.map.cursor,)
        index = places.index(here) if here in places else 0
        self.rows.show([Row(Text(offer.label)) for offer in self._offers], index=index)
        self.rows.active = True
        self.rows.on_highlight = self.arrive
        self.rows.on_choose = self._choose
        self.rows.on_change = self.table.redraw

    def arrive(self) -> None:
        if not self._open and (route := self._offers[self.rows.index].action.route):
            self.table.go_to(route[-1])

    def _choose(self) -> None:
        offer = self._offers[self.rows.index]
        if offer.goods:
            labels = (Text.assemble(kind, (f" {price}", QUIET)) for kind, price in offer.goods)
            most = (offer.budget // price for _, price in offer.goods)
            self.rows.show([Row(*row, of=False) for row in zip(labels, most, strict=True)])
        elif offer.most:
            self.rows.show([Row(Text(offer.label), offer.most)], [offer.most])
        else:
            self.table.flow.play(offer.action)
            return
        self._open = offer
        self.table.redraw()

    def _give(self) -> None:
        offer, counts = self._open, self.rows.counts
        assert offer is not None
        if not any(counts):
            self._back()
        elif offer.goods:
            picks = (Pick(n, kind) for (kind, _), n in zip(offer.goods, counts, strict=True) if n)
            self.table.flow.play(evolve(offer.action, picks=tuple(picks)))
        else:
            self.table.flow.play(evolve(offer.action, count=counts[0]))

    def _back(self) -> None:
        self.table.switch(Offers(self.table, self._offers, self._asked))

    def clicked(self, region: str) -> None:
        if any(offer.action.route[-1:] == (region,) for offer in self._offers):
            self._back()
            self.table.mode.rows.on_choose()

    @property
    def busy(self) -> bool:
        return bool(self._open) or not self._asked

    def title(self) -> str:
        if self._open:
            return self._open.label
        return f"{self._asked.seat} chooses" if self._asked else "House rules offer"

    def note(self) -> Text:
        if not (self._open and self._open.goods):
            return Text()
        prices = (price for _, price in self._open.goods)
        cost = sum(price * n for price, n in zip(prices, self.rows.counts, strict=True))
        return Text(f"{cost} of {self._open.budget} IPCs", QUIET)

    def prompt(self) -> Text:
        if not (asked := self._asked):
            return Text("Choose an order that the house rules add.")
        whose = chip(
            self.state.board, asked.seat, f"▶ {self.table.sitting.game.player(asked.seat)}"
        )
        return Text.assemble(whose, " ", asked.prompt)

    def marks(self) -> dict[str, Mark]:
        offers = [self._open] if self._open else self._offers
        return {region: Mark.REACHABLE for offer in offers for region in offer.action.route[-1:]}

    def keys(self) -> list[Key]:
        if self._open:
            keys = [Key("enter", "Confirm", self._give), Key("escape", "Back", self._back)]
        elif asked := self._asked:
            done = Key("n", "Done", lambda: self.table.flow.play(asked.default), pinned=True)
            keys = [Key("enter", "Choose", self._choose, pinned=True), done]
        else:
            keys = [Key("enter", "Choose", self._choose), Key("escape", "Back", self.table.refit)]
        return [*keys, *self.rows.keys()]
