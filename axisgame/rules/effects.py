"""What the tables of a rule file do: each becomes changes to numbers, or a clause."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import evolve, frozen

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.files import naming
from axisgame.core.reading import under
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.terms import Term
from axisgame.engine import control, research, setup, validation
from axisgame.engine.operations import Play, pay
from axisgame.engine.terms import SET_UP, Adjust, Amount, Attempt, Forbid
from axisgame.model import names, phrases
from axisgame.model.board import Board
from axisgame.model.cards import EventCard, Setting
from axisgame.model.picks import read_force
from axisgame.model.ruleset import Change, RuleSet
from axisgame.model.state import TURN, State
from axisgame.model.units import Domain, Stat
from axisgame.rules.rule import WORD, Rule, flowed
from axisgame.rules.rule_file import (
    BanTable,
    BarTable,
    ChangeTable,
    EventTable,
    IncomeTable,
    Names,
    Number,
    SetupTable,
    in_play,
)

_MOST_FROM_A_CARD = 99
_STATS = {stat.value: () for stat in Stat} | {"cost": ("price",), "defence": ("defense",)}


@frozen
class Effects:
    """Names are looked up here, once, so that a mistake is reported before the game begins."""

    rule: Rule
    settings: Mapping[str, Setting]
    board: Board
    rules: RuleSet

    def changes(self, credit_advance: bool) -> list[Change]:
        file, title = self.rule.file, "" if credit_advance else self.rule.card.title
        found: list[Change] = []
        for number, table in enumerate(file.changes, start=1):
            found += self._changes(f"changes[{number}]", table, title)
        for name, event in file.events.items():
            for number, table in enumerate(event.changes, start=1):
                key = f"events.{name}.changes[{number}]"
                scoped = evolve(table, powers=table.powers or event.powers or (event.side,))
                found += [evolve(c, effect=name) for c in self._changes(key, scoped, event.title)]
        return found

    def _changes(self, key: str, table: ChangeTable, cause: str) -> Iterator[Change]:
        with under(f"{key}.advance"):
            advance = table.advance and names.advance(self.rules, table.advance)
        with under(f"{key}.phase"):
            phase = table.phase and names.one_of(table.phase, TURN, "phase")
        kinds = self._kinds(key, table.units)
        if table.domain:
            # As with every unit, this sets no building in motion.
            mobile = (n for n, k in self.rules.kinds.items() if k.domain is table.domain and k.move)
            kinds = tuple(name for name in mobile if _among(name, kinds))
        scope = (
            kinds,
            self._powers(key, table.powers),
            advance,
            self._number(f"{key}.first_rounds", table.first_rounds),
            self._number(f"{key}.first_bought", table.first_bought),
            phase,
        )
        with under(key):
            if not (table.set or table.add or table.least or table.most):
                raise Refusal("it changes nothing. Add a line such as: set = { cost = 4 }")
        for how in ("set", "add", "least", "most"):
            for name, value in getattr(table, how).items():
                with under(f"{key}.{how}.{name}"):
                    stat = Stat(names.find(name, _STATS, "number"))
                    if table.first_bought and stat is not Stat.COST:
                        raise Refusal("first_bought goes only with a change of cost.")
                    passing = table.first_rounds or phase or key.startswith("events")
                    if passing and stat is Stat.DECK:
                        raise Refusal("a deck cannot change for some rounds only.")
                amount: dict[str, Any] = {how: self._number(f"{key}.{how}.{name}", value)}
                if kinds or not (table.units or table.domain):
                    title = cause or self.rules.advances[advance].title
                    yield Change(stat, title, *scope, rule=self.rule.id, **amount)

    def events(self) -> dict[str, EventCard]:
        return {name: self._event(name, table) for name, table in self.rule.file.events.items()}

    def _event(self, name: str, table: EventTable) -> EventCard:
        key = f"events.{name}"
        with under(f"{key}.side"):
            side = names.one_of(table.side, self.board.sides, "side")
        with under(f"{key}.units"):
            read_force(self.board, self.rules, table.units, next(iter(self.board.powers)))
        with under(key):
            sums = (table.cash, table.research, *table.enemy_cash.values())
            if not re.fullmatch(WORD, name) or not all(0 <= n <= _MOST_FROM_A_CARD for n in sums):
                raise Refusal(
                    "a card's name is small letters, digits and hyphens, "
                    f"and its numbers are from 0 to {_MOST_FROM_A_CARD}."
                )
        losses = {
            power: amount
            for named, amount in table.enemy_cash.items()
            for power in self._powers(key, (named,), ".enemy_cash")
        }
        title, text = flowed(table.title)[:60], flowed(table.text)
        powers = self._powers(key, table.powers)
        with under(f"{key}.powers"):
            if strangers := [p for p in powers if self.board.powers[p].side != side]:
                raise Refusal(f"only the {side} draw this card, so {strangers[0]} cannot play it.")
        return EventCard(
            name, title, text, side, powers, table.cash, losses, table.units, table.research
        )

    def clauses(self) -> Iterator[tuple[Term[Any], Any]]:
        file = self.rule.file
        if file.setup:
            yield SET_UP, self._setup(file.setup)
        for number, income in enumerate(file.income, start=1):
            yield Adjust.BONUS, self._income(f"income[{number}]", income)
        for number, bar in enumerate(file.barred, start=1):
            yield Forbid.ENTER, self._bar(f"barred[{number}]", bar)
        for number, ban in enumerate(file.not_for_sale, start=1):
            yield Forbid.KIND, self._ban(f"not_for_sale[{number}]", ban)

    def _number(self, key: str, value: Number) -> int:
        with under(key):
            if isinstance(value, str):
                if re.fullmatch(r"\s*[-+]?\d+\s*", value):
                    raise Refusal(f"write the number {value.strip()[:20]} without quotes.")
                return int(self.settings[names.one_of(value, self.settings, "parameter")])
            if abs(value) > Stat.COST.most:
                raise Refusal(f"a number in a rule is at most {Stat.COST.most}.")
            return value

    def _kinds(self, key: str, listed: Names) -> Names:
        with under(f"{key}.units"):
            return tuple(names.kind(self.rules, name) for name in in_play(listed, self.rules.kinds))

    def _powers(self, key: str, listed: Names, field: str = ".powers") -> Names:
        """A side's name stands for its powers."""
        found: list[str] = []
        with under(key + field):
            for name in listed:
                side = [
                    p.name
                    for p in self.board.powers.values()
                    if names.plain(p.side) == names.plain(name)
                ]
                found += side or [names.power(self.board, name)]
        return tuple(found)

    def _regions(self, key: str, listed: Names) -> frozenset[str]:
        """A tag stands for the regions that have it."""
        found: list[str] = []
        with under(key):
            for name in listed:
                tagged = [
                    r.name for r in self.board.regions.values() if names.plain(name) in r.tags
                ]
                found += tagged or [names.region(self.board, name)]
            if not found:
                raise Refusal("name at least one region.")
        return frozenset(found)

    def _income(self, key: str, table: IncomeTable) -> Callable[[State, Amount], int]:
        powers, places = (
            self._powers(key, table.powers),
            self._regions(f"{key}.holding", table.holding),
        )
        amount = self._number(f"{key}.amount", table.amount)
        with under(f"{key}.holding"):
            if zones := sorted(filter(self.board.is_sea, places)):
                raise Refusal(f"{zones[0]} is a sea zone, which nobody holds.")

        def bonus(state: State, asked: Amount) -> int:
            power = asked.power
            held = sum(state.owners.get(place) == power for place in places)
            times = held if table.each else held == len(places)
            return amount * times if power in powers or not powers else 0

        return bonus

    def _bar(self, key: str, table: BarTable) -> Callable[[State, Attempt], str | None]:
        powers, kinds = self._powers(key, table.powers), self._kinds(key, table.units)
        places = self._regions(f"{key}.regions", table.regions)

        def bar(state: State, attempt: Attempt) -> str | None:
            unit, region = attempt.unit, attempt.destination
            if region in places and _among(unit.owner, powers) and _among(unit.kind, kinds):
                who = phrases.plural(state.rules, unit.kind) if kinds else "units"
                return f"{unit.owner} {who} may not enter {region}."
            return None

        return bar

    def _ban(self, key: str, table: BanTable) -> Callable[[State, Attempt], str | None]:
        powers, kinds = self._powers(key, table.powers), self._kinds(key, table.units)

        def ban(state: State, attempt: Attempt) -> str | None:
            power, kind = attempt.who, attempt.unit.kind
            if kind in kinds and _among(power, powers):
                return f"{power} may not buy {phrases.plural(state.rules, kind)}."
            return None

        return ban

    def _by_power(self, key: str, table: Mapping[str, Number]) -> dict[str, int]:
        return {
            power: self._number(f"setup.{key}.{name}", value)
            for name, value in table.items()
            for power in self._powers(f"setup.{key}", (name,), "")
        }

    def _setup(self, table: SetupTable) -> Callable[[Play, bool], None]:
        board, title = self.board, self.rule.card.title
        cash, extra = self._by_power("cash", table.cash), self._by_power("add_cash", table.add_cash)
        owners, tech, forces = {}, [], []
        for name, owner in table.owners.items():
            with under(f"setup.owners.{name}"):
                if board.is_sea(region := names.region(board, name)):
                    raise Refusal("a sea zone has no owner.")
                owners[region] = names.power(board, owner)
        for name, advances in table.tech.items():
            powers = self._powers("setup.tech", (name,), "")
            with under(f"setup.tech.{name}"):
                tech += [(p, names.advance(self.rules, a)) for p in powers for a in advances]
        for key, listing in (("units", table.units), ("add_units", table.add_units)):
            for name, text in listing.items():
                with under(f"setup.{key}.{name}"):
                    region = names.region(board, name)
                    holder = owners.get(region, board.regions[region].owner)
                    force = read_force(board, self.rules, text, holder)
                    for tally in () if board.is_sea(region) else force:
                        if self.rules.kinds[tally.kind].domain is Domain.SEA:
                            raise Refusal(f"the {tally.kind} is a ship, and {region} is land.")
                    forces.append((key == "units", region, force))

        def patch(play: Play, opening: bool) -> None:
            """In mid-game only what is added applies; what would replace the board does not."""
            state = play.state
            for region, power in owners.items() if opening else ():
                setup.hand_to(state, region, power)
            for replacing, region, force in forces:
                if opening:
                    self._set_out(state, replacing, region, force)
                elif not replacing and all(_is_safe(state, t.owner, region) for t in force):
                    setup.deploy(state, region, force)
                    text = f"{title} adds {phrases.spelled(state.rules, force)} in {region}."
                    play.tell(Event(EventKind.PLACED, text, region=region, units=tuple(force)))
            state.cash |= {power: max(0, n) for power, n in cash.items() if opening}
            for power, amount in extra.items():
                amount = max(amount, -state.cash[power])
                pay(play, power, -amount, f"{title}: {amount:+} IPCs for {power}.")
            for power, advance in tech:
                if advance not in state.tech[power]:
                    research.grant(play, power, advance, "gains")

        return patch

    def _set_out(self, state: State, replacing: bool, region: str, force: list[Tally]) -> None:
        """Whether units fit depends on what is there, so this mistake shows only at the opening."""
        key = "units" if replacing else "add_units"
        with naming(self.rule.origin), under(f"setup.{key}.{region}"):
            (setup.replace if replacing else setup.deploy)(state, region, force)
            refuse_if(validation.first_fault(state))


def _is_safe(state: State, power: str, region: str) -> bool:
    held = state.board.is_sea(region) or control.is_friendly(state, power, region)
    return held and not control.is_hostile(state, power, region)


def _among(name: str, named: Names) -> bool:
    return name in named or not named
