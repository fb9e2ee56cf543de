"""Turning the tables of a TOML or JSON file into attrs values, with messages a player can use."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from types import UnionType
from typing import Any, TypeVar, get_origin

import attrs
from cattrs import BaseValidationError, ClassValidationError, Converter, ForbiddenExtraKeysError
from cattrs.errors import AttributeValidationNote, IterableValidationNote
from cattrs.gen import make_dict_structure_fn, override

from axisgame.core.refusal import BadFile, Refusal, did_you_mean
from axisgame.core.toml_lines import STRING

T = TypeVar("T")

LARGEST_NUMBER = 2**64
# tomllib takes memory by the square of a key's parts, and a kilobyte for each table.
MOST_KEY_PARTS, LONGEST_WORD, MOST_ITEMS = 32, 10_000, 300_000
_TOML_ITEM = re.compile(
    STRING + r"|#[^\n]*+|(?P<word>[\w-]++)|(?P<dot>\.)|(?P<end>[\n=,])|[\[{]",
    re.DOTALL,
)
_TOML_SLIPS = {
    r"=\s*(True|False)\b": "Write true and false in small letters.",
    r",\s*}": "No comma comes before a closing }.",
    r'(^|[{,])\s*(""|[\w-]+)\s*:': "Write = after a key, and not a colon.",
    r"=[\s\[]*+(?!true\b|false\b)[A-Za-z]": 'Names and text go in "quotes".',
}
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian, Indic scripts and emoji
_CALLED = {int: "a whole number", str: "text in quotes", bool: "true or false"}
# What people write for a key, where its spelling gives no clue.
_SYNONYMS = {
    "when": "on if",
    "condition": "if",
    "else": "otherwise",
    "do": "then",
    "effect": "then",
    "effects": "then",
    "and": "all",
    "or": "any",
    "min": "at_least least",
    "max": "at_most most",
    "equals": "exactly",
    "name": "title",
    "description": "text",
    "price": "cost",
    "cost": "price",
    "region": "regions where",
    "regions": "where",
    "power": "powers owner",
    "owner": "held_by powers",
}


class Misfit(ValueError):
    """A value that does not suit its key. The text completes "key …"."""


def within_limit(number: int) -> int:
    """A number that grows in play stops where a file could no longer hold it."""
    return max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER))


def printable(text: str, keep: str = "") -> str:
    """Text with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    keep += _JOINERS
    return "".join(
        char if char in keep or unicodedata.category(char) not in ("Cc", "Cf", "Cs") else " "
        for char in text
    )


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise Misfit(f"must be {_CALLED[kind]}, not {str(value)[:40]!r}")
    if isinstance(value, str):
        return value if value.isprintable() else printable(value, keep="\n")
    if isinstance(value, int) and not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise Misfit("is too large a number")
    return value


def _is_choice_of_plain_types(kind: Any) -> bool:
    return isinstance(kind, UnionType) and all(each in _CALLED for each in kind.__args__)


def _either(value: Any, kind: Any) -> Any:
    if type(value) not in kind.__args__:
        raise Misfit(f"must be {', or '.join(_CALLED[each] for each in kind.__args__)}")
    return _exactly(value, type(value))


def _member(value: Any, kind: type[StrEnum]) -> StrEnum:
    try:
        return kind(value)
    except ValueError:
        known = [str(member.value) for member in kind]
        guess, choices = did_you_mean(str(value), known), f" Choose from {', '.join(known)}."
        hint = choices + guess if len(known) < 8 else guess or choices
        raise Misfit(f"cannot be {str(value)[:40]!r}.{hint}".removesuffix(".")) from None


def _guarded(hook: Callable[[Any, Any], T], shape: type, called: str) -> Callable[[Any, Any], T]:
    def structure(value: Any, kind: Any) -> T:
        if not isinstance(value, shape):
            raise Misfit(f"must be {called}")
        return hook(value, kind)

    return structure


