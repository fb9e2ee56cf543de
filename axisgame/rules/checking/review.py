"""A rule file that has compiled, with what the checks need to ask of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

import attrs
from attrs import define, evolve

from axisgame.core.reading import key_of
from axisgame.core.refusal import BadFile
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.state import TURN, State
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.language.context import MEANINGS, RELATIONS, Context
from axisgame.rules.language.expressions import Amount, Names, Regions, Units, given
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope
from axisgame.rules.rule import Rule

T = TypeVar("T")
Doubts = Iterator[tuple[str, str]]  # each is a key, and the words that follow it

# The keys of regions that hold for the whole game.
_LASTING = ("regions", "coastal", "island", "capital", "started_with")


def _walk(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield key, value
    if attrs.has(type(value)):
        for name in given(value):
            # The key for which a bare value stands is seldom written.
            bare = name in getattr(value, "SHORT", {}).values() and given(value) == [name]
            inner = key if bare else f"{key}.{key_of(name)}".lstrip(".")
            yield from _walk(inner, getattr(value, name))
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _walk(f"{key}.{name}", each)
    elif isinstance(value, tuple | list):
        for number, each in zip(count(1), value):
            yield from _walk(key if isinstance(each, str) else f"{key}[{number}]", each)


@define(slots=False)
class Review:
    rule: Rule
    state: State  # at the opening, with the rule in force
    catalogue: Catalogue
    boards: Callable[[], Iterable[Board]]  # all that come with the game

    @cached_property
    def _values(self) -> list[tuple[str, Any]]:
        return list(_walk("", evolve(self.rule.file, title="", text="", rulings=(), demo=None)))

    def every(self, kind: type[T]) -> list[tuple[str, T]]:
        """The file's values of one type, however deep, each after its key."""
        return [(key, value) for key, value in self._values if isinstance(value, kind)]

    @cached_property
    def lists(self) -> set[str]:
        return {key for key, value in self._values if isinstance(value, tuple | list)}

    @cached_property
    def others(self) -> list[Rule]:
        return [rule for rule in self.catalogue.rules() if rule is not self.rule]

    def context(self, *known: str) -> Context:
        """A new one each time, since each has a limit on its work."""
        rule, rules = self.rule, self.state.rules
        settings, words = rules.in_force[rule.id].settings, frozenset(known or MEANINGS)
        return Context(rule.card, rule.file, settings, self.state.board, rules, rule.naming, words)

    def constant(self, value: Amount | int | str | None) -> int | None:
        if value is None:
            return None
        return Queries(self.context()).constant(
            value if isinstance(value, Amount) else Amount(value)
        )

    def kinds(self, table: Units) -> frozenset[str]:
        by_kind = Units(table.units, table.except_, table.trait)
        return Queries(self.context()).units("", by_kind).kinds

    def powers(self, listed: Names) -> set[str]:
        """Those that a list could mean. A word such as `enemy` could mean any."""
        if not listed or any(names.plain(name) in RELATIONS for name in listed):
            return set(self.state.board.powers)
        return set(self.context().named_powers(listed))

    def phases(self, listed: Names) -> set[str]:
        return set(Queries(self.context()).phases(listed) or TURN)

    def regions(self, table: Regions) -> set[str]:
        """Those that it could ever find."""
        board, context = self.state.board, self.context("self")
        sets = self.rule.file.regions

        def widened(each: Regions) -> Regions:
            fixed = tuple(name for name in each.except_ if name not in sets)
            return Regions(except_=fixed, **{key: getattr(each, key) for key in _LASTING})

        context.file = evolve(context.file, regions={n: widened(each) for n, each in sets.items()})
        try:
            find = Queries(context).regions("", widened(table)).find
            found = {region for power in board.powers for region in find(Scope(self.state, power))}
        except BadFile:  # it names `here`, or the like
            found = set(board.regions)
        return {region for region in found if not (table.held_by and board.is_sea(region))}
