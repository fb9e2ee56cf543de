"""The referee's mode: editing the position from the map."""

from functools import partial

from rich.text import Text

from axisgame.core.events import Tally
from axisgame.core.refusal import BadFile
from axisgame.model import phrases
from axisgame.model.actions import Edit, EditCash, EditOwner, EditTech, EditUnits
from axisgame.model.picks import MOST
from axisgame.model.units import Domain
from axisgame.notation.meta_orders import TakeBackRoll
from axisgame.storage.export import write_scenario
from axisgame.tui.dialogs.base import Confirm, Menu
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.style.theme import GOLD, QUIET, chip
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Refereeing(Mode):
    def title(self) -> str:
        return "Referee"

    def note(self) -> Text:
        return Text("Every edit is logged, and u takes it back.", QUIET)

    def prompt(self) -> Text:
        return Text.assemble(
            (" Referee ", f"bold reverse {GOLD}"), " Pick a region to change its units."
        )

    def clicked(self, region: str) -> None:
        present = [unit.owner for unit in self.state.at(region)]
        power = next(iter(present), self.state.owners.get(region, self.state.power))
        self.screen.switch(_Units(self.flow, power))

    def _owner(self) -> None:
        region = self.screen.map.cursor
        choices = [
            Key("", power or "Neutral", partial(self.flow.aside, EditOwner(region, power)))
            for power in (*self.state.board.powers, "")
        ]
        self.screen.ask(Menu(f"Who owns {region}?", choices), lambda key: key.press())

    def _take_back(self) -> None:
        screen, flow = self.screen, self.flow

        def ask() -> None:
            told = screen.session.game.fork().play(TakeBackRoll())[0].text
            dialog = Confirm(
                "Take back the last roll?", ["The log will say:", told], "Take it back"
            )
            screen.ask(dialog, lambda _: flow.take_back_roll())

        flow.attempt(ask)

    def _export(self) -> None:
        try:
            self.flow.attempt(
                lambda: self.screen.tell(f"Wrote {write_scenario(self.session.game)}")
            )
        except BadFile as error:
            self.screen.refuse(str(error))

    def keys(self) -> list[Key]:
        screen, power = self.screen, self.state.power
        return [
            Key("enter", "Units", lambda: self.clicked(screen.map.cursor), pinned=True),
            Key("o", "Owner", self._owner, pinned=True),
            Key("c", "Cash, advances", lambda: screen.switch(_Treasury(self.flow, power)), True),
            Key("b", "Take back a roll", self._take_back, pinned=True),
            Key("x", "Export", self._export, pinned=True),
            Key("escape,E", "Done", self.flow.toggle_referee, pinned=True),
        ]


class _Form(Mode):
    """Steppers for one power at a time; what is set for each is kept until Enter."""

    busy = True

    def __init__(self, flow: Flow, power: str) -> None:
        super().__init__(flow)
        self.power, self.region = power, flow.screen.map.cursor
        self.counts: dict[str, list[int]] = {p: self.read(p) for p in self.state.board.powers}

    def read(self, power: str) -> list[int]:
        raise NotImplementedError

    def labels(self) -> list[Row]:
        raise NotImplementedError

    def edits(self) -> list[Edit]:
        raise NotImplementedError

    def begin(self) -> None:
        self.rows.show(self.labels(), self.counts[self.power], self.rows.index)
        self.rows.active = True
        self.rows.on_change = lambda: self.counts.update({self.power: self.rows.counts})

    def changed(self, power: str) -> bool:
        return self.counts[power] != self.read(power)

    def note(self) -> Text:
        return chip(self.state.board, self.power)

    def prompt(self) -> Text:
        return Text("Set the numbers; Tab goes to the next power. Enter makes the edit.")

    def _next_power(self) -> None:
        powers = list(self.counts)
        self.power = powers[(powers.index(self.power) + 1) % len(powers)]
        self.begin()
        self.screen.redraw()

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Make the edit", lambda: self.flow.aside(*self.edits()), pinned=True),
            Key("tab", "Next power", self._next_power, pinned=True),
            Key("escape", "Back", self.screen.refit, pinned=True),
            *self.rows.keys(),
        ]


class _Units(_Form):
    def _kinds(self) -> list[str]:
        at_sea = self.state.board.is_sea(self.region)
        return [
            n
            for n, kind in self.state.rules.kinds_to_show.items()
            if at_sea or kind.domain is not Domain.SEA
        ]

    def read(self, power: str) -> list[int]:
        present = [unit.kind for unit in self.state.at(self.region) if unit.owner == power]
        return [present.count(kind) for kind in self._kinds()]

    def labels(self) -> list[Row]:
        return [
            Row(Text(phrases.plural(self.state.rules, k)), 999, of=False) for k in self._kinds()
        ]

    def edits(self) -> list[Edit]:
        force = (
            Tally(power, kind, count)
            for power, counts in self.counts.items()
            for kind, count in zip(self._kinds(), counts, strict=True)
            if count
        )
        return [EditUnits(self.region, tuple(force))] * any(map(self.changed, self.counts))

    def title(self) -> str:
        return f"Units in {self.region}"


class _Treasury(_Form):
    def read(self, power: str) -> list[int]:
        state = self.state
        return [state.cash[power], *(int(a in state.tech[power]) for a in state.rules.advances)]

    def labels(self) -> list[Row]:
        advances = self.state.rules.advances.values()
        return [Row(Text("cash"), MOST, of=False), *(Row(Text(a.title), 1) for a in advances)]

    def edits(self) -> list[Edit]:
        found: list[Edit] = []
        for power, (cash, *ticks) in self.counts.items():
            had, *held = self.read(power)
            found += [EditCash(power, cash)] * (cash != had)
            ticked = (a for a, tick in zip(self.state.rules.advances, ticks, strict=True) if tick)
            found += [EditTech(power, tuple(ticked))] * (ticks != held)
        return found

    def title(self) -> str:
        return "Cash and advances"
