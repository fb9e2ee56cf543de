"""Choosing units of one region, then their destination and route."""

from functools import cached_property, partial

from attrs import evolve
from rich.text import Text

from axisgame.core.refusal import Refusal
from axisgame.engine import control, groups, minors
from axisgame.engine.movement import moving_units, reach
from axisgame.engine.movement.move_warnings import demands
from axisgame.model import phrases
from axisgame.model.actions import Move, Pick
from axisgame.model.decisions import Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain
from axisgame.tui.dialogs.base import Menu
from axisgame.tui.game.flow import Flow
from axisgame.tui.game.mode import Mode
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import GOLD, QUIET, brief, group_label
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Selection(Mode):
    showing = Showing.SELECTION
    busy = wordy = True

    def __init__(self, flow: Flow, origin: str, behind: Mode) -> None:
        super().__init__(flow)
        self._origin, self._behind = origin, behind
        self._groups = moving_units.movable(self.state, origin)
        self._able = [reach.can_go(self.state, origin, group) for group in self._groups]
        self._via: tuple[str, ...] = (origin,)
        self._reach: dict[str, Move] = {}
        self._ways: list[Move] = []  # to the region under the cursor, the chosen one first
        self._shown = ""  # the destination whose route a click has shown
        self._chosen = ""  # the destination so far, which outlasts a change of units
        self._way = 0
        self._previewed: tuple[Move, State] | None = None

    def begin(self) -> None:
        rules, own = self.state.rules, self.state.power * (len(self.state.acting) < 2)
        rows = [Row(group_label(rules, g, self._groups, own), len(g.units)) for g in self._groups]
        for row, able in zip(rows, self._able, strict=True):
            row.label.stylize("" if able else QUIET)
        self.rows.show(rows, index=self._able.index(max(self._able)))
        self.rows.active = True
        self.rows.on_change = self._repick
        if sum(len(group.units) for group in self._groups) == 1:
            self.rows.counts = [1]
            self._repick()
            self._aim()

    @property
    def prefers_sea(self) -> bool:
        return any(
            self.state.kind(g.units[0]).domain is Domain.SEA for g in self._groups if self._wants(g)
        )

    def _wants(self, group: Group) -> bool:
        return not any(self.rows.counts) or bool(self.rows.counts[self._groups.index(group)])

    @property
    def _picks(self) -> tuple[Pick, ...]:
        return groups.picks_for(self._groups, self.rows.counts, self.state.power)

    def _repick(self) -> None:
        picks = self._picks
        if not picks:
            self.rows.active, self._via = True, (self._origin,)
        self._reach = reach.destinations(self.state, picks, self._via) if picks else {}
        self.rows.active |= not self._reach
        self.screen.map.reveal([self.screen.map.cursor, *self._destinations()])
        self.cursor_moved()
        self.screen.redraw()

    def cursor_moved(self) -> None:
        cursor, self._way = self.screen.map.cursor, 0
        self._ways = []
        if self.rows.active and cursor == self._origin:
            return
        if best := self._reach.get(cursor):
            self._chosen = cursor
            via = (
                self._via
                if self._via[-1] == cursor and len(self._via) > 1
                else (*self._via, cursor)
            )
            others = reach.alternatives(self.state, self._picks, via, most=12)
            self._ways = list(dict.fromkeys([best, *others]))

    def _all(self) -> None:
        everything = [len(g.units) * able for g, able in zip(self._groups, self._able, strict=True)]
        if self.state.phase == COMBAT_MOVE and minors.is_unsettled(self.state):
            # They never attack together, so the highlighted row says whose are meant.
            party = minors.seen_as(self.state, self._groups[self.rows.index].owner).acting
            everything = [
                n * (g.owner in party) for g, n in zip(self._groups, everything, strict=True)
            ]
        fighters = [
            n * moving_units.fights(self.state, g)
            for g, n in zip(self._groups, everything, strict=True)
        ]
        ring = [fighters, everything, *[[0] * len(everything)] * self.rows.active]
        ring = [counts for i, counts in enumerate(ring) if counts not in ring[i + 1 :]]
        ring = ring[1:] if len(ring) > 1 and not any(ring[0]) else ring
        after = ring.index(self.rows.counts) + 1 if self.rows.counts in ring else 0
        self.rows.set_counts(ring[after % len(ring)])

    def _aim(self) -> None:
        if not any(self.rows.counts):
            self._all()
        if not self._reach:
            self.screen.refuse(self._nowhere())
            return
        self._choose_units(False)
        self.screen.go_to(self._chosen if self._chosen in self._reach else self._destinations()[0])

    def _nowhere(self) -> str:
        picks = self._picks or (self._groups[0].pick(1),)
        if reason := reach.rule_in_the_way(self.state, picks, self._origin):
            return reason
        if len(picks) > 1 and any(self._able):
            return "There is nowhere that all these units can go together. Move them in parts."
        if self.state.phase == COMBAT_MOVE:
            return "These units have nothing to attack within reach. Other moves come after combat."
        return "These units have nowhere to go."

    def _choose_units(self, on: bool) -> None:
        self.rows.active = on
        self.rows.refresh()
        self.cursor_moved()
        self.screen.redraw()

    def _destinations(self) -> list[str]:
        """The likeliest first: attacks, where the units came from, the front, the nearest."""
        state, board = self.state, self.state.board
        picked = [g for g, count in zip(self._groups, self.rows.counts, strict=True) if count]
        homes = {unit.route[0] for group in picked for unit in group.units if unit.route}
        troops = any(state.rules.kinds[group.kind].domain is Domain.LAND for group in picked)
        enemy = [n for n in state.owners if not control.is_friendly(state, state.power, n)]

        def rank(name: str) -> tuple[int, ...]:
            friends = any(state.allied(state.power, unit.owner) for unit in state.at(name))
            return (
                control.is_neutral(state, name),
                troops and board.is_sea(name),
                not self._is_attack(name),
                name not in homes,
                board.is_sea(name) and not friends,
                troops and min((board.distances(name).get(e, 0) for e in enemy), default=0),
                len(self._reach[name].route),
            )

        return sorted(sorted(self._reach), key=rank)

    def _is_attack(self, region: str) -> bool:
        state = self.state
        foreign = not (
            state.board.is_sea(region) or control.is_friendly(state, state.power, region)
        )
        return (foreign and not control.is_neutral(state, region)) or control.is_hostile(
            state, state.power, region
        )

    def _go(self) -> None:
        if not self._ways:
            self.screen.refuse(self._why_not(self.screen.map.cursor))
        elif ships := reach.ship_choices(self.state, self._ways[self._way]):
            choices = [Key("", label, partial(self.flow.play, order)) for label, order in ships]
            self.screen.ask(Menu("On which ship?", choices), lambda key: key.press())
        else:
            self.flow.play(self._ways[self._way])

    def _why_not(self, region: str) -> str:
        if region == self._via[-1]:
            return "Move the cursor to a lit region. Tab goes round them."
        try:
            return reach.why_not(self.state, self._picks, (*self._via, region)) or self._nowhere()
        except Refusal as refusal:
            return refusal.reason

    def _others(self, same_task: bool) -> list[int]:
        """The ways after the chosen one: its other routes, or the best one for each other task."""
        ways, chosen = self._ways, self._ways[self._way]
        after = [(self._way + step) % len(ways) for step in range(1, len(ways))]
        if same_task:
            return [index for index in after if ways[index].mission == chosen.mission]
        tasks = list(dict.fromkeys(way.mission for way in ways))
        start = tasks.index(chosen.mission)
        missions = [way.mission for way in ways]
        return [missions.index(task) for task in tasks[start + 1 :] + tasks[:start]]

    def _take_way(self, index: int) -> None:
        self._way = index
        self.screen.redraw()

    def _go_via(self) -> None:
        cursor = self.screen.map.cursor
        if cursor != self._via[-1]:
            onward = reach.destinations(self.state, self._picks, (*self._via, cursor))
            if not onward:
                self.screen.refuse(f"These units have no legal move by way of {cursor}.")
                return
            self._via += (cursor,)
            self._repick()

    def _back(self) -> None:
        if len(self._via) > 1:
            self._via = self._via[:-1]
            self._repick()
        elif self.rows.active or sum(len(group.units) for group in self._groups) == 1:
            self.screen.go_to(self._origin)
            self.screen.refit()
        else:
            self.rows.active = True
            self.screen.go_to(self._origin)
            self._choose_units(True)

    @cached_property
    def _reach_alone(self) -> list[dict[str, Move]]:
        """Where each group could go by itself, for a destination that is chosen first."""
        return [
            reach.destinations(self.state, (group.pick(1),), self._via)
            if able and moving_units.fights(self.state, group)
            else {}
            for group, able in zip(self._groups, self._able, strict=True)
        ]

    def stops(self) -> list[str]:
        if any(self.rows.counts):
            return self._destinations()
        anywhere = {region for found in self._reach_alone for region in found}
        return self.nearest_first(anywhere, self._origin)

    def named(self, region: str) -> None:
        """With no units picked, all that can go there are."""
        if region == self._via[-1]:
            return
        self._chosen = region
        if not any(self.rows.counts):
            counts = self._able_to_reach(region)
            self.rows.set_counts(counts) if any(counts) else self._all()
        self._choose_units(not self._reach)
        if not self._ways:
            self.screen.refuse(self._why_not(region))

    def _able_to_reach(self, region: str) -> list[int]:
        """All that can go under their own power; failing any, as many as the ships will hold."""
        state, counts = self.state, [0] * len(self._groups)
        ways = {i: found[region] for i, found in enumerate(self._reach_alone) if region in found}
        shipped = [
            index
            for index, way in ways.items()
            if state.kind(self._groups[index].units[0]).domain is Domain.LAND
            and moving_units.sea_leg(state, way.route)
        ]
        for index in ways.keys() - shipped:
            counts[index] = len(self._groups[index].units)
        for index in () if any(counts) else shipped:
            while counts[index] < len(self._groups[index].units):
                counts[index] += 1
                picks = groups.picks_for(self._groups, counts, state.power)
                if reach.fault(state, evolve(ways[index], picks=picks)):
                    counts[index] -= 1
                    break
        return counts

    def send_on_a_mission(self, group: Group, target: str) -> None:
        self.rows.set_counts([len(g.units) * (g == group) for g in self._groups])
        self.screen.go_to(target)
        self.named(target)
        self._take_way(next((i for i, way in enumerate(self._ways) if way.mission), 0))

    def jumped(self, region: str) -> None:
        """The move is made at once, unless there is something to weigh first."""
        self.named(region)
        if self._ways and not (self._others(same_task=False) or self._remarks()):
            self._go()

    def clicked(self, region: str) -> None:
        """The first click on a destination shows its route, and the second takes it."""
        again, self._shown = self._shown == region, region
        if again and self._ways:
            self._go()
        elif region == self._origin and not any(self.rows.counts):
            self._all()
        elif any(self.rows.counts) or region in self.stops():
            self.named(region)
        else:
            self.screen.refit()
            self.screen.mode.clicked(region)

    def preview(self) -> State:
        if not self._ways:
            return self.state
        if self._previewed is None or self._previewed[0] != self._ways[self._way]:
            self._previewed = self._ways[self._way], reach.after(self.state, self._ways[self._way])
        return self._previewed[1]

    def _remarks(self) -> list[str]:
        order = self._ways[self._way]
        return reach.remarks(self.state, order) + demands(self.preview(), order)

    def title(self) -> str:
        return f"From {self._origin}"

    def prompt(self) -> Text:
        if self._ways:
            order = self._ways[self._way]
            notes = self._remarks()
            route = brief(" > ".join(order.route))
            return Text.assemble((f"{'; '.join(notes)}  " * bool(notes), GOLD), (route, "bold"))
        if self.rows.active:
            return Text("Pick units with the arrows or digits, or all with a. Then Enter, or j.")
        force = ", ".join(phrases.counted(self.state.rules, p.count, p.kind) for p in self._picks)
        via = f" via {phrases.listed(self._via[1:])}" * (len(self._via) > 1)
        return Text(f"Pick a lit destination for {force}{via}.")

    def note(self) -> Text:
        if not any(self._able):
            return Text(self._nowhere(), QUIET)
        if any(self.rows.counts) and not self._reach:
            return Text("These have nowhere to go together.", QUIET)
        return Text()

    def marks(self) -> dict[str, Mark]:
        lit = {r: Mark.TARGET if self._is_attack(r) else Mark.REACHABLE for r in self._reach}
        lit |= {r: Mark.COSTLY for r in self._reach if control.is_neutral(self.state, r)}
        return (lit or self._behind.marks()) | {self._origin: Mark.SOURCE}

    def route(self) -> tuple[str, ...]:
        return self._ways[self._way].route if self._ways else self._via * (len(self._via) > 1)

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return self._behind.attacks()

    def keys(self) -> list[Key]:
        back = Key("escape", "Back", self._back, pinned=True)
        everything = Key("a", "All", self._all)
        if self.rows.active:
            label = "Choose destination" if any(self.rows.counts) else "Take all"
            return [
                Key("enter,tab", label, self._aim, pinned=True),
                everything,
                back,
                *self.rows.keys(),
            ]
        keys = [Key("enter,space", "Move" * bool(self._ways), self._go, pinned=True)]
        keys += self.tab_keys("Next", self._destinations())
        if self._ways and (tasks := self._others(same_task=False)):
            label = f"{self._ways[tasks[0]].mission.capitalize() or 'Attack'} instead"
            keys.append(Key("t", label, partial(self._take_way, tasks[0]), pinned=True))
        if self._ways and (routes := self._others(same_task=True)):
            keys.append(Key("r", "Other route", partial(self._take_way, routes[0])))
        return [*keys, Key("v", "Via here", self._go_via), everything, back]
