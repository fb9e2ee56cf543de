"""One rule's file while it is compiled: what its names mean, and where a mistake lies."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Any, TypeVar

from attrs import Factory, define

from axisgame.core.refusal import BadFile, Refusal
from axisgame.core.terms import Term
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.cards import Card, Setting
from axisgame.model.ruleset import RuleSet
from axisgame.model.units import Domain, Stat, Trait, UnitKind
from axisgame.rules.language.expressions import Names
from axisgame.rules.language.file import WORD, Effect, Number, RuleFile, in_play
from axisgame.rules.language.scope import Scope

T = TypeVar("T")
Clauses = Iterator[tuple[Term[Any], Any]]

MOST_WORK = 50_000  # regions and units that a file's tables look at, were each consulted once

GROUPS: dict[str, Callable[[UnitKind], bool]] = {
    "any": lambda kind: True,
    "land": lambda kind: kind.domain is Domain.LAND,
    "sea": lambda kind: kind.domain is Domain.SEA,
    "air": lambda kind: kind.domain is Domain.AIR,
    "ships": lambda kind: kind.domain is Domain.SEA,
    "aircraft": lambda kind: kind.domain is Domain.AIR,
    "troops": lambda kind: kind.domain is Domain.LAND and Trait.INSTALLATION not in kind.traits,
    "irregulars": lambda kind: Trait.IRREGULAR in kind.traits,
    "installations": lambda kind: Trait.INSTALLATION in kind.traits,
}

# Whether a power, or "" for nobody, is the one that a word means.
RELATIONS: dict[str, Callable[[Scope, str], bool]] = {
    "self": lambda scope, power: power == scope.power,
    "friendly": lambda scope, power: scope.state.allied(scope.power, power),
    "ally": lambda scope, power: power != scope.power and scope.state.allied(scope.power, power),
    "enemy": lambda scope, power: power in scope.state.board.enemies[scope.power],
    "neutral": lambda scope, power: power not in scope.state.board.powers,
    "mover": lambda scope, power: power == scope.state.power,
    "holder": lambda scope, power: bool(power) and power == scope.state.owners.get(scope.region),
    "other": lambda scope, power: bool(power) and power == scope.other,
}

# What each word needs, to follow "there is no".
MEANINGS = {
    "here": "region in question",
    "route": "move, and no order with two regions",
    "other": "other party",
    "these": "order or event that names units",
    "unit": "one unit in question",
    "number": "number in question",
    "this": "advance in question",
    "battle": "battle",
    "dice": "chance to roll: only effects and a trigger's `if` can, and not inside a count",
    "self": "power in question",
}


@define(slots=False)
class Context:
    """Names are looked up here, once, so that a mistake is reported before the game begins."""

    card: Card
    file: RuleFile
    settings: Mapping[str, Setting]
    board: Board
    rules: RuleSet
    naming: Callable[[], AbstractContextManager[None]]  # puts its file and line on a mistake
    known: frozenset[str] = frozenset({"self"})  # the words that mean something at this key
    reads: set[str] = Factory(set)  # the words used, and "board" for units on it
    steady_round: int = 1  # from which no table tells one round of a battle from the next
    _path: list[str] = Factory(list)
    _weight: int = 1  # how often this key is worked out each time that its table is
    work: int = 0  # of all that has been compiled so far

    @property
    def path(self) -> str:
        return ".".join(self._path)

    @contextmanager
    def at(
        self, key: str = "", gives: Iterable[str] = (), repeats: int = 1, rolls: bool = True
    ) -> Iterator[None]:
        """Compile what is under a key, where more words may be known, or it may be repeated."""
        before = self._path, self.known, self._weight
        self._path = [*self._path, key.replace("_.", ".").removesuffix("_")] if key else self._path
        self.known = self.known.union(gives).difference(() if rolls else ("dice",))
        self._weight *= max(1, repeats)
        try:
            yield
        except Refusal as refusal:
            raise BadFile.at(self.path, refusal.reason) from None
        finally:
            self._path, self.known, self._weight = before

    def charge(self) -> None:
        """Count one more test, as often as it will be made."""
        self.work += self._weight
        if self.work > MOST_WORK:
            raise Refusal(
                "this searches the board too often. Name fewer regions, such as "
                "`neighbours` for those next to here, or nest fewer searches."
            )

    @contextmanager
    def reading(self) -> Iterator[set[str]]:
        """What is read by that which is compiled meanwhile."""
        before, self.reads = self.reads, set()
        yield self.reads
        self.reads = before | self.reads

    def tables(self, key: str, tables: Iterable[T]) -> Iterator[tuple[str, T]]:
        """Each of a list of tables, after its key."""
        return ((f"{key}[{number}]", table) for number, table in enumerate(tables, start=1))

    def need(self, meaning: str, word: str = "") -> None:
        self.reads.add(meaning)
        if meaning not in self.known:
            raise Refusal(
                f'"{word or meaning}" means nothing at this point: there is no {MEANINGS[meaning]}.'
            )

    def number(self, key: str, value: Number) -> int:
        """One that is known before the game begins."""
        with self.at(key):
            if isinstance(value, str):
                if re.fullmatch(r"\s*[-+]?\d+\s*", value):
                    raise Refusal(f"write the number {value.strip()[:20]} without quotes.")
                return int(self.settings[names.one_of(value, self.settings, "parameter")])
            if abs(value) > Stat.COST.most:
                raise Refusal(f"a number in a rule is at most {Stat.COST.most}.")
            return value

    def kinds(self, listed: Names) -> Names:
        """A group's name stands for its kinds, unless it could mean one of the rule's own."""
        found: list[str] = []
        own = {name: self.rules.kinds[name].aliases for name in self.file.units}
        for name in in_play(listed, self.rules.kinds):
            word = names.plain(name)
            if word in GROUPS and word not in self.rules.kinds and not names.matches(name, own):
                found += [n for n, kind in self.rules.kinds.items() if GROUPS[word](kind)]
            else:
                found.append(names.kind(self.rules, name))
        return tuple(found)

    def named_powers(self, listed: Names, optional: bool = False) -> Names:
        """A side's name stands for its powers. If `optional`, "USA?" may be missing from a map."""
        found: list[str] = []
        for name in listed:
            if optional and name.endswith("?") and (name := name[:-1]) not in self.board.sides:
                found.append(name)
                continue
            powers = self.board.powers.values()
            side = [p.name for p in powers if names.plain(p.side) == names.plain(name)]
            if not (side or names.matches(name, {p.name: p.aliases for p in powers})):
                # This only fails, and suggests sides and words as well as powers.
                names.one_of(name, [*self.board.powers, *self.board.sides], "power")
            found += side or [names.power(self.board, name)]
        return tuple(found)

    def powers(self, key: str, listed: Names) -> Callable[[Scope, str], bool]:
        """Whether a power is among those listed, by name or by its relation to `self`."""
        with self.at(key):
            words = [word for word in map(names.plain, listed) if word in RELATIONS]
            for word in words:
                self.need({"holder": "here", "other": "other"}.get(word, "self"), word)
            named = tuple(name for name in listed if not _is_relation(name))
            fixed = frozenset(self.named_powers(named, optional=True))
        tests = [RELATIONS[word] for word in dict.fromkeys(words)]
        if not tests:
            return lambda scope, power: power in fixed
        if len(tests) == 1 and not fixed:
            return tests[0]
        return lambda scope, power: power in fixed or any(test(scope, power) for test in tests)

    def only_powers(self, listed: Names) -> frozenset[str] | None:
        """Those that a sound list means in every position, if it means the same in all."""
        if [*map(names.plain, listed)] == ["neutral"]:
            return frozenset({"", *self.board.owners.keys() - self.board.powers})
        varies = not listed or any(map(_is_relation, listed))
        return None if varies else frozenset(self.named_powers(listed, optional=True))

    def named_regions(self, listed: Names) -> Names:
        """A tag stands for the regions that have it."""
        found: list[str] = []
        for name in in_play(listed, self.board.regions):
            tagged = [r.name for r in self.board.regions.values() if names.plain(name) in r.tags]
            found += tagged or [names.region(self.board, name)]
        return tuple(dict.fromkeys(found))

    @cached_property
    def lasting(self) -> frozenset[str]:
        """The names that some effect starts."""

        def started(effects: Iterable[Effect]) -> Iterator[str]:
            for effect in effects:
                yield from (effect.start, *started(effect.then), *started(effect.otherwise))

        file = self.file
        tables: list[Any] = [*file.triggers, *file.orders.values(), *file.missions.values()]
        return frozenset(filter(None, started(e for table in tables for e in table.then)))

    def check_name(self, name: str) -> None:
        if not re.fullmatch(WORD, name):
            raise Refusal("a name is small letters, digits and hyphens.")


def _is_relation(name: str) -> bool:
    return names.plain(name) in RELATIONS
