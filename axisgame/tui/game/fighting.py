"""The combat phase: the list of battles and rocket targets."""

from functools import cached_property, partial

from attrs import evolve
from rich.text import Text

from axisgame.core.agenda import Action
from axisgame.engine import minors
from axisgame.engine.combat import battles, forces, rockets
from axisgame.model.actions import Fight, RuleAction, Switch
from axisgame.model.decisions import Offer
from axisgame.model.phrases import listed, sentence
from axisgame.model.state import Battle
from axisgame.tui.game.mode import Mode
from axisgame.tui.game.offers import Offers
from axisgame.tui.map.scene import Mark
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import QUIET, tint
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row


def battle_label(mode: Mode, battle: Battle) -> Text:
    state = mode.state
    attackers = " ".join(map_scene.short(state, battles.attacking_force(state, battle)))
    label = Text.assemble(
        (battle.region, "bold"), "\n ", (attackers, tint(state.board, state.attacker))
    )
    if battle.mission:
        return label.append(f" {battle.mission}", QUIET)
    defenders = forces.defenders(state, battle.region)
    label.append(" vs" if defenders else "", QUIET)
    for power in dict.fromkeys(unit.owner for unit in defenders):
        own = map_scene.short(state, [unit for unit in defenders if unit.owner == power])
        label.append(f" {' '.join(own)}", tint(state.board, power))
    return label.append(" later" * bool(battles.waiting_fault(state, battle)), QUIET)


def _from(label: str, route: tuple[str, ...]) -> Text:
    return Text.assemble((label, "bold"), (f"\n from {route[0]}" * (len(route) > 1), QUIET))


class Fighting(Mode):
    @cached_property
    def _entries(self) -> list[tuple[str, Action | Offer, Text]]:
        state = self.state
        # Those that must wait come last, so that Enter always finds one to fight.
        due = dict.fromkeys([*battles.ready(state), *state.battles])
        return [
            *((b.region, Fight(b.region), battle_label(self, b)) for b in due),
            *(
                (b.region, Fight(b.region), battle_label(self, b).append(" if you wish", QUIET))
                for b in self.view.optional_battles
            ),
            *(
                (r.target, r, _from(f"Rocket at {r.target}", (r.origin, r.target)))
                for r in rockets.useful_rockets(state)
            ),
            *((o.route[-1], o, _from(o.label, o.route)) for o in self.view.offers if o.route),
        ]

    @property
    def _order(self) -> Action | Offer | None:
        return self._entries[self.rows.index][1] if self._entries else None

    @property
    def _next_up(self) -> str:
        """Who could attack now, by a switch."""
        state = self.state
        return "" if state.battles or minors.switch_fault(state) else listed(state.standing_by)

    def begin(self) -> None:
        self.rows.show([Row(label) for _, _, label in self._entries])
        self.rows.active = True
        self.rows.on_highlight = self.arrive
        self.rows.on_choose = self._fight

    def cursor_moved(self) -> None:
        self.follow_cursor([place for place, _, _ in self._entries])

    def arrive(self) -> None:
        if self._entries:
            self.screen.go_to(self._entries[self.rows.index][0])

    def _fight(self) -> None:
        if isinstance(order := self._order, Offer):
            self.screen.switch(offers := Offers(self.flow, [order]))
            offers.take_up()
        elif order:
            self.flow.play(order)

    def route(self) -> tuple[str, ...]:
        order = self._order
        line = order.line or order.route if isinstance(order, Offer) else ()
        return line if len(line) > 1 else ()

    def clicked(self, region: str) -> None:
        for index, (place, _, _) in enumerate(self._entries):
            if place == region:
                self.rows.index = index
                self._fight()
                return

    def stops(self) -> list[str]:
        return list(self.marks())

    def title(self) -> str:
        return "Battles"

    def note(self) -> Text:
        return Text(self._order.note if isinstance(self._order, Offer) else "", QUIET)

    def prompt(self) -> Text:
        if self.state.battles:
            return Text("Choose which battle to fight next.")
        if self._next_up:
            return Text(f"Press a to attack with {self._next_up} now, or n to go on without.")
        if self._entries:
            return Text("Choose an attack from the list, or press n to go on.")
        return Text("Press n to go on.")

    def marks(self) -> dict[str, Mark]:
        return {
            r: Mark.BATTLE if isinstance(o, Fight) else Mark.TARGET
            for r, o, _ in reversed(self._entries)
        }

    def attacks(self) -> tuple[tuple[str, str], ...]:
        return self.view.attack_arrows(battle.region for battle in self.state.battles)

    def keys(self) -> list[Key]:
        end = self.flow.end_phase_key()
        keys = [evolve(end, label="") if self.state.battles else end]
        if self._next_up:
            switch = partial(self.flow.play, Switch())
            keys.insert(0, Key("a", f"Attack with {self._next_up}", switch, pinned=True))
        if order := self._order:
            verb = "Fight" if isinstance(order, Fight) else "Fire"
            if isinstance(order, Offer):
                verb = sentence(
                    order.action.verb if isinstance(order.action, RuleAction) else "place"
                )
            keys[:0] = [
                Key("enter,f", verb, self._fight, pinned=True),
                Key("tab", "Next" * (len(self._entries) > 1), lambda: self.rows.move(1)),
                *self.rows.keys(),
            ]
        return keys
