"""A card's account of what its file does."""

import json
from collections.abc import Mapping
from enum import StrEnum
from itertools import combinations
from typing import get_args, get_origin

import attrs
import pytest

from axisgame.model.cards import Parameter
from axisgame.rules.language.expressions import Amount, Condition, Range, Regions, Units
from axisgame.rules.language.file import DemoTable, Effect, RuleFile, read_file
from axisgame.rules.language.schema import choices, keys
from axisgame.rules.language.summary import summary

# The card shows these by themselves, or they are only words for the screen.
UNSAID = {"title", "text", "reason", "purpose", "letter", "plural", "aliases"}
UNSAID_AT_THE_TOP = {
    "format",
    "id",
    "author",
    "rulings",
    "needs",
    "conflicts",
    "parameters",
    "demo",
}
LEAST = {
    Amount: [2, 3],
    Condition: ["a", "b"],
    Range: [2, 3],
    Regions: ["a", "b"],
    Units: ["a", "b"],
    Effect: [{"gain": 2}, {"gain": 3}],
}
WORDS = {"on": ["battle begins", "buy"], "action": ["place", "keep"]}


def samples(kind, name=""):
    """Two values of a type, as a file would have them."""
    kind = choices(kind)[0]
    if get_origin(kind):
        inner = samples(get_args(kind)[get_origin(kind) in (dict, Mapping)], name)
        named = get_origin(kind) in (dict, Mapping)
        return [{"x": each} for each in inner] if named else [inner, inner[1:]]
    if issubclass(kind, StrEnum):
        return [str(each) for each in kind][:2]
    if attrs.has(kind):
        return LEAST.get(kind) or [least(kind, 0), least(kind, 1)]
    return {int: [2, 3], bool: [True, False], str: WORDS.get(name, ["a", "b"])}[kind]


def least(table, which=0):
    wanted = [key for key in keys(table) if key.required] or [next(keys(table))]
    return {key.name: samples(key.kind, key.name)[which] for key in wanted}


def homes():
    """For each table, a function that puts one in a file."""
    found = {RuleFile: lambda data: data}
    queue = [RuleFile]
    for table in queue:
        for key in keys(table):
            kind, shapes = choices(key.kind)[0], []
            while get_origin(kind):
                shapes.append(named := get_origin(kind) in (dict, Mapping))
                kind = get_args(kind)[named]
            if attrs.has(kind) and kind not in (*found, Parameter, DemoTable):

                def put(data, table=table, name=key.name, shapes=shapes):
                    for named in reversed(shapes):
                        data = {"x": data} if named else [data]
                    return found[table](least(table) | {name: data})

                found[kind] = put
                queue.append(kind)
    return found


@pytest.mark.parametrize("table", homes(), ids=lambda table: table.__name__)
def test_every_key_changes_the_english(table):
    put, base = homes()[table], {} if table in LEAST else least(table)
    skipped = UNSAID | (UNSAID_AT_THE_TOP if table is RuleFile else set())
    values = {k.name: samples(k.kind, k.name) for k in keys(table) if k.name not in skipped}

    def is_said(name):
        """Some keys mean something only beside one or two others."""
        for others in (each for size in range(3) for each in combinations(values, size)):
            data = base | {other: values[other][0] for other in others}
            tried = [data, *(data | {name: value} for value in values[name])]
            if len({tuple(summary(read_file(put(each)))) for each in tried}) > 1:
                return True
        return False

    assert [name for name in values if not is_said(name)] == []


@pytest.mark.parametrize(
    ("tables", "line"),
    [
        (
            '[[changes]]\nunits = "fighter"\npowers = "UK"\nadvance = "jet-power"\nadd.cost = -1',
            "For UK's fighters, cost falls by 1, once the power has Jet Power.",
        ),
        (
            '[orders.dig]\non = "battle begins"\nwhere = "Libya"\n'
            'names.powers = "UK"\nthen.gain = 1',
            "When a battle begins (for the attacker) in Libya, it may order `dig`. The order names "
            "UK. Its effect: it gains 1 IPC.",
        ),
        (
            '[[not_for_sale]]\nunits = ["armor", "complex"]',
            "No power may buy armor or complexes.",
        ),
        (
            '[[changes]]\nwhere = { held_by = "UK", has_no = ["infantry", "bomber"] }\n'
            "set.yield = 0",
            "In any region that is held by UK and is without infantry or bombers, what a territory "
            "pays becomes 0.",
        ),
    ],
)
def test_a_card_says_what_its_file_does(axisgame, own, tables, line):
    own(tables)
    assert json.loads(axisgame("rules", "mine", "--json")[1])[0]["does"] == [line]


def test_a_card_says_when_python_does_more(axisgame, install):
    source = """from axisgame.plugin import BONUS, Rule
rule = Rule.from_toml('id = "club.x"\\ntitle = "X"\\ntext = "X"\\nneutral_fee = 1')
rule.on(BONUS)(lambda state, power: 1)"""
    install("x", source)
    assert "- Its Python code does more than the file says." in axisgame("rules", "club.x")[1]
