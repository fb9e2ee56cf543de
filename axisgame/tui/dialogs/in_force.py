"""The house rules that a game is played under, a line each."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.model import phrases
from axisgame.model.ruleset import RuleSet
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


def card(rules: RuleSet, rule: str) -> Text:
    """A rule's title and text, with the settings that this game has."""
    found = rules.cards[rule]
    settings = {name: each.default for name, each in found.parameters.items()}
    settings |= rules.in_force[rule].settings
    listed = ", ".join(f"{name} {str(value).lower()}" for name, value in settings.items())
    return Text.assemble(
        (f"{found.title}: ", f"bold {GOLD}"),
        found.text,
        (f" Settings: {listed}." * bool(listed), QUIET),
    )


class InForce(Dialog[None]):
    DEFAULT_CSS = """
    InForce > #frame { width: 160; }
    InForce #card { height: 6; margin-top: 1; }
    """

    def __init__(self, rules: RuleSet) -> None:
        super().__init__(f"This game has {phrases.amount(len(rules.house_rules), 'house rule')}")
        self._rules, self._rows, self._card = rules, Rows(wrap=False), Static(id="card")

    def body(self) -> ComposeResult:
        cards = self._rules.house_rules.values()
        width = min(30, max(len(each.title) for each in cards))
        labels = (Text.assemble((f"{c.title:{width}}  ", "bold"), c.text) for c in cards)
        self._rows.show([Row(label) for label in labels])
        self._rows.on_highlight = self._explain
        self._explain()
        yield self._rows
        yield self._card

    def on_resize(self) -> None:
        self._rows.styles.max_height = max(3, self.size.height - 11)

    def _explain(self) -> None:
        self._card.update(card(self._rules, list(self._rules.house_rules)[self._rows.index]))

    def keys(self) -> list[Key]:
        return [
            Key("enter,escape,space,R", "Play", self.closing(None)),
            Key("↑↓", "Read one" * (len(self._rows.rows) > 1), lambda: self._rows.move(1)),
            *self._rows.keys(),
        ]
