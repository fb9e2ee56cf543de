"""Whatever the engine is asking, with its default filled in and its seat named."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from axisgame.core.agenda import Action, Decision, Rolling
from axisgame.engine import groups
from axisgame.model.actions import Choose, Lose
from axisgame.model.decisions import Casualties, Choice, Group, Offer, Offering, Option
from axisgame.session.war_session import WarSession
from axisgame.tui.style.theme import BAD, GOOD, QUIET, chip, group_label
from axisgame.tui.widgets import offer_form
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rolling import DiceEntry
from axisgame.tui.widgets.rows import Row, Rows


class Question(Vertical):
    DEFAULT_CSS = "Question { height: auto; } Question Rows { max-height: 30vh; }"

    def __init__(
        self, session: WarSession, answer: Callable[[Action], None], changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._prompt, self._rows, self._changed = Static(), Rows(), changed
        self.asking = Asking(session, self._rows, answer, self._retell)

    def compose(self) -> ComposeResult:
        yield self._prompt
        yield self._rows

    def ask(self, decision: Decision | None) -> None:
        self.display = decision is not None
        self.asking.ask(decision)

    def _retell(self) -> None:
        self._prompt.update(self.asking.prompt)
        self._changed()


class Asking:
    """Puts a question in a list, wherever that is shown."""

    def __init__(
        self,
        session: WarSession,
        rows: Rows,
        answer: Callable[[Action], object],
        changed: Callable[[], None],
    ) -> None:
        self._session = session
        self._rows, self._answer, self._changed = rows, answer, changed
        self._decision: Decision | None = None
        self._option: Option | None = None  # chosen, and waiting to be told for which units
        self._offer: Offer | None = None  # likewise, for its number or its units
        self.rolling: DiceEntry | None = None
        self.prompt = Text()
        rows.on_change = rows.on_highlight = self._retell
        rows.on_choose = self._confirm

    @property
    def option(self) -> Option | None:
        """The one that is chosen, or under the cursor."""
        if isinstance(self._decision, Choice):
            return self._option or self._decision.options[self._rows.index]
        return None

    @property
    def among_options(self) -> bool:
        """Whether the rows are a choice's options, and not units."""
        return isinstance(self._decision, Choice) and not self._option

    def ask(self, decision: Decision | None) -> None:
        self._decision, self._option, self._offer = decision, None, None
        self.rolling, self._rows.active = None, True
        if isinstance(decision, Rolling):
            self.rolling = DiceEntry(
                decision, self._rows, self._answer, self._retell, self._session
            )
        elif isinstance(decision, Casualties):
            assert isinstance(decision.default, Lose)
            picked = groups.take(self._session.state, decision.groups, decision.default.picks, "")
            self._show(
                decision.groups, [sum(u in picked for u in g.units) for g in decision.groups]
            )
        elif isinstance(decision, Choice):
            self._rows.show([Row(Text(option.label)) for option in decision.options])
        elif isinstance(decision, Offering):
            labels = [decision.done, *(offer.label for offer in decision.offers)]
            self._rows.show([Row(Text(label)) for label in labels])
        self._retell()

    def _show(self, found: tuple[Group, ...], counts: list[int]) -> None:
        owners = {group.owner for group in found}
        own = owners.pop() if len(owners) == 1 else ""
        rules = self._session.state.rules
        self._rows.show(
            [Row(group_label(rules, g, found, own), len(g.units)) for g in found], counts
        )

    def _retell(self) -> None:
        if not (decision := self._decision):
            return
        game = self._session.game
        seat = game.decider(decision) if game.level(decision.seat) else decision.seat
        whose = chip(self._session.state.board, seat, f"▶ {game.player(seat)}")
        text = Text.assemble(whose, " ", self.rolling.prompt if self.rolling else decision.prompt)
        if isinstance(decision, Casualties):
            self._balance(decision)
            chosen = sum(self._rows.counts)
            text.append(f" {chosen} of {decision.count}", GOOD if chosen == decision.count else BAD)
        elif self._option:
            text = Text.assemble(whose, f" {self._option.label}: with how many?")
        elif self._offer:
            text = Text.assemble(whose, f" {self._offer.label}. ")
            text.append_text(offer_form.terms(self._offer, self._rows.counts))
        elif isinstance(decision, Offering):
            text.append(f" {decision.offers[max(0, self._rows.index - 1)].note}", QUIET)
        self.prompt = text
        self._changed()

    def _balance(self, decision: Casualties) -> None:
        """Picking one more casualty spares the dearest of the others, so one key swaps them."""
        counts = self._rows.counts
        for index in reversed(range(len(counts))):
            if index != self._rows.index:
                counts[index] -= min(counts[index], max(0, sum(counts) - decision.count))

    def _confirm(self) -> None:
        decision, counts = self._decision, self._rows.counts
        if isinstance(decision, Casualties):
            self._answer(Lose(groups.picks_for(decision.groups, counts)))
        elif option := self._option:
            if any(counts):
                self._answer(
                    Choose(option.verb, option.region, groups.picks_for(option.groups, counts))
                )
            else:
                self.ask(decision)
        elif isinstance(decision, Choice):
            option = decision.options[self._rows.index]
            if sum(len(group.units) for group in option.groups) > 1:
                self._option = option
                self._show(option.groups, [len(group.units) for group in option.groups])
                self._retell()
            else:
                self._answer(option.action)
        elif isinstance(decision, Offering):
            self._take_up(decision)

    def _take_up(self, asked: Offering) -> None:
        rows = self._rows
        if self._offer and any(rows.counts):
            self._answer(offer_form.filled(self._offer, rows.counts))
        elif self._offer:
            self.ask(asked)
        elif not rows.index:
            self._answer(asked.default)
        else:
            offer = asked.offers[rows.index - 1]
            blanks, counts = offer_form.blanks(self._session.state.rules, offer, asked.seat)
            if blanks:
                self._offer = offer
                # Enter is pressed all through a battle, and must not spend a whole stock.
                rows.show(blanks, [1] if offer.most else counts)
                self._retell()
            else:
                self._answer(offer.action)

    def keys(self) -> list[Key]:
        if self.rolling:
            return self.rolling.keys()
        decision, label = self._decision, "Confirm"
        extra: list[Key] = []
        if isinstance(decision, Casualties):
            label = "Lose these"
            extra = [
                Key(option.verb[0], option.verb.title(), partial(self._answer, option.action))
                for option in decision.options
            ]
        elif isinstance(decision, Choice) and not self._option:
            label = decision.options[self._rows.index].verb.title()
        elif isinstance(decision, Offering) and not self._offer:
            label = "Choose" if self._rows.index else decision.done
        elif self._option or self._offer:
            extra = [Key("escape", "Back", partial(self.ask, decision), pinned=True)]
        return [Key("enter", label, self._confirm, pinned=True), *self._rows.keys(), *extra]
