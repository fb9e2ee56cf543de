"""Seeded rule files, drawn from the tables that define the language.

A table grows a key at a time, and keeps each key that the compiler accepts. So a new key is drawn
with no change here, though one that takes a name is drawn more often once it is in WORDS.
"""

import copy
import random
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Union, get_args, get_origin

import attrs
import tomli_w

from axisgame.core.refusal import BadFile
from axisgame.model.state import TURN
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue, own_rule
from axisgame.rules.compiling import compile_rules
from axisgame.rules.language.actions import FORBIDDEN, PERMITTED
from axisgame.rules.language.changes import NUMBERS
from axisgame.rules.language.context import GROUPS, RELATIONS
from axisgame.rules.language.effects import VERBS
from axisgame.rules.language.expressions import Amount, Condition
from axisgame.rules.language.file import Effect, RuleFile
from axisgame.rules.language.moments import MOMENTS
from axisgame.rules.language.queries import REGION_WORDS
from axisgame.rules.language.readings import NUMBERS as READINGS
from axisgame.rules.selection import Selection
from axisgame.storage import opening
from tests.bots.random_rules import KINDS, LANDS, PACKS, POWERS, ZONES, RandomRule

ODD_TEXT = "Odd {0} {units} {scope.state} %s [bold red]x[/] [/nothing] \x1b[2J\x07\n\\"
COUNTERS = {f"by-{per}": {"per": per, "start": 2} for per in ("game", "side", "power", "region")}
_PLACES = [*LANDS, *ZONES, *REGION_WORDS, *["here", "land", "sea", "front"] * 3]
_ADVANCES = ["radar", "rockets", "long-range", "heavy-bombers", "this", "weapons"]
# By key, the words that it is likely to take.
WORDS = {
    key: list(words)
    for keys, words in {
        "powers power other owner held_by started_with turn_of of known_to unknown_to": [
            *POWERS,
            *RELATIONS,
            *["Axis", "Allies", "self", "enemy"] * 2,
        ],
        "regions holding join cut": _PLACES,
        "to": [*_PLACES, *POWERS, *RELATIONS],
        "units into versus hits_only never_hits hits_on raiders_hit_on": [
            *(kind for kinds in KINDS.values() for kind in kinds),
            *GROUPS,
            *["any", "these"] * 4,
        ],
        "add_units free_units": ["2 infantry", "1 fighter", "1 carrier", "1 complex", "1 UK armor"],
        "amount": [*READINGS, *COUNTERS, "alarm", "size"],
        "advance advances grant revoke chart": _ADVANCES,
        "set add least most spend": [*NUMBERS, *COUNTERS],
        "start stop": ["alarm", "truce"],
        "action": [*FORBIDDEN, *PERMITTED],
        "on": MOMENTS,
        "phase": TURN,
        "side": ["Axis", "Allies"],
        "mission": ["raid"],
        "edition": ["classic", "revised"],
        "rule": ["house.lot", "classic.low-luck"],
        "say title text reason purpose": [ODD_TEXT],
    }.items()
    for key in keys.split()
}
_ANY_WORD = sorted({word for words in WORDS.values() for word in words})
# These say what the rule is, or are drawn by RandomRule.
_GIVEN = "rulings needs conflicts overrides parameters regions units advances charts events"
_NOT_GROWN = {*_GIVEN.split(), "demo", "setup", "refits"}


@cache
def keys_of(table):
    return {field.name.removesuffix("_"): field for field in attrs.fields(table)}


def _choices(kind):
    union = get_origin(kind) in (Union, UnionType)
    return [each for each in get_args(kind) if each is not NoneType] if union else [kind]


@cache
def _board():
    return opening.start(Scenario()).state.board


class Table(dict):
    """It remembers which table of the language it is."""

    kind: type


def tables_in(value):
    if isinstance(value, Table):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tables_in(each)


