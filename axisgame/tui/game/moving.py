"""The movement phases, while no units are selected: the moves made, and picking a region."""

from functools import cached_property

from rich.text import Text

from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import rule_of
from axisgame.engine import control, minors
from axisgame.engine.movement import airfields, follow_up, gather, landing_plan, moving_units, reach
from axisgame.model import phrases
from axisgame.model.actions import MOVE, Fight, Move
from axisgame.model.state import COMBAT_MOVE
from axisgame.tui.dialogs.base import Confirm, Exit
from axisgame.tui.dialogs.purchase import Rebuying
from axisgame.tui.game.gathering import Gathering
from axisgame.tui.game.landing import Landing
from axisgame.tui.game.mode import Mode
from axisgame.tui.game.selection import Selection
from axisgame.tui.game.suggesting import suggest_key
from axisgame.tui.map.scene import Mark
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import BAD, GOLD, QUIET, brief, lines
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


class Moving(Mode):
    def begin(self) -> None:
        self.rows.on_highlight = self._show_move
        self.rows.on_choose = self._take_back

    def arrive(self) -> None:
        for region in (self._battles * (self.state.phase != COMBAT_MOVE) + self._due)[:1]:
            self.screen.go_to(region)

    @property
    def _due(self) -> list[str]:
        """Where units stand that a player should not overlook."""
        return list(dict.fromkeys(self._spearheads + self._stranded))

    @cached_property
    def _made(self) -> list[tuple[int, Event]]:
        """This phase's moves, each with its place in the record."""
        found: list[tuple[int, Event]] = []
        for index, entry in self.session.game.kept_entries():
            if any(event.kind is EventKind.PHASE for event in entry.events):
                break
            found += [(index, e) for e in entry.events if e.kind is EventKind.MOVED]
        return found[::-1]

    @cached_property
    def _stranded(self) -> list[str]:
        return [] if self.attacking else list(airfields.stranded(self.state))

    @cached_property
    def _spearheads(self) -> list[str]:
        return follow_up.spearheads(self.state)

    @cached_property
    def _battles(self) -> list[str]:
        return [battle.region for battle in self.view.battles]

    @cached_property
    def _stacks(self) -> list[str]:
        state = self.state
        regions = [r for r in state.units if moving_units.movable(state, r) and r not in self._due]
        return self._due + self.nearest_first(regions, state.board.home(state.attacker))

    def _has_somewhere(self, region: str) -> bool:
        """Whether it has units that have not moved and could, or aircraft to land."""
        groups = moving_units.movable(self.state, region)
        unmoved = (g for g in groups if moving_units.fights(self.state, g) and not g.units[0].route)
        return region in self._due or any(reach.can_go(self.state, region, g) for g in unmoved)

    def _label(self, event: Event) -> Text:
        kinds = self.state.rules.kinds
        force = " ".join(f"{tally.count}{kinds[tally.kind].letter}" for tally in event.units)
        there_and_back = event.route[0] == event.route[-1]
        stops = event.route if there_and_back else (event.route[0], event.route[-1])
        route = brief(f" {' → '.join(stops)}")
        verb = "" if event.verb in ("", MOVE) else f" {event.verb}"
        return Text.assemble((force, "bold"), route, (verb, QUIET))

    def title(self) -> str:
        return "Moves made" if self.rows.active else super().title()

    def note(self) -> Text:
        notes = []
        if self.state.battles:
            places = phrases.listed(self._battles)
            notes.append(Text(f"Others may join the attack on {places}; then f fights.", GOLD))
        if self.state.phase == COMBAT_MOVE and not minors.switch_fault(self.state):
            if later := phrases.listed(self.state.standing_by):
                notes.append(Text(f"{later} may attack after these battles.", GOLD))
            else:
                both = phrases.listed(self.state.acting)
                notes.append(
                    Text(f"{both} attack separately. Whoever moves first fights first.", QUIET)
                )
        if self._spearheads:
            places, advice = phrases.listed(self._spearheads), follow_up.advice(self.state)
            notes.append(Text(f"Second move: units in {places} {advice}.", GOLD))
        if self._stranded:
            places = brief(phrases.listed(self._stranded))
            notes.append(Text(f"Still to land: aircraft in {places}. L lands them all.", BAD))
        return lines(notes)

    def prompt(self) -> Text:
        if self.rows.active:
            return Text("Choose a move, and press Enter to take it back.")
        if self._made:
            state, end = self.state, self._made[-1][1].region
            moved = [unit for unit in state.at(end) if unit.route and unit.owner in state.acting]
            told = f"Moved to {brief(end)}: {' '.join(map_scene.short(state, moved))}. " * bool(
                moved
            )
            return Text.assemble((told, QUIET), "Pick another region, or press n when done.")
        if self.state.phase == COMBAT_MOVE:
            return Text("Pick a stack to attack with, or a target. Press n when all are ordered.")
        return Text("Pick a stack to move, or press a to bring units here. Then press n.")

    def marks(self) -> dict[str, Mark]:
        fresh = dict.fromkeys(self._spearheads, Mark.SOURCE)
        return dict.fromkeys(self._battles + self._stranded, Mark.BATTLE) | fresh

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return self.view.attack_arrows(self._battles)

    def route(self) -> tuple[str, ...]:
        return self._made[self.rows.index][1].route if self.rows.active else ()

    def clicked(self, region: str) -> None:
        self._browse(False)
        if moving_units.movable(self.state, region):
            self.screen.switch(Selection(self.flow, region, self))
        elif self._is_a_target(region):
            self._gather()

    def _is_a_target(self, region: str) -> bool:
        state = self.state
        foreign = region in state.owners and not control.is_friendly(state, state.power, region)
        return self.attacking and (foreign or control.is_hostile(state, state.power, region))

    def stops(self) -> list[str]:
        regions, seen = self.state.board.regions, super().stops()
        beside = [name for stack in self._stacks for name in regions[stack].adjacent]
        state = self.state
        own = [name for name in seen if state.owners.get(name) == state.power]
        held = [name for name in beside + seen if not control.is_neutral(state, name)]
        return list(dict.fromkeys([*self._stacks, *filter(self._is_a_target, held), *own, *seen]))

    def _rebuy(self) -> None:
        self.flow.attempt(lambda: self.flow.open(Rebuying(self.session), self._rebought))

    def _rebought(self, how: Exit) -> None:
        self.screen.refit()
        if how is Exit.DONE:
            bought = self.view.to_place.items()
            units = (phrases.counted(self.state.rules, count, kind) for kind, count in bought)
            self.screen.tell(f"The purchase is now {phrases.listed(units) or 'nothing'}.")

    def _gather(self) -> None:
        target = self.screen.map.cursor
        if able := gather.able(self.state, target):
            self.screen.switch(Gathering(self.flow, target, able), arrive=True)
        else:
            verb = "attack" if self.state.phase == COMBAT_MOVE else "reach"
            nothing = f"{self.state.attacker} has nothing that can still {verb} {target}."
            self.screen.refuse(self._rule_in_the_way(target) or nothing)

    def _rule_in_the_way(self, target: str) -> str | None:
        state = self.state
        moves = (
            Move((group.pick(1),), (origin, target))
            for origin in state.board.regions[target].adjacent
            for group in moving_units.movable(state, origin)
        )
        faults = filter(None, (reach.fault(state, move) for move in moves))
        return next(filter(rule_of, faults), None)

    def _land_all(self) -> None:
        flights = landing_plan.flights(self.state)
        if any(flight.fields for flight in flights):
            self.screen.switch(Landing(self.flow, flights), arrive=True)
        else:
            self.screen.refuse("None of the aircraft still aloft can reach a landing.")

    def _fight(self) -> None:
        cursor = self.screen.map.cursor
        self.flow.play(Fight(cursor if cursor in self._battles else self._battles[0]))

    def _pick(self) -> None:
        region, power = self.screen.map.cursor, self.state.attacker
        if moving_units.movable(self.state, region) or self._is_a_target(region):
            self.clicked(region)
        elif moving_units.own_groups(self.state, region):
            self.screen.refuse(f"Nothing that {power} has in {region} can move in this phase.")
        else:
            self.screen.refuse(f"{power} has no units in {region}. Tab finds the next stack.")

    def _browse(self, on: bool) -> None:
        if on != self.rows.active:
            made = [Row(self._label(event)) for _, event in self._made if on]
            self.rows.show(made, index=len(made))
        self.rows.active = on
        self.screen.redraw()

    def _show_move(self) -> None:
        self._browse(True)
        self.screen.map.reveal(self._made[self.rows.index][1].route)

    def _take_back(self) -> None:
        index, event = self._made[self.rows.index]
        if not self.flow.attempt(lambda: self.session.game.fork().retract(index)):
            return
        ask = Confirm("Take this move back?", [event.text], "Take it back")
        self.screen.ask(ask, lambda _: self.flow.retract(index))

    @property
    def busy(self) -> bool:
        return self.rows.active

    def keys(self) -> list[Key]:
        if self.rows.active:
            return [
                Key("enter,delete", "Take back", self._take_back),
                Key("escape,m", "Back to the map", lambda: self._browse(False)),
                *self.rows.keys(),
            ]
        return [
            Key("enter,space", "Pick", self._pick),
            *[Key("f", "Fight", self._fight, pinned=True)] * bool(self.state.battles),
            *[Key("L", "Land all", self._land_all, pinned=True)] * bool(self._stranded),
            Key("a", "Attack here" if self.attacking else "Bring here", self._gather, True),
            *self.tab_keys("Next stack", self._stacks, self._has_somewhere),
            self.flow.end_phase_key(),
            *[Key("m", "Moves", self._show_move)] * bool(self._made),
            *[Key("b", "Rebuy", self._rebuy)] * (self.state.phase == COMBAT_MOVE),
            suggest_key(self),
        ]