def key(doc: str, default: Any = None) -> Any:
    """A key of a table, with its sentence for the manual. `attrs.NOTHING` makes it required."""
    if isinstance(default, dict):
        default = attrs.Factory(dict)
    return attrs.field(default=default, metadata={"doc": doc})


def key_of(field: str) -> str:
    """A key that is one of Python's own words has a field with an underscore after it."""
    return field.removesuffix("_")


def _table(converter: Converter, kind: Any) -> Callable[[Any, Any], Any]:
    """A class's `SHORT` gives, by type, the key for which a bare value stands."""
    keys: dict[str, Any] = {
        each.name: override(rename=key_of(each.name))
        for each in attrs.fields(kind)
        if each.name[-1] == "_"
    }
    hook = make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True, **keys)
    if not (short := getattr(kind, "SHORT", None)):
        return _guarded(hook, dict, "a table")
    called = ", or ".join(_CALLED.get(each, "a list") for each in short)
    whole = _guarded(hook, dict, f"{called}, or a table")
    return lambda value, _: whole(
        {short[type(value)]: value} if type(value) in short else value, kind
    )


def _origin(kind: object) -> Any:
    return get_origin(kind)


def strict_converter(single: Callable[[Any], bool] = lambda kind: False) -> Converter:
    """A converter that takes no unknown key, and never turns one type into another.

    `single` says of which types one value can stand for a list.
    """
    converter = Converter(forbid_extra_keys=True, omit_if_default=True)
    for kind in _CALLED:
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(StrEnum, _member)
    converter.register_structure_hook_func(_is_choice_of_plain_types, _either)
    converter.register_structure_hook_factory(attrs.has, lambda kind: _table(converter, kind))

    def each(values: Iterable[tuple[Any, Any]], kind: Any) -> list[Any]:
        """It stops at the first fault, where cattrs would keep a traceback for every one."""
        hook, found = converter.get_structure_hook(kind), []
        for key, value in values:
            try:
                found.append(hook(value, kind))
            except Exception as error:
                error.add_note(IterableValidationNote("", key, kind))
                raise
        return found

    def sequence(value: Any, kind: Any) -> Any:
        if type(value) in (str, dict) and single(kind.__args__[0]):
            value = [value]
        if type(value) is dict and attrs.has(kind.__args__[0]):
            raise Misfit("must be a list of tables, each headed with [[double brackets]]")
        if type(value) is not list:
            raise Misfit("must be a list in [brackets]")
        items = each(enumerate(value), kind.__args__[0])
        return tuple(items) if _origin(kind) is Sequence else _origin(kind)(items)

    def table(value: Any, kind: Any) -> Any:
        keys = each(zip(value, value, strict=True), kind.__args__[0])
        return dict(zip(keys, each(value.items(), kind.__args__[1]), strict=True))

    converter.register_structure_hook_func(
        lambda kind: (
            _origin(kind) in (list, frozenset, Sequence)
            or (_origin(kind) is tuple and kind.__args__[-1] is ...)
        ),
        sequence,
    )
    converter.register_structure_hook_func(
        lambda kind: _origin(kind) in (dict, Mapping), _guarded(table, dict, "a table")
    )
    converter.register_unstructure_hook_func(lambda kind: _origin(kind) is frozenset, sorted)
    return converter


_CONVERTER = strict_converter()


@contextmanager
def under(key: str) -> Iterator[None]:
    """Name the key in whatever goes wrong with its value."""
    try:
        yield
    except Refusal as refusal:
        raise BadFile.at(key, refusal.reason) from None


