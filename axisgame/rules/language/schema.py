"""The JSON Schema of rule files, made from the classes that read them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from types import NoneType
from typing import Any, NamedTuple, Union, get_args, get_origin

import attrs

from axisgame.core.reading import key_of
from axisgame.model.state import TURN
from axisgame.rules.language import actions, changes, context, moments, queries, readings
from axisgame.rules.language.expressions import Amount, Regions, Units
from axisgame.rules.language.file import (
    ADDED,
    SINGLY,
    ChangeTable,
    ForbidTable,
    PermitTable,
    RuleFile,
)

FILE = "rule-file.schema.json"

_PLAIN: dict[Any, str] = {int: "integer", str: "string", bool: "boolean"}
_OF_POWERS = ("power", "powers", "other", "owner", "held_by", "started_with", "turn_of", "of")
# Names can be spelt in many ways, so these are offered and not required. The first fit counts.
_SUGGESTED: list[tuple[type, Iterable[str], Iterable[str]]] = [
    (object, ["on"], moments.MOMENTS),
    (object, ["phase"], TURN),
    (object, _OF_POWERS, context.RELATIONS),
    (ForbidTable, ["action"], actions.FORBIDDEN),
    (PermitTable, ["action"], actions.PERMITTED),
    (ChangeTable, changes.HOWS, changes.NUMBERS),
    (Amount, ["amount"], readings.NUMBERS),
    (Units, ["units", "except"], context.GROUPS),
    (Regions, ["regions", "except"], [*queries.REGION_WORDS, *queries.WHOLE]),
]


class Key(NamedTuple):
    name: str
    kind: Any
    doc: str
    default: Any

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING


def keys(table: type) -> Iterator[Key]:
    """A field with no sentence is the game's own, and no key of a file."""
    for field in attrs.fields(attrs.resolve_types(table)):
        added: Any = table is RuleFile and ADDED.get(field.name)
        if doc := field.metadata.get("doc"):
            kind = dict[str, added] if added else field.type
            yield Key(key_of(field.name), kind, doc, field.default)


def choices(kind: Any) -> list[Any]:
    """The types that a value can have."""
    either = get_origin(kind) in (Union, type(int | str))
    return [each for each in get_args(kind) if each is not NoneType] if either else [kind]


def as_text() -> str:
    tables: dict[str, Any] = {}
    top = _table(RuleFile, tables)
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "An axisgame rule file"}
    return json.dumps(head | top | {"definitions": tables}, indent=1) + "\n"


def _suggested(table: type, key: str) -> list[str]:
    fits = (words for owner, on, words in _SUGGESTED if issubclass(table, owner) and key in on)
    return [*next(fits, ())]


def _table(table: type, tables: dict[str, Any]) -> dict[str, Any]:
    found = {}
    for key in keys(table):
        value = _value(key.kind, tables, _suggested(table, key.name))
        # Draft 7 ignores whatever stands beside a reference.
        value = {"allOf": [value]} if "$ref" in value else value
        found[key.name] = {"description": key.doc} | value
    whole = {"type": "object", "additionalProperties": False, "properties": found}
    if required := [key.name for key in keys(table) if key.required]:
        whole["required"] = required
    short = [
        found[name] if bare is list else _value(bare, tables, _suggested(table, name))
        for bare, name in getattr(table, "SHORT", {}).items()
    ]
    return {"anyOf": [*short, whole]} if short else whole


def _value(kind: Any, tables: dict[str, Any], words: list[str]) -> dict[str, Any]:
    kind, *others = choices(kind)
    if others:
        return {"anyOf": [_value(each, tables, words) for each in (kind, *others)]}
    if kind is Any:
        return {}
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]} | ({"examples": words} if words and kind is str else {})
    if get_origin(kind) in (dict, Mapping):
        value = _value(get_args(kind)[1], tables, [])
        named = {"properties": dict.fromkeys(words, value)} if words else {}
        return {"type": "object", "additionalProperties": value} | named
    if get_origin(kind):
        one = _value(item := get_args(kind)[0], tables, words)
        listed = {"type": "array", "items": one}
        return {"anyOf": [one, listed]} if item in SINGLY else listed
    if (name := kind.__name__) not in tables:
        tables[name] = {}  # a table can hold its own kind
        tables[name] = {"enum": [*kind]} if issubclass(kind, StrEnum) else _table(kind, tables)
    return {"$ref": f"#/definitions/{name}"}
