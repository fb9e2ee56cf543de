"""A rule as one table plays it: its file with that table's settings written in."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

import attrs
from attrs import evolve, frozen

from axisgame.model.cards import Card, InForce, Setting
from axisgame.model.phrases import listed
from axisgame.model.ruleset import RuleSet
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.edition import edition
from axisgame.rules.language.context import Context
from axisgame.rules.language.file import RuleFile
from axisgame.rules.language.summary import summary
from axisgame.rules.rule import Rule
from axisgame.sheet.document import Markup, escaped

_WITH_PLACES = ("changes", "income", "forbid", "permit", "limits", "triggers", "barred")
_ORDER = re.compile(r"\\`((?:[\w :,.-]|&gt;)+)\\`")  # once it has been escaped


@frozen
class InPlay:
    rule: Rule
    file: RuleFile
    rules: RuleSet
    others: tuple[RuleFile, ...]  # that may have added what it names

    @property
    def card(self) -> Card:
        return self.rule.card

    @property
    def settings(self) -> Mapping[str, Setting]:
        return _settings(self.rules, self.rule.id)

    @property
    def context(self) -> Context:
        rules = self.rules
        return Context(self.card, self.file, self.settings, rules.board, rules, self.rule.naming)

    def sentences(self, **tables: Any) -> list[str]:
        """What its file does; or just these tables of it."""
        file = self.file
        bare = RuleFile("", "", parameters=file.parameters, counters=file.counters)
        bare = evolve(bare, regions=file.regions)
        if not tables:
            return summary(file, self.others)
        return summary(evolve(bare, **tables), self.others)[len(summary(bare)) :]

    def naming_places(self) -> list[str]:
        """The sentences of the tables that name regions, which an author may only sum up."""
        board, file = self.rules.board, self.file
        tags = {tag for region in board.regions.values() for tag in region.tags}
        places = {*board.regions, *file.regions, *tags}

        def named(table: Any) -> bool:
            found = parts(evolve(table, powers=()))  # a power may have a region's name
            return any(isinstance(part, str) and part in places for part in found)

        lists = {key: tuple(filter(named, getattr(file, key))) for key in _WITH_PLACES}
        orders = {verb: order for verb, order in file.orders.items() if named(order)}
        sets = summary(RuleFile("", "", regions=file.regions))
        return sets + self.sentences(**lists, orders=orders)

    def tags(self) -> list[str]:
        """What each of the map's tags that it uses stands for."""
        regions = self.rules.board.regions.values()
        used = (part for part in parts(evolve(self.file, demo=None)) if isinstance(part, str))
        tagged = {tag: [r.name for r in regions if tag in r.tags] for tag in dict.fromkeys(used)}
        return [f'"{tag}" means {listed(found)}.' for tag, found in tagged.items() if found]

    def words(self, text: str) -> Markup:
        """The game's own rules put orders in backticks. A player's backticks are only text."""
        if self.rule.source:
            return escaped(text)
        return Markup(_ORDER.sub(lambda m: f"`{m[1].replace('&gt;', '>')}`", escaped(text)))


def parts(value: Any) -> Iterator[Any]:
    """A table, and all that is in it at any depth."""
    yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    elif isinstance(value, dict):
        value = tuple(value.values())
    for each in value if isinstance(value, tuple) else ():
        yield from parts(each)


def in_play(rules: RuleSet) -> list[InPlay]:
    """The parts of the edition, and then the house rules."""
    catalogue, played = Catalogue(rules.in_force.values()), edition(rules.board.edition)
    found = [part for part in played.parts if part.id in rules.cards]
    found += [catalogue[each] for each in rules.in_force]
    files = tuple(rule.file for rule in (played.base, *found))
    return [
        InPlay(rule, _settled(rule.file, rules, _settings(rules, rule.id)), rules, files)
        for rule in found
    ]


def _settings(rules: RuleSet, rule: str) -> Mapping[str, Setting]:
    return rules.in_force.get(rule, InForce(rule)).settings


def _takes_a_number(kind: Any) -> bool:
    return kind is int or any(map(_takes_a_number, get_args(kind)))


def _settled(file: RuleFile, rules: RuleSet, settings: Mapping[str, Setting]) -> RuleFile:
    """With figures for its parameters, other than switches, and less the names not in this game."""
    known = {*rules.kinds, *rules.advances, *rules.board.regions, *rules.board.powers}

    def absent(name: object) -> bool:
        return isinstance(name, str) and name.endswith("?") and name[:-1] not in known

    def settled(value: Any, numeric: bool = False) -> Any:
        if attrs.has(type(value)):
            given = {
                field.alias: settled(getattr(value, field.name), _takes_a_number(field.type))
                for field in attrs.fields(type(value))
            }
            return evolve(value, **given)
        if isinstance(value, tuple):
            # An empty list would mean all.
            return tuple(settled(each, numeric) for each in value if not absent(each)) or value
        if isinstance(value, dict):
            return {key: settled(each, numeric) for key, each in value.items()}
        if numeric and isinstance(value, str) and type(settings.get(value)) is int:
            return settings[value]
        return value

    found: RuleFile = settled(file)
    return found
