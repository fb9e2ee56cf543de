"""Writes the manual's reference of the rule file, and its JSON Schema. `make docs` runs it."""

import re
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, get_args, get_origin

import attrs

from axisgame.model.state import TURN
from axisgame.model.units import Trait, UnitKind
from axisgame.rules.language import actions, changes, context, english, queries, readings, schema
from axisgame.rules.language import expressions as parts
from axisgame.rules.language.file import Conditional, Effect, RuleFile, Timed, Times
from axisgame.rules.language.moments import MOMENTS
from axisgame.rules.language.schema import choices, keys
from axisgame.rules.language.summary import NUMBERS

DOCS = Path(__file__).parents[2] / "docs"
PAGE = DOCS / "writing-rules.md"
PLAIN = {int: "number", str: "text", bool: "true or false", Trait: "trait", Any: "any"}
BARE = {int: "number", str: "name", list: "list"}
SHARED = {
    Conditional: "Whom, where and when",
    Timed: "Triggers and orders",
    Effect: "Effect",
    Times: "Times",
}


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def grid(heading, columns, rows, intro=""):
    lines = [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]
    return "\n\n".join(filter(None, (f"### {heading}", intro, "\n".join(lines))))


class Tables:
    """Each table has one section, under the name of the first key that holds it."""

    def __init__(self):
        shared = [kind for kind in vars(parts).values() if attrs.has(kind)]
        self.titles = {kind: kind.__name__ for kind in shared} | SHARED
        self.paths = {RuleFile: ""}
        self.titles[RuleFile] = "The top of the file"
        self.queue = [RuleFile]

    def link(self, table):
        title = self.titles[table]
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        return f"[{title if '`' in title else title.lower()}](#{anchor})"

    def holds(self, kind, path, many=False):
        kind, *others = choices(kind)
        if others:
            return " or ".join(self.holds(each, path) for each in (kind, *others))
        if kind in PLAIN:
            return PLAIN[kind]
        if get_origin(kind) in (dict, Mapping):
            inner = self.holds(get_args(kind)[1], f"{path}.NAME")
            return inner if "`" in inner else f"name = {inner}"
        if get_origin(kind):
            inner = self.holds(get_args(kind)[0], path, many=True)
            return (
                "list of text" if inner == "text" else inner if "`" in inner else f"list of {inner}"
            )
        if issubclass(kind, StrEnum):
            return code(kind)
        if kind not in self.titles:
            self.titles[kind] = f"`[[{path}]]`" if many else f"`[{path}]`"
            self.paths[kind] = f"{path}."
            self.queue.append(kind)
        return self.link(kind)

    def rows(self, table):
        inherited = [key for base in table.__bases__ if attrs.has(base) for key in keys(base)]
        return [self.row(table, key) for key in keys(table) if key not in inherited]

    def section(self, table, rows):
        bases = [base for base in table.__mro__[1:] if base in self.titles]
        intro = [f"It also has the keys under {' and '.join(map(self.link, bases))}."] * bool(bases)
        for bare, name in getattr(table, "SHORT", {}).items():
            intro.append(f"A bare {BARE[bare]} stands for `{name}`.")
        return grid(self.titles[table], ("Key", "Holds", "Meaning"), rows, " ".join(intro))

    def row(self, table, key):
        told = isinstance(key.default, int | str) and key.default
        note = " Required." if key.required else f" Left out, `{told}`." if told else ""
        holds = self.holds(key.kind, self.paths.get(table, "") + key.name)
        return f"`{key.name}`", holds, key.doc + note

    def sections(self):
        shared = dict.fromkeys([*SHARED, *self.titles])
        rows = {table: self.rows(table) for table in self.queue}  # which grows meanwhile
        rows |= {table: self.rows(table) for table in shared}
        return [self.section(*each) for each in rows.items()]


def words():
    def said(phrase):
        return phrase.replace(", {}", "").format("the power", units="units", where="a region")

    def meanings(heading, known, english_words, intro):
        return grid(
            heading, ("Word", "Means"), [(f"`{w}`", english_words[w]) for w in known], intro
        )

    yield grid(
        "Moments",
        ("`on`", "It comes when", "It gives"),
        [(f"`{name}`", said(m.phrase), code(m.gives)) for name, m in MOMENTS.items()],
        f"The phases are {code(TURN)}.",
    )
    for heading, known in ("forbid", actions.FORBIDDEN), ("permit", actions.PERMITTED):
        rows = [(f"`{name}`", said(a.phrase), code(a.gives)) for name, a in known.items()]
        yield grid(f"Actions to {heading}", ("`action`", "To", "It gives"), rows)
    own = [name for name in changes.NUMBERS if name in attrs.fields_dict(UnitKind)]
    gives = {name: figure.gives for name, figure in changes.FIGURES.items()}
    yield grid(
        "Numbers that can be changed",
        ("Number", "Is", "It gives"),
        [
            (f"`{name}`", NUMBERS.get(name, name.replace("_", " ")), code(gives.get(name, ())))
            for name in changes.NUMBERS
            if name not in own
        ],
        f"A unit's own numbers are {code(own)}. These are the others.",
    )
    read = {name: need for name, (need, _) in readings.NUMBERS.items()}
    yield grid(
        "Numbers that can be read",
        ("Name", "Is", "It needs"),
        [
            (f"`{name}`", english.NUMBERS.get(name, name), code([need] * bool(need)))
            for name, need in read.items()
            if name not in own
        ],
        f"An amount can name a parameter, a counter, a name that is started, or one of these. With "
        f"a unit in question it can also name {code(name for name in read if name in own)}.",
    )
    yield meanings(
        "Words for powers", context.RELATIONS, english.POWERS, "A power or a side can be named too."
    )
    regions = [*queries.REGION_WORDS, *queries.WHOLE]
    yield meanings(
        "Words for regions", regions, english.REGIONS, "A tag of the map names all its regions."
    )
    yield meanings("Words for units", ["these", *context.GROUPS], english.UNITS, "")


def page():
    """The manual as it should be."""
    before, rest = PAGE.read_text(encoding="utf-8").split("<!-- reference -->\n")
    body = "\n\n".join([*Tables().sections(), *words()])
    return (
        f"{before}<!-- reference -->\n\n{body}\n\n{rest[rest.index('<!-- end of reference -->') :]}"
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
    (DOCS / schema.FILE).write_text(schema.as_text(), encoding="utf-8")
