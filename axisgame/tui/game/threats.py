"""What can fall before the power's next turn, from where, and at what odds."""

from rich import get_console
from rich.text import Text

from axisgame.model import phrases
from axisgame.odds.threats import Threat, threat_to, threats
from axisgame.tui.game import side_panel
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import QUIET, brief, chip, lines
from axisgame.tui.text.odds import colour, percent
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

_LIKELY = 0.4
_NOTE_ROWS = 5


def _padded(parts: list[Text]) -> Text:
    """To one height, so that the list below it stays still."""
    rows = list(lines(parts).wrap(get_console(), side_panel.WIDTH - 2))
    return lines(rows + [Text(" ")] * max(1, _NOTE_ROWS - len(rows)))


class Threats(Mode):
    busy = wordy = True

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._threats = {threat.region: threat for threat in threats(self.state) if threat.chance}
        self._here: Threat | None = None
        self._ours = True  # whether the region under the cursor is the side's, or open sea

    def begin(self) -> None:
        self.rows.show(
            [
                Row(Text.assemble((f"{percent(t.chance):>4} ", colour(1 - t.chance)), brief(name)))
                for name, t in self._threats.items()
            ]
        )
        self.rows.active, self.rows.on_highlight = True, self._look
        self.cursor_moved()

    def arrive(self) -> None:
        """It opens on the region under the cursor, if that can fall."""
        if self._threats and not (self._here and self._here.chance):
            self.screen.go_to(next(iter(self._threats)))

    def _look(self) -> None:
        self.screen.go_to(list(self._threats)[self.rows.index])
        self.screen.map.reveal([self.screen.map.cursor, *self._origins])

    def cursor_moved(self) -> None:
        cursor = self.screen.map.cursor
        self.follow_cursor(list(self._threats))
        state = self.state
        self._ours = self.view.is_ours_or_open(cursor)
        self._here = self._threats.get(cursor) or (threat_to(state, cursor) if self._ours else None)

    @property
    def _origins(self) -> list[str]:
        return (
            [name for attack in self._here.attacks for name in attack.origins] if self._here else []
        )

    def title(self) -> str:
        return "Chance of falling"

    def note(self) -> Text:
        if not (threat := self._here):
            why = "No enemy can reach {}." if self._ours else "{} is not your side's to lose."
            return _padded([Text(why.format(self.screen.map.cursor), QUIET)])
        state, found = self.state, []
        for attack, alone in zip(threat.attacks, threat.alone, strict=True):
            force = phrases.spelled(state.rules, attack.units, attack.power)
            found.append(Text.assemble(chip(state.board, attack.power), f" can bring {force}."))
            found[-1].append(f" Alone: {percent(alone)}." * (len(threat.attacks) > 1), QUIET)
        return _padded(found)

    def prompt(self) -> Text:
        if not (threat := self._here):
            return Text("Choose a region, in the list or on the map.")
        rules, power = self.state.rules, self.state.power
        held = phrases.spelled(rules, threat.defenders, power) or "no units"
        chance = f"{'about ' * (not threat.exact)}{percent(threat.chance)}"
        why = rules.credit(threat.rules)
        text = Text.assemble(
            (f"{threat.region} falls {chance}", "bold"), f"{why}, held with {held}."
        )
        if threat.placed:
            bought = phrases.spelled(rules, threat.placed, power)
            text.append(f" That counts {bought} placed here; without, ")
            text.append(f"{percent(threat.chance_unplaced)}.")
        return text.append(f" From {brief(phrases.listed(dict.fromkeys(self._origins)))}.", QUIET)

    def marks(self) -> dict[str, Mark]:
        likely = {name: Mark.TARGET for name, t in self._threats.items() if t.chance >= _LIKELY}
        return dict.fromkeys(self._origins, Mark.SOURCE) | likely

    def badges(self) -> dict[str, str]:
        return {name: percent(threat.chance) for name, threat in self._threats.items()}

    def stops(self) -> list[str]:
        return list(dict.fromkeys([*self._threats, *super().stops()]))

    def keys(self) -> list[Key]:
        return [
            Key("escape,enter,e", "Back", self.flow.resume, pinned=True),
            Key("tab", "Next" * (len(self._threats) > 1), lambda: self.rows.move(1)),
            *self.rows.keys(),
        ]
