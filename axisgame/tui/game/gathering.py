"""Moving from the far end: everything that can reach one region, in one list."""

from functools import cached_property, partial

from rich.text import Text

from axisgame.engine.movement import gather, reach
from axisgame.engine.movement.move_warnings import demands
from axisgame.model import phrases
from axisgame.model.actions import Move
from axisgame.model.decisions import Group
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.storage.maps import drawing_of
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.game.selection import Selection
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import BAD, GOLD, QUIET, brief, group_label
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Gathering(Mode):
    showing = Showing.GATHERING
    busy = wordy = True

    def __init__(self, flow: Flow, target: str, able: list[gather.Contingent]) -> None:
        super().__init__(flow)
        self._target, self._able = target, able
        self._orders: list[Move] = []
        self._after, self._sent = self.state, [0] * len(able)

    def begin(self) -> None:
        rows, drawing = [], drawing_of(self.state.board)
        for part in self._able:
            beside = [other.group for other in self._able if other.origin == part.origin]
            label = group_label(self.state.rules, part.group, beside, self.state.power)
            label.append(f" {drawing.short_name(part.origin)}", QUIET)
            if part.to != self._target:
                label.append(f" → {drawing.short_name(part.to)}", GOLD)
            elif len(part.routes[0]) > 2 and self.state.board.is_sea(part.routes[0][1]):
                troops = self.state.kind(part.group.units[0]).domain is Domain.LAND
                label.append(" by sea" * troops, GOLD)
            rows.append(Row(label, len(part.group.units)))
        self.rows.show(rows)
        self.rows.active = True
        self.rows.on_change = self._replan
        self.rows.on_highlight = self.screen.redraw

    def arrive(self) -> None:
        places = (place for part in self._able for place in (part.origin, part.to))
        self.screen.map.reveal([self._target, *places], whole=True)

    def stops(self) -> list[str]:
        return list(dict.fromkeys(part.origin for part in self._able))

    def clicked(self, region: str) -> None:
        """A region gives all that it has, or takes it back; the target sends what is chosen."""
        own = [index for index, part in enumerate(self._able) if part.origin == region]
        if region == self._target:
            self._attack()
        elif own:
            counts, taking = list(self.rows.counts), not any(self.rows.counts[i] for i in own)
            prudent = [index for index in own if not self._able[index].rash] or own
            for index in own:
                counts[index] = len(self._able[index].group.units) * (taking and index in prudent)
            self.rows.index = own[0]
            self.rows.set_counts(counts)

    def _plan(self, counts: list[int]) -> None:
        wanted = zip(self._able, counts, strict=True)
        self._orders, self._after, self._sent = gather.send(self.state, self._target, wanted)

    def _replan(self) -> None:
        self._plan(self.rows.counts)
        self.screen.redraw()

    def _all(self) -> None:
        before = self._sent
        everything = [len(part.group.units) for part in self._able]
        prudent = [0 if part.rash else n for part, n in zip(self._able, everything, strict=True)]
        self._plan(prudent if any(prudent) else everything)
        self.rows.set_counts([0] * len(before) if self._sent == before else self._sent)

    def _attack(self) -> None:
        if self._orders:
            self.flow.play_all(self._orders)
        else:
            self._all()

    def preview(self) -> State:
        return self._after

    def title(self) -> str:
        name = drawing_of(self.state.board).short_name(self._target)
        name = brief(self._target) if len(self._target) < 18 else name
        return f"Attack {name} with" if self.attacking else f"Bring to {name}"

    def note(self) -> Text:
        short = sum(self.rows.counts) - sum(self._sent)
        return Text(
            f"{short} of these cannot go with the rest: no ship, or no landing." * bool(short), BAD
        )

    def prompt(self) -> Text:
        state, notes = self.state, []
        for order in self._orders:
            notes += reach.remarks(state, order) + demands(self._after, order)
            state = reach.after(state, order)
        if remarks := "; ".join(dict.fromkeys(notes)):
            return Text(f"{phrases.sentence(remarks)}. Enter sends them.", GOLD)
        return Text("Pick units in the list, or a region's on the map; a takes all. Then Enter.")

    def marks(self) -> dict[str, Mark]:
        sources = {part.origin: Mark.REACHABLE for part in self._able}
        return sources | {
            self._able[self.rows.index].origin: Mark.SOURCE,
            self._target: Mark.TARGET if self.attacking else Mark.REACHABLE,
        }

    def route(self) -> tuple[str, ...]:
        part = self._able[self.rows.index]
        own = (
            o
            for o in self._orders
            if (o.route[0], o.picks[0].kind) == (part.origin, part.group.kind)
        )
        return next((order.route for order in own), ())

    def _other_task(self) -> list[Key]:
        """A mission, such as a raid, for the row under the cursor or else the first that can."""
        for part in (self._able[self.rows.index], *self._able):
            if task := self._missions.get((part.origin, part.group)):
                return [Key("t", f"{task.capitalize()} instead", partial(self._fly, part), True)]
        return []

    @cached_property
    def _missions(self) -> dict[tuple[str, Group], str]:
        state, found = self.state, {}
        for part in self._able:
            if state.kind(part.group.units[0]).domain is Domain.AIR:
                ways = reach.alternatives(state, (part.group.pick(1),), (part.origin, self._target))
                found[part.origin, part.group] = next((w.mission for w in ways if w.mission), "")
        return found

    def _fly(self, part: gather.Contingent) -> None:
        self.screen.switch(selection := Selection(self.flow, part.origin, Mode(self.flow)))
        selection.send_on_a_mission(part.group, self._target)

    def keys(self) -> list[Key]:
        send = "Attack" if self.attacking else "Move"
        return [
            Key("enter", send if self._orders else "Take all", self._attack, pinned=True),
            Key("a", "All", self._all),
            *self._other_task(),
            Key("escape", "Back", self.screen.refit, pinned=True),
            *self.rows.keys(),
        ]
