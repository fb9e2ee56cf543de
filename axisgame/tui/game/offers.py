"""Taking up what a house rule offers: pick an offer, then its number or its units."""

from collections.abc import Sequence

from rich.text import Text

from axisgame.model.decisions import Offer, Offering
from axisgame.tui.dialogs.base import Confirm
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import BAD, QUIET
from axisgame.tui.widgets import offer_form
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Offers(Mode):
    """With `asked`, the game is waiting on these; without, the player has called them up."""

    wordy = True

    def __init__(self, flow: Flow, offers: Sequence[Offer], asked: Offering | None = None) -> None:
        super().__init__(flow)
        self._offers, self._asked = offers, asked
        self._open: Offer | None = None

    def begin(self) -> None:
        places = [offer.route[-1:] for offer in self._offers]
        here = (self.screen.map.cursor,)
        index = places.index(here) if here in places else 0
        self.rows.show([Row(self._label(offer)) for offer in self._offers], index=index)
        self.rows.active = True
        self.rows.on_highlight = self.arrive
        self.rows.on_choose = self.take_up
        self.rows.on_change = self.screen.redraw
        if self._is_a_shop:
            self.take_up()

    @property
    def _is_a_shop(self) -> bool:
        """Whether all that is asked is how to spend a budget, so that there is no list."""
        return bool(self._asked and len(self._offers) == 1 and self._offers[0].budget)

    def _label(self, offer: Offer) -> Text:
        twins = sum(other.label == offer.label for other in self._offers) > 1
        origin = f"\n from {offer.route[0]}" if twins and len(offer.route) > 1 else ""
        return Text.assemble(offer.label, (origin, QUIET))

    def cursor_moved(self) -> None:
        if not self._open:
            self.follow_cursor(["".join(offer.route[-1:]) for offer in self._offers])

    def arrive(self) -> None:
        if route := self._current.route:
            self.screen.go_to(route[-1])
        self.screen.redraw()

    def take_up(self) -> None:
        offer = self._offers[self.rows.index]
        seat = self._asked.seat if self._asked else self.state.power
        rows, counts = offer_form.blanks(self.state.rules, offer, seat)
        if rows:
            self.rows.show(rows, counts)
            self._open = offer
            self.screen.redraw()
        elif offer.stock or offer.groups:
            self.flow.play(offer.action)
        else:
            self.flow.play_and_tell(offer.action)

    def _give(self) -> None:
        offer, counts = self._open, self.rows.counts
        assert offer is not None
        if not any(counts) and self._is_a_shop:
            self.screen.refuse("Nothing is chosen yet. Set the counts with the arrows or digits.")
        elif not any(counts):
            self._back()
        else:
            self.flow.play(offer_form.filled(offer, counts))

    def _done(self, asked: Offering) -> None:
        if asked.warning:
            question = Confirm("Go on?", [asked.warning], "Go on anyway")
            self.screen.ask(question, lambda _: self.flow.play(asked.default))
        else:
            self.flow.play(asked.default)

    @property
    def _current(self) -> Offer:
        return self._open or self._offers[self.rows.index]

    def route(self) -> tuple[str, ...]:
        line = self._current.line or self._current.route
        return line if len(line) > 1 else ()

    def _back(self) -> None:
        self.screen.switch(Offers(self.flow, self._offers, self._asked))

    def clicked(self, region: str) -> None:
        if not self._is_a_shop and any(o.route[-1:] == (region,) for o in self._offers):
            self._back()
            self.rows.on_choose()

    @property
    def busy(self) -> bool:
        return bool(self._open and not self._is_a_shop) or not self._asked

    def title(self) -> str:
        if self._open:
            return self._open.label
        return f"{self._asked.seat} chooses" if self._asked else "On offer"

    def note(self) -> Text:
        if self._open:
            return offer_form.terms(self._open, self.rows.counts)
        later = self.flow.ends_research(self._current.action)
        return Text.assemble((self._current.note, QUIET), (" It ends research." * later, BAD))

    def prompt(self) -> Text:
        if not (asked := self._asked):
            if self._open:
                return Text("Set how many with the arrows or digits, then press Enter.")
            return Text("Choose an order that the rules add.")
        return self.whose(asked.seat).append(asked.prompt)

    def marks(self) -> dict[str, Mark]:
        offers = [self._open] if self._open else self._offers
        return {
            region: Mark.COSTLY if offer.fee else Mark.REACHABLE
            for offer in offers
            for region in offer.route[-1:]
        }

    def keys(self) -> list[Key]:
        confirm = Key("enter", "Confirm", self._give, pinned=True)
        if self._open and not self._is_a_shop:
            keys = [confirm, Key("escape", "Back", self._back)]
        elif asked := self._asked:
            done = Key("n", asked.done, lambda: self._done(asked), pinned=True)
            keys = [confirm if self._open else Key("enter", "Choose", self.take_up, True), done]
        else:
            keys = [Key("enter", "Choose", self.take_up), Key("escape", "Back", self.flow.resume)]
        return [*keys, *self.rows.keys()]