def _likely_cause(text: str, error: Exception) -> str:
    """What word processors and other languages put on the line at fault; or else the line."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else text
    if re.search("[“”„‘’]", line):
        return ' That line has curly quotes: type straight ones (").'
    if odd := re.search("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]", line):
        return f" That line has a special space (U+{ord(odd[0]):04X}): type a plain one."
    bare = re.sub(rf"{STRING}|#.*", '""', line if at else text.rstrip().rpartition("\n")[2])
    if bare.count("{") > bare.count("}") and bare.count("[") <= bare.count("]"):
        return " A table in { } stays on one line. Join its lines, or give it a [heading]."
    for pattern, advice in _TOML_SLIPS.items():
        if re.search(pattern, bare):
            return f" {advice}"
    return f" That line begins: {printable(line.strip()[:40])}" if at and line.strip() else ""


def _check_size(text: str) -> None:
    dots = 0
    for number, item in enumerate(_TOML_ITEM.finditer(text)):
        dots = 0 if item["end"] else dots + bool(item["dot"])
        if number >= MOST_ITEMS:
            raise BadFile(f"a TOML file has at most {MOST_ITEMS} keys, values and separators.")
        if dots >= MOST_KEY_PARTS:
            fault = f"a dotted key has at most {MOST_KEY_PARTS} parts."
        elif len(item["word"] or "") > LONGEST_WORD:
            fault = f"a key or a number is too long: the limit is {LONGEST_WORD} characters."
        else:
            continue
        line = text.count("\n", 0, item.start()) + 1
        raise BadFile(f"line {line}: {fault}")


def parse_toml(text: str) -> dict[str, Any]:
    _check_size(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last = text.rstrip().count("\n") + 1
        fault = str(error).replace("at end of document", f"at the end, line {last}")
        raise BadFile(f"this is not valid TOML: {fault}.{_likely_cause(text, error)}") from None
    except (RecursionError, ValueError):
        raise BadFile("a value is too long, or nested too deeply.") from None


def read(data: object, kind: type[T], where: str = "", converter: Converter = _CONVERTER) -> T:
    try:
        return converter.structure(data, kind)
    except (BaseValidationError, ForbiddenExtraKeysError, Misfit) as error:
        path, fault = next(_faults(error, where, kind))
        raise BadFile(fault, key=path) from None
    except RecursionError:
        raise BadFile("a value is nested too deeply.") from None


def _faults(error: BaseException, path: str, top: Any) -> Iterator[tuple[str, str]]:
    """Each after the path to its key."""
    for note in reversed(getattr(error, "__notes__", ())):
        if isinstance(note, AttributeValidationNote):
            path = f"{path}.{key_of(note.name)}"
        elif isinstance(note, IterableValidationNote):
            step = f"[{note.index + 1}]" if isinstance(note.index, int) else f".{note.index}"
            path += step
    path = path.lstrip(".")
    if isinstance(error, BaseValidationError):
        # A misspelt key is the likely cause of a missing one, so it is named first.
        first = isinstance(error, ClassValidationError)
        for inner in sorted(
            error.exceptions, key=lambda e: not (first and isinstance(e, ForbiddenExtraKeysError))
        ):
            yield from _faults(inner, path, top)
    elif isinstance(error, ForbiddenExtraKeysError):
        key = min(map(str, error.extra_fields))
        where = f" in {path}" if path else ""
        yield f"{path}.{key}", f"unknown key {key!r}{where}.{_meant(key, error.cl, top)}"
    elif isinstance(error, KeyError):
        yield path, f"the key {path} is missing."
    elif isinstance(error, Misfit):
        yield path, f"{path or 'the file'} {error}{'' if str(error).endswith('?') else '.'}"
    else:
        yield path, f"{path or 'the file'} has the wrong form."


def _meant(key: str, table: Any, top: Any) -> str:
    known = [key_of(field.name) for field in attrs.fields(table)]
    if same := [each for each in _SYNONYMS.get(key, "").split() if each in known]:
        return f" Did you mean {' or '.join(same)}?"
    if hint := did_you_mean(key, known):
        return hint
    if attrs.has(top) and key in attrs.fields_dict(top):
        return f" The file's own {key} goes at the top, above the first [heading]."
    return f" The keys are {', '.join(known)}."
