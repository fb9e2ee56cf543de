"""Regions, units, amounts and conditions, compiled into functions of a scope."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs
from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.combat.aim import Varies, Watch
from axisgame.model import names, phrases
from axisgame.model.ruleset import NEVER_STEADY
from axisgame.model.state import TURN, State
from axisgame.model.units import Stat, Status, Unit
from axisgame.rules.language import counters, readings
from axisgame.rules.language.context import Context
from axisgame.rules.language.counters import LARGEST
from axisgame.rules.language.expressions import (
    Advances,
    Amount,
    Condition,
    Names,
    Range,
    Regions,
    Units,
    given,
)
from axisgame.rules.language.file import Conditional, in_play
from axisgame.rules.language.scope import NeedsDice, Scope

Number = Callable[[Scope], int]
Test = Callable[[Scope], bool]
Found = tuple[str, Unit]  # a unit, after its region

MOST_DICE = 200  # in one amount
_STACK, _NEIGHBOURS = 10, 6  # the units and the borders that a region is taken to have
_SETS = ("count", "territories", "beside", "against", "attacked_with", "bought", "advances")
_LISTS: dict[str, Callable[[Iterable[int]], int]] = {"sum": sum, "smallest": min, "largest": max}
_BOUNDS = {"at_least": operator.ge, "at_most": operator.le, "exactly": operator.eq}
_STEPS: dict[str, Callable[[int, int], int]] = {
    "times": operator.mul,
    "divided_by": lambda a, b: a // b if b else 0,
    "plus": operator.add,
    "minus": operator.sub,
    "least": max,
    "most": min,
}
_OF_A_BATTLE: dict[str, Callable[[Scope], Sequence[Unit]]] = {
    "beside": readings.own_side,
    "against": readings.other_side,
    "attacked_with": readings.first_attackers,
}
_NEVER_ANY = (0, frozenset[str]())  # a number that is printed as none, and that nothing changes
_AMOUNT_KEYS = [field.name for field in attrs.fields(Amount)]

# What each word for regions needs, and the regions that it stands for.
REGION_WORDS: dict[str, tuple[str, Callable[[Scope], Sequence[str]]]] = {
    "here": ("here", lambda scope: (scope.region,)),
    "origin": ("route", lambda scope: scope.route[:1]),
    "destination": ("route", lambda scope: scope.route[-1:]),
    "neighbours": ("here", lambda s: s.state.board.regions[s.region].adjacent),
    "capital": ("self", lambda s: [r for r, p in s.state.board.capitals.items() if p == s.power]),
}
WHOLE = {"anywhere": (False, True), "land": (False,), "sea": (True,)}


class RegionQuery(NamedTuple):
    named: Callable[[Scope], Iterable[str]]  # before any test
    passes: Callable[[Scope, str], bool]  # the tests alone
    has: Callable[[Scope, str], bool]
    size: int  # the most that it can find

    def find(self, scope: Scope) -> list[str]:
        if self.passes is _always:
            return [*self.named(scope)]
        return [region for region in self.named(scope) if self.passes(scope, region)]


class UnitQuery(NamedTuple):
    kinds: frozenset[str]
    has: Callable[[Scope, str, Unit], bool]
    find: Callable[[Scope], list[Found]]
    size: int


def _always(*about: Any) -> bool:
    return True


def all_of(tests: Sequence[Callable[..., bool]]) -> Callable[..., bool]:
    """These run at every step of every route, where a generator is slow."""
    tests = [test for test in tests if test is not _always]
    if len(tests) < 2:
        return tests[0] if tests else _always

    def passes(*about: Any) -> bool:
        for test in tests:  # noqa: SIM110
            if not test(*about):
                return False
        return True

    return passes


def _is(flag: Callable[..., bool], wanted: bool) -> Callable[..., bool]:
    return flag if wanted else lambda *about: not flag(*about)


@frozen
class Queries:
    """The four are one class because each can hold the others."""

    context: Context
    printed: bool = False  # a change that read changed figures could come to read itself

    def within(self, key: str, table: Regions) -> Callable[[Scope, str], bool]:
        """Whether one region is among these, which takes no search."""
        return self.regions(key, table, search=False).has

    def regions(self, key: str, table: Regions, search: bool = True) -> RegionQuery:
        context = self.context
        with context.at(key, rolls=False):
            listed = self._listed(table.regions or ("anywhere",), search)
            with context.at(repeats=listed.size * search):
                context.charge()
                passes = all_of(list(self._region_tests(table)))
        return RegionQuery(
            listed.find,
            passes,
            all_of([listed.has, passes]) if given(table) != ["regions"] else listed.has,
            listed.size,
        )

    def only_regions(self, table: Regions | None) -> frozenset[str] | None:
        """Those outside which a sound table finds none, if it names them outright."""
        listed = table.regions if table else ()
        words = (*REGION_WORDS, *WHOLE)
        if not listed or any(
            n in self.context.file.regions or names.plain(n) in words for n in listed
        ):
            return None
        return frozenset(self.context.named_regions(listed))

    def _listed(self, listed: Names, search: bool = False) -> RegionQuery:
        context, fixed, moving, size = self.context, dict[str, None](), [], 0
        for name in dict.fromkeys(listed):
            word = names.plain(name)
            if name in context.file.regions:
                # A set cannot name another, so none can name itself.
                file, context.file = context.file, evolve(context.file, regions={})
                query = self.regions(f"regions.{name}", file.regions[name], search)
                context.file, size = file, size + query.size
                moving.append(query)
            elif word in REGION_WORDS:
                needs, find = REGION_WORDS[word]
                context.need(needs, word)
                context.charge()
                size += _NEIGHBOURS if word == "neighbours" else 1
                moving.append(RegionQuery(find, all_of([]), lambda s, r, f=find: r in f(s), 1))  # type: ignore[misc]
            elif word in WHOLE:
                places = context.board.regions.values()
                fixed |= {place.name: None for place in places if place.sea in WHOLE[word]}
            else:
                fixed |= dict.fromkeys(context.named_regions((name,)))
        if len(moving) == 1 and not fixed:
            return moving[0]._replace(size=size)
        if not moving:
            return RegionQuery(lambda _: fixed, all_of([]), lambda _, r: r in fixed, len(fixed))
        return RegionQuery(
            lambda scope: fixed | {r: None for query in moving for r in query.find(scope)},
            all_of([]),
            lambda scope, r: r in fixed or any(query.has(scope, r) for query in moving),
            size + len(fixed),
        )

    def _region_tests(self, table: Regions) -> Iterator[Callable[[Scope, str], bool]]:
        context, board = self.context, self.context.board
        if table.except_:
            with context.at("except"):
                yield _is(self._listed(table.except_).has, False)
        if table.held_by:
            holds = context.powers("held_by", table.held_by)
            yield lambda s, r: not board.is_sea(r) and holds(s, s.state.owners.get(r, ""))
            if table.all_turn:
                yield lambda s, r: holds(s, control.first_owner(s.state, r))
        elif table.all_turn:
            raise Refusal("all_turn goes with held_by.")
        if table.started_with:
            began = context.powers("started_with", table.started_with)
            yield lambda s, r: not board.is_sea(r) and began(s, board.regions[r].owner)
        for flag in given(table, *readings.REGION_FLAGS):
            context.reads.update(["board"] * (flag == "hostile"))
            yield _is(readings.REGION_FLAGS[flag], getattr(table, flag))
        for key in given(table, "has", "has_no"):
            yield _is(self._presence(key, getattr(table, key)), key == "has")
        if table.beside:
            yield self._nearness(table.beside, table.within)
        elif table.within:
            raise Refusal("within goes with beside.")
        if table.if_:
            with context.at(gives=["here"]):
                test = self.condition("if", table.if_)
            yield lambda scope, region: test(scope._replace(region=region))

    def _nearness(self, table: Regions, within: int) -> Callable[[Scope, str], bool]:
        board, within = self.context.board, max(1, within)
        with self.context.at(repeats=min(_NEIGHBOURS * within**2, len(board.regions))):
            near = self.within("beside", table)
        return lambda scope, region: any(
            steps and near(scope, other) for other, steps in board.distances(region, within).items()
        )

    def _presence(self, key: str, table: Units) -> Callable[[Scope, str], bool]:
        self.context.reads.add("board")
        with self.context.at(repeats=_STACK):
            query = self.units(key, table)

        def present(scope: Scope, region: str) -> bool:
            found = any(query.has(scope, region, unit) for unit in scope.state.at(region))
            if not scope.is_battlefield(region):
                scope.note(Varies.WITH_THE_PAST)
            elif found:
                scope.note_count(query.kinds, True, False)
            return found

        return present

    def kinds(self, table: Units) -> frozenset[str]:
        context, listed = self.context, tuple(name for name in table.units if name != "these")
        if "these" in table.units:
            context.need("these")
        kinds = frozenset(context.kinds(listed) if listed else context.rules.kinds)
        with context.at("except"):
            kinds = kinds.difference(context.kinds(table.except_))
        return kinds & context.rules.with_trait[table.trait] if table.trait else kinds

    def units(self, key: str, table: Units, where: str = "") -> UnitQuery:
        """`where` is where to look if the table does not say. Without it, they are only tested."""
        context = self.context
        with context.at(key, rolls=False):
            these, kinds = "these" in table.units, self.kinds(table)
            if table.bombarding or table.attacking is not None:
                context.need("here", "attacking")
                where = where and "here"
            place = table.where or Regions((where if where and not these else "anywhere",))
            area = self.regions("where", place, search=bool(where and not these))
            size = _STACK * (area.size if where and not these else 1)
            with context.at(repeats=size if where else 1):
                context.charge()
                tests = list(self._unit_tests(table))
        context.reads.update(["board"] * bool(where))
        passes = all_of([lambda scope, region, unit: unit.kind in kinds, *tests])
        has = all_of([passes, *[lambda s, r, unit: area.has(s, r)] * bool(table.where)])
        if these:
            return UnitQuery(
                kinds,
                lambda s, r, unit: any(u.id == unit.id for u in s.units) and has(s, r, unit),
                lambda scope: [each for each in _these(scope) if has(scope, *each)],
                size,
            )

        def find(scope: Scope) -> list[Found]:
            state = scope.state
            regions = area.find(scope)
            if table.bombarding:
                regions = [*state.board.regions[scope.region].adjacent]
            return [(r, unit) for r in regions for unit in state.at(r) if passes(scope, r, unit)]

        return UnitQuery(kinds, has, find, size)

    def _unit_tests(self, table: Units) -> Iterator[Callable[[Scope, str, Unit], bool]]:
        if table.damaged is not None:
            yield _may_change
        if table.owner:
            owns = self.context.powers("owner", table.owner)
            yield lambda scope, region, unit: owns(scope, unit.owner)
        if flags := [
            (readings.UNIT_FLAGS[f], getattr(table, f)) for f in given(table, *readings.UNIT_FLAGS)
        ]:
            self.context.reads.update(["board"] * (table.damaged is not None))
            yield lambda s, region, unit: all(flag(s.state, unit) == is_so for flag, is_so in flags)
        if (attacking := table.attacking) is not None:
            yield lambda scope, region, unit: _takes_part(scope.state, unit, attacking)
        if table.bombarding is not None:
            yield _is(_is_bombarding, table.bombarding)
        if table.advance:
            with self.context.at("advance"):
                advance = names.advance(self.context.rules, table.advance)
            yield lambda scope, region, unit: scope.state.knows(unit.owner, advance)
        if table.began_in:
            start = self.within("began_in", table.began_in)
            # A unit that is being moved stands at the start of its route.
            yield lambda s, r, unit: start(s, (unit.route or s.route or (r,))[0])
        if table.carrying:
            load = self.units("carrying", table.carrying).has
            yield lambda s, r, ship: bool(r) and any(load(s, r, u) for u in s.state.cargo(r, ship))
        if table.if_:
            with self.context.at(gives=["unit"]):
                test = self.condition("if", table.if_)
            yield lambda scope, region, unit: test(scope._replace(unit=unit, need=None))

    def advances(self, key: str, table: Advances) -> Callable[[Scope], list[str]]:
        context, rules = self.context, self.context.rules
        with context.at(key):
            listed = [
                name
                for each in in_play(table.advances, rules.advances)
                for name in (
                    rules.charts[each].advances
                    if each in rules.charts
                    else (names.advance(rules, each),)
                )
            ]
            listed = list(filter(None, dict.fromkeys(listed if table.advances else rules.advances)))
            tests = [
                (context.powers(key, getattr(table, key)), key == "known_to")
                for key in given(table, "known_to", "unknown_to")
            ]

        def known(scope: Scope, name: str, among: Callable[[Scope, str], bool]) -> bool:
            return any(name in held and among(scope, p) for p, held in scope.state.tech.items())

        return lambda scope: [
            name for name in listed if all(known(scope, name, t) == is_so for t, is_so in tests)
        ]

    def constant(self, table: Amount) -> int | None:
        """Its value, if that is known before the game begins."""
        value = table.amount
        if given(table) != ["amount"] or isinstance(value, Amount | None):
            return None
        if isinstance(value, str) and value not in self.context.settings:
            if self._is_read_in_play(value):
                return None
        return self.context.number("", value)

    def _is_read_in_play(self, name: str) -> bool:
        return name in (*self.context.file.counters, *self.context.lasting, *readings.NUMBERS)

    def amount(self, key: str, table: Amount) -> Number:
        with self.context.at(key):
            return self._amount(table)

    def _amount(self, table: Amount, printed: bool = False) -> Number:
        self.context.charge()
        printed = printed or table.printed or self.printed
        base = self._for_powers(table, printed) if table.of else self._base(table, printed)
        steps = [
            (_up if key == "divided_by" and table.round_up else _STEPS[key], self.amount(key, by))
            for key in given(table, *_STEPS)
            for by in [getattr(table, key)]
        ]

        if not (steps or table.of or table.dice or given(table, *_LISTS)):
            if table.amount is None or (isinstance(table.amount, int) and not given(table, *_SETS)):
                return base  # a count or a written number, which is within bounds

        def worked_out(scope: Scope) -> int:
            value = base(scope)
            for step, by in steps:
                value = step(value, by(scope))
            return max(-LARGEST, min(value, LARGEST))

        return worked_out

    def _for_powers(self, table: Amount, printed: bool) -> Number:
        powers, among = self.context.board.powers, self.context.powers("of", table.of)
        with self.context.at(repeats=len(powers)):
            part = self._base(table, printed)
        return lambda scope: sum(part(scope._replace(power=p)) for p in powers if among(scope, p))

    def _base(self, table: Amount, printed: bool) -> Number:
        sets, others = given(table, *_SETS), given(table, "dice", *_LISTS)
        if len(bases := others + (sets or given(table, "amount"))) > 1:
            raise Refusal(f"{bases[0]} and {bases[1]} are two amounts. Put each in its own table.")
        if not bases:
            raise Refusal("say what is counted, with a key such as amount or count.")
        if given(table, "hits_on", "or_more") and not (table.dice and table.hits_on):
            raise Refusal("hits_on goes with dice, and or_more with hits_on.")
        if table.dice:
            return self._dice(table, table.dice)
        if others:
            listed = self.context.tables(others[0], getattr(table, others[0]))
            parts, join = [self.amount(*each) for each in listed], _LISTS[others[0]]
            return lambda scope: join([part(scope) for part in parts])
        return self._total(sets[0], table, printed) if sets else self._single(table, printed)

    def _single(self, table: Amount, printed: bool) -> Number:
        context, name = self.context, 1 if table.amount is None else table.amount
        if isinstance(name, Amount):
            with context.at("amount"):
                return self._amount(name, printed)
        if isinstance(name, int) or name.strip("+- ").isdecimal() or name in context.settings:
            value = context.number("", name)
            return lambda scope: value
        if not (
            self._is_read_in_play(name) or names.matches(name, dict.fromkeys(context.settings, ()))
        ):
            known = [*context.settings, *context.file.counters, *context.lasting, *readings.NUMBERS]
            if len(name) < 3:  # too short to stand for anything
                known = [*context.settings]
            name = names.one_of(name, known, "parameter, counter or number")
        if name in context.file.counters:
            return counters.named(context, name).of
        if name in context.lasting:
            holds = counters.lasting(context, name).holds
            return lambda scope: int(holds(scope.state))
        if name not in readings.NUMBERS:
            value = context.number("", name)
            return lambda scope: value
        needs, read = readings.NUMBERS[name]
        if name == "battle_round":
            context.steady_round = NEVER_STEADY
        if needs:
            context.need(needs, name)
        context.reads.update(["board"] * (name in ("income", "value", "deck_room", "free_deck")))
        return lambda scope: read(scope, printed)

    def _total(self, key: str, table: Amount, printed: bool) -> Number:
        """A sum over things that are found."""
        context, listed = self.context, getattr(table, key)
        find: Callable[[Scope], Sequence[Any]]
        narrowed: Callable[[Scope, Any], Scope]
        if key == "advances":
            find, size, gives = self.advances(key, listed), len(context.rules.advances), ["this"]
            narrowed = lambda scope, name: scope._replace(advance=name)  # noqa: E731
        elif key == "territories":
            area = self.regions(key, listed)
            find, size, gives = area.find, area.size, ["here"]
            narrowed = lambda scope, region: scope._replace(region=region)  # noqa: E731
        else:
            own_number = not printed and table.amount in set(Stat).difference(
                context.settings, context.file.counters, context.lasting
            )
            weight = Stat(str(table.amount)) if own_number else None
            find, size = self._units_counted(key, listed, weight)
            gives = ["unit"]
            narrowed = lambda scope, found: scope._replace(unit=found[1], need=None)  # noqa: E731
        if table.amount is None:
            return lambda scope: len(find(scope))
        with context.at(gives=gives, repeats=size, rolls=False):
            part = self._single(table, printed)
        return lambda scope: sum([part(narrowed(scope, each)) for each in find(scope)])

    def _units_counted(
        self, key: str, table: Units, weight: Stat | None
    ) -> tuple[Callable[[Scope], list[Found]], int]:
        """Those whose `weight` is none are left out, since their loss changes no sum."""
        query = self.units(key, table, "anywhere" * (key == "count"))
        source, kinds = _OF_A_BATTLE.get(key), query.kinds
        plain = _by_kind_alone(table)
        if source:
            self.context.need("battle", key)
        elif key == "bought":
            self.context.reads.add("bought")
            source = readings.bought

        def find(scope: Scope) -> list[Found]:
            if source:
                here = scope.region
                such = [unit for unit in source(scope) if unit.kind in kinds]
                found = [(here, unit) for unit in such if plain or query.has(scope, here, unit)]
            else:
                found = query.find(scope)
            if weight:
                printed = scope.state.rules.printed
                found = [each for each in found if printed[each[1].kind, weight] != _NEVER_ANY]
            # In a battle, a count that is none stays none.
            if found and scope.trace and key != "bought":
                if key != "attacked_with":
                    sides = (key == "against",) if source else (True, False)
                    scope.note_count(frozenset(unit.kind for _, unit in found), *sides)
                if key == "attacked_with" or not all(scope.is_battlefield(r) for r, _ in found):
                    scope.note(Varies.WITH_THE_PAST)
            return found

        return find, query.size

    def _dice(self, table: Amount, dice: Amount) -> Number:
        self.context.need("dice")
        how_many = self.amount("dice", dice)
        title = phrases.flowed(table.purpose)[:60] or self.context.card.title
        needs = self.amount("hits_on", table.hits_on) if table.hits_on else None

        def rolled(scope: Scope) -> int:
            count, need = min(how_many(scope), MOST_DICE), needs(scope) if needs else 0
            if count < 1 or (needs and need < 1):
                return max(0, count) * table.or_more
            assert scope.trace is not None
            if not scope.trace.rolled:
                throw = Throw(scope.power, count, title, need, table.or_more, harmless=True)
                raise NeedsDice(throw)
            throw = scope.trace.rolled.pop(0)
            return throw.hits if needs else sum(throw.faces)

        return rolled

    def applies(self, table: Conditional) -> Test:
        """The `powers`, `where`, `if` and `unless` of a table."""
        return all_of([self.concerns(table.powers, table.where), self.conditions(table)])

    def taking_part(self, table: Conditional, units: Units) -> Callable[[Scope, str, Unit], bool]:
        """Whether a table is about a unit, whose owner is `self`, in a fight that is `here`."""
        with self.context.at(gives=["here", "unit"], repeats=_STACK):
            has, applies = self.units("units", units).has, self.applies(table)
        return lambda scope, region, unit: has(scope, region, unit) and applies(scope)

    def concerns(self, powers: Names, where: Regions | None = None) -> Test:
        tests: list[Test] = []
        if powers:
            among = self.context.powers("powers", powers)
            tests.append(lambda scope: among(scope, scope.power))
        if where:
            with self.context.at("where"):
                self.context.need("here", "where")
            has = self.within("where", where)
            tests.append(lambda scope: has(scope, scope.region))
        return all_of(tests)

    def conditions(self, table: Any) -> Test:
        """The `if` and the `unless` of a table."""
        found = [
            _is(self.condition(k, getattr(table, k)), k == "if_")
            for k in given(table, "if_", "unless")
        ]
        return all_of(found)

    def condition(self, key: str, table: Condition) -> Test:
        with self.context.at(key):
            self.context.charge()
            if not given(table):
                raise Refusal("this condition is empty.")
            tests = [*self._about_the_turn(table), *self._about_the_board(table)]
            if table.not_:
                tests.append(_is(self.condition("not", table.not_), False))
            tests += [self.condition(*each) for each in self.context.tables("all", table.all)]
            if ways := [self.condition(*each) for each in self.context.tables("any", table.any)]:
                tests.append(lambda scope: any(way(scope) for way in ways))
            # Last, so that dice are rolled only when all else holds.
            if keys := given(table, *_AMOUNT_KEYS, *_BOUNDS):
                number = self._amount(table)
                tests.append(self._watching(keys, table) or self._bounded(number, table))
        return all_of(tests)

    def _watching(self, keys: list[str], table: Condition) -> Test | None:
        """Whether some kinds are on a side at all, which the odds can follow through a battle."""
        units = table.beside or table.against
        if not units or len(keys) > 1 or not _by_kind_alone(units):
            return None
        watch, side = Watch(self.kinds(units), bool(table.against)), _OF_A_BATTLE[keys[0]]

        def present(scope: Scope) -> bool:
            found = any(unit.kind in watch.kinds for unit in side(scope))
            if found and scope.trace:
                scope.trace.watches |= {watch}
            return found

        return present

    def _bounded(self, number: Number, table: Condition | Range) -> Test:
        bounds = [(_BOUNDS[k], self.amount(k, getattr(table, k))) for k in given(table, *_BOUNDS)]

        def within(scope: Scope) -> bool:
            value = number(scope)
            return all(test(value, bound(scope)) for test, bound in bounds) if bounds else value > 0

        return within

    def phases(self, listed: Names) -> Names:
        with self.context.at("phase"):
            return tuple(names.one_of(name, TURN, "phase") for name in listed)

    def _about_the_turn(self, table: Condition) -> Iterator[Test]:
        context = self.context
        needs = {"power": "self", "advance": "self", "attacking": "self", "other": "other"}
        needs |= dict.fromkeys(("battle_round", "amphibious", "retreated"), "battle")
        for key in given(table, *needs):
            context.need(needs[key], key)
        if table.edition:
            yield lambda scope: scope.state.board.edition in table.edition
        if table.rule:
            yield lambda scope: table.rule in scope.state.rules.cards
        if table.power:
            is_it = context.powers("power", table.power)
            yield lambda scope: is_it(scope, scope.power)
        if table.other:
            is_other = context.powers("other", table.other)
            yield lambda scope: is_other(scope, scope.other)
        if table.governs:
            among, powers = context.powers("governs", table.governs), context.board.powers
            yield lambda s: all(control.governs(s.state, p) for p in powers if among(s, p))
        if table.turn_of:
            moves = context.powers("turn_of", table.turn_of)
            yield lambda scope: moves(scope, scope.state.power)
        if phases := self.phases(table.phase):
            yield lambda scope: scope.state.phase in phases
        if table.round:
            with context.at("round"):
                yield self._bounded(lambda scope: scope.state.round, table.round)
        if table.advance:
            with context.at("advance"):
                rules = context.rules
                wanted = {names.advance(rules, a) for a in in_play(table.advance, rules.advances)}
            exists = len(wanted) == len(set(table.advance))
            yield lambda s: exists and wanted.issubset(s.state.tech.get(s.power, ()))
        if table.mission:
            yield lambda scope: readings.is_mission(scope, table.mission)
        if table.attacking is not None:
            yield _is(readings.is_attacking, table.attacking)
        if table.amphibious is not None:
            yield _is(readings.is_amphibious, table.amphibious)
        if table.retreated is not None:
            yield _is(lambda s: bool(s.state.battle and s.state.battle.retreated), table.retreated)
        if table.battle_round:
            with context.at("battle_round"):
                yield self._bounded(readings.battle_round, table.battle_round)
                for key in given(table.battle_round, *_BOUNDS):
                    bound = self.constant(getattr(table.battle_round, key))
                    alike = NEVER_STEADY if bound is None else bound + (key != "at_least")
                    context.steady_round = max(context.steady_round, alike)

    def _about_the_board(self, table: Condition) -> Iterator[Test]:
        context = self.context
        needs = {"where": "here", "has": "here", "from_": "route", "route": "route", "unit": "unit"}
        for key in given(table, *needs):
            context.need(needs[key], key.removesuffix("_"))
        if table.holds:
            context.need("self", "holds")
            held = self.regions("holds", table.holds).find
            yield lambda s: all(control.is_friendly(s.state, s.power, r) for r in held(s))
        if table.every:
            each = self.regions("every", table.every)
            yield lambda scope: all(each.passes(scope, region) for region in each.named(scope))
        if table.where:
            here = self.within("where", table.where)
            yield lambda scope: here(scope, scope.region)
        if table.from_:
            start = self.within("from", table.from_)
            yield lambda scope: any(start(scope, region) for region in scope.route[:1])
        if table.route:
            along = self.within("route", table.route)
            yield lambda scope: all(along(scope, region) for region in scope.route)
        if table.has:
            present = self._presence("has", table.has)
            yield lambda scope: present(scope, scope.region)
        if table.unit:
            is_one = self.units("unit", table.unit).has
            yield lambda scope: bool(scope.unit and is_one(scope, scope.region, scope.unit))


def _by_kind_alone(table: Units) -> bool:
    return set(given(table)) <= {"units", "except_", "trait"} and "these" not in table.units


def _up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor) if divisor else 0


def _may_change(scope: Scope, region: str, unit: Unit) -> bool:
    scope.note(Varies.WITH_DAMAGE)
    return True


def _takes_part(state: State, unit: Unit, attacking: bool) -> bool:
    """A battle goes on without those that came on a mission, or have stood down."""
    aside = state.battle and (unit.mission or Status.STOOD_DOWN in unit.status)
    return not aside and forces.is_on_side(state, unit, attacking)


def _is_bombarding(scope: Scope, region: str, unit: Unit) -> bool:
    battle = scope.state.battle
    return bool(battle and any(ship.id == unit.id for ship in battle.bombarding))


def _these(scope: Scope) -> list[Found]:
    """As they are now. An event names its units by kind alone, and those have no place."""
    ids = {unit.id for unit in scope.units}
    now = [(r, u) for r, stack in scope.state.units.items() for u in stack if u.id in ids]
    return now + [(scope.region, unit) for unit in scope.units if not unit.id]
