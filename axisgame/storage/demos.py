"""A rule's demonstration: one scenario, played with the rule and without it."""

from collections.abc import Mapping
from types import MappingProxyType

from attrs import Factory, define, evolve, frozen

from axisgame.core.events import Event
from axisgame.core.reading import read, under
from axisgame.core.refusal import BadFile, Refusal
from axisgame.engine.side_games import SIDE_GAME
from axisgame.engine.stats import stat_of
from axisgame.games.record import Entry
from axisgame.games.war import War
from axisgame.model import names
from axisgame.model.cards import Setting
from axisgame.model.phrases import flowed
from axisgame.model.picks import read_force
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.model.units import Stat
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.language.file import DemoStep, DemoTable
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection, resolve
from axisgame.storage import maps, opening

SEED = 1  # unless the demo has its own: both plays must have the same dice
_NONE = DemoTable("This rule has no demo yet.", "", ())


@frozen
class Played:
    """One step as it went."""

    order: str  # empty if this side has nothing to do
    events: tuple[Event, ...] = ()
    refusal: str = ""


@define
class Showing:
    """One play of a demo. A refused order is part of the show, and the next one follows it."""

    game: War
    orders: list[str]
    played: list[Played]
    earlier: list[War] = Factory(list)  # the game before each step

    @property
    def over(self) -> bool:
        return len(self.played) == len(self.orders)

    def step(self) -> None:
        order = self.orders[len(self.played)]
        self.earlier.append(self.game.fork())
        try:
            self.played.append(Played(order, tuple(self.game.order(order)) if order else ()))
        except Refusal as refusal:
            self.played.append(Played(order, refusal=refusal.reason))

    def after(self, steps: int) -> War:
        return [*self.earlier, self.game][steps]

    def finish(self) -> "Showing":
        while not self.over:
            self.step()
        return self


@frozen
class Demo:
    rule: Rule
    intro: str
    focus: str  # a region, or a side game
    steps: tuple[DemoStep, ...]
    opening_with: War
    opening_without: War
    catalogue: Catalogue
    settings: Mapping[str, Setting]  # by "RULE.PARAMETER", in place of the demo's own

    @classmethod
    def of(
        cls,
        rule: Rule,
        catalogue: Catalogue,
        settings: Mapping[str, Setting] = MappingProxyType({}),
    ) -> "Demo":
        """A rule with no [demo] shows the opening. Settings of rules not in force are ignored."""
        table = rule.file.demo or _NONE
        with rule.naming():
            plan = read(table.scenario, Scenario, "demo.scenario")
            if plan.orders or any(n.casefold().endswith(".toml") for n in (plan.map, *plan.rules)):
                raise BadFile.at(
                    "demo.scenario", "a demo names no files, and its orders go in steps."
                )
            seed = SEED if plan.seed is None else plan.seed
            title = f"Demo of {rule.card.title}"
            plan = evolve(plan, title=title, rules=(*plan.rules, rule.id), seed=seed)
        where = "demo.scenario"
        try:
            on = {each.id for each in resolve(Selection(plan.rules), catalogue)}
            given = {key: v for key, v in settings.items() if key.rpartition(".")[0] in on}
            plan = evolve(plan, set=plan.set | given)
            game = opening.start(plan, catalogue=catalogue)
            plan = _without(plan, game.state, rule, catalogue)
            if made_up := table.without:
                where = "demo.without"
                units, cash = {**plan.units, **made_up.units}, {**plan.cash, **made_up.cash}
                plan = evolve(plan, units=units, cash=cash)
            other = opening.start(plan, catalogue=catalogue)
        except BadFile as error:
            # A fault in the rule itself already says where it is.
            if error.file == rule.origin:
                raise
            with rule.naming():
                raise BadFile(f"{where}: {error}", key=f"{where}.{error.key}") from None
        with rule.naming(), under("demo.focus"):
            state = game.state
            focus = table.focus if rule.file.demo else state.board.powers[state.power].capital
            focus = focus if focus in state.side_games else names.region(state.board, focus)
        return cls(rule, flowed(table.intro), focus, table.steps, game, other, catalogue, settings)

    def with_rule(self) -> Showing:
        return Showing(self.opening_with.fork(), [step.order for step in self.steps], [])

    def without_rule(self) -> Showing:
        return Showing(self.opening_without.fork(), [step.without for step in self.steps], [])


@frozen
class Mark:
    """Where a demo is to begin."""

    state: State
    last: Entry  # of the record by then
    orders: int  # in the record by then
    drawn: int

    @classmethod
    def of(cls, game: War) -> "Mark":
        return cls(game.state, game.record[-1], len(game.record), game.dice.drawn)

    def stands_in(self, game: War) -> bool:
        """Not once the game has been taken back past it."""
        return any(entry is self.last for entry in game.record[self.orders - 1 : self.orders])


def _without(plan: Scenario, state: State, rule: Rule, catalogue: Catalogue) -> Scenario:
    """The same scenario with what the rule needs still on, less the pieces that only it has."""
    rest = Selection.of(state.rules.in_force.values()).changed([f"-{rule.id}"], [])
    board = state.board if plan.own_map else maps.find_map(plan.map)
    board = opening.board_for(board, rest, catalogue)
    rules: RuleSet = compile_rules(board, rest, catalogue)

    def known(listing: str, region: str = "", hits: int = 0) -> str:
        owner = state.owners.get(names.region(state.board, region), "") if region else state.power
        force = read_force(state.board, state.rules, listing, owner)
        return ", ".join(
            f"{t.count} {t.owner} {t.kind}"
            for t in force
            if t.kind in rules.kinds
            and not (
                hits and stat_of(evolve(state, rules=rules), t.owner, t.kind, Stat.HITS) < hits
            )
        )

    return evolve(
        plan,
        rules=tuple(rules.in_force),
        set=dict(Selection.of(rules.in_force.values()).inherited),
        memory={name: kept for name, kept in plan.memory.items() if name in rules.cards},
        side=plan.side if rules.on(SIDE_GAME) else {},
        units={region: known(listing, region) for region, listing in plan.units.items()},
        damaged={r: kept for r, units in plan.damaged.items() if (kept := known(units, r, hits=2))},
        bought=known(plan.bought),
        effects={
            card: power
            for card, power in plan.effects.items()
            if names.one_of(card, state.rules.events, "card") in rules.events
        },
        tech={
            power: tuple(a for a in held if names.advance(state.rules, a) in rules.advances)
            for power, held in plan.tech.items()
        },
    )