class RandomLanguage:
    def __init__(self, seed):
        self.draw, self.older = random.Random(seed), RandomRule(seed)
        self.refusals = []
        self.head = {
            "id": "house.lot",
            "title": self.draw.choice(["Drawn by lot", ODD_TEXT]),
            "text": ODD_TEXT,
            "parameters": {"size": {"default": self.draw.choice([0, 2, 30]), "text": "A number."}},
            "advances": {"radar": {"title": "Radar", "text": "It sees."}},
            "regions": {"front": {"held_by": "Germany", "beside": {"held_by": "Allies"}}},
            "counters": COUNTERS,
            "orders": {"warn": {"phase": TURN[0], "then": {"start": "alarm"}}},
        }

    def value(self, kind, key):
        choice = self.draw.choice
        kind = choice(_choices(kind))
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (tuple, frozenset):
            many = key in ("between", "join", "cut") or self.draw.random() < 0.3
            return [self.value(parts[0], key) for _ in range(1 + many)]
        if origin is dict:
            return {self.value(str, key): self.value(parts[1], key)}
        if attrs.has(kind):
            return self.table(kind)
        if issubclass(kind, Enum):
            return choice(list(kind)).value
        if kind is str:
            return choice(WORDS.get(key, _ANY_WORD))
        return choice(
            [True, True, False] if kind is bool else [-3, 0, 1, 1, 1, 2, 2, 3, 6, 40, 999]
        )

    def table(self, kind):
        """With the keys that it must have, and one or two more."""
        choice, keys, table = self.draw.choice, keys_of(kind), Table()
        table.kind, first = kind, next(iter(keys))
        wanted = [key for key, field in keys.items() if field.default is attrs.NOTHING]
        if kind is Effect:
            wanted += [verb := choice(list(VERBS)), *self.older.maybe(0.5, where=1)]
            wanted += self.older.maybe(0.4, **dict.fromkeys(VERBS[verb]))
        elif kind is Condition:
            wanted += [choice(list(keys)[len(keys_of(Amount)) :] + ["amount"] * 5)]
        elif kind is Amount and self.draw.random() < 0.15:
            wanted += ["dice", *self.older.maybe(0.6, hits_on=1, or_more=1)]
        elif "on" in keys:
            wanted += [choice(["on", "on", "phase"])]
        elif "set" in keys:
            wanted += [choice(["set", "add", "least", "most"])]
            if "along" in keys and self.draw.random() < 0.1:  # it goes with nothing else
                table["add"], wanted = {"move": 1}, ["along"]
        elif not wanted:
            wanted += [first if self.draw.random() < 0.7 else choice(list(keys))]
        elif "most" in keys:
            wanted += ["most"]
        table |= {key: self.value(keys[key.removesuffix("_")].type, key) for key in wanted}
        return table

    def accepts(self, file):
        catalogue = Catalogue()
        try:
            rule = catalogue._named["house.lot"] = own_rule(tomli_w.dumps(file), "lot.toml", "")
            compile_rules(_board(), Selection((rule.id,)), catalogue)
        except BadFile as error:
            self.refusals.append(str(error))
            return False
        return True

    def with_part(self, file, key, part):
        old = file.get(key, type(part)())
        return file | {key: old + part if isinstance(part, list) else old | part}

    def part(self, key, name, tries):
        """A value for one of the file's keys, that is accepted beside the head."""
        kind = keys_of(RuleFile)[key].type
        for _ in range(20):
            part = self.value(kind, key)
            if get_origin(kind) is dict:
                part = dict.fromkeys([name], *part.values())
            if self.accepts(self.with_part(self.head, key, part)):
                break
        else:
            return None
        for _ in range(tries):
            tables = list(tables_in(grown := copy.deepcopy(part)))
            table = tables[0] if self.draw.random() < 0.3 else self.draw.choice(tables)
            keys = keys_of(table.kind)
            for new in self.older.some(keys):
                table[new] = self.value(keys[new].type, new)
            if self.accepts(self.with_part(self.head, key, grown)):
                part = grown
        return part

    def file(self, parts=20):
        def holds_tables(kind):
            return attrs.has(kind) or any(map(holds_tables, get_args(kind)))

        keys = [k for k, f in keys_of(RuleFile).items() if holds_tables(f.type)]
        keys = [key for key in keys if key not in _NOT_GROWN]
        keys += ["triggers"] * 9 + ["orders"] * 4 + ["changes"] * 4
        file = self.head
        for number in range(parts):
            key = self.draw.choice(keys)
            if part := self.part(key, f"part-{number}", self.draw.choice([0, 0, 2, 5, 12])):
                # A game that is won at once tries little else.
                wins = key == "victory" or any("win" in table for table in tables_in(part))
                if not wins or self.draw.random() < 0.2:
                    wider = self.with_part(file, key, part)
                    # These tables must agree with each other.
                    if key not in ("interceptions", "limits") or self.accepts(wider):
                        file = wider
        file |= self.older.maybe(0.15, turn_order=self.draw.sample(POWERS, len(POWERS)))
        wider = file | self.older.maybe(0.15, needs=[self.draw.choice(PACKS)])
        return wider if self.accepts(wider) else file

    def text(self):
        return tomli_w.dumps(self.file())
