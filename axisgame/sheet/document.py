"""A document is sections of Markdown. Any plain `str` that goes into one is escaped."""

import html
import re
from collections.abc import Iterable, Sequence
from importlib.resources import files

from attrs import frozen
from markdown_it import MarkdownIt

from axisgame.core.reading import printable
from axisgame.model.phrases import flowed

BOX = "☐"
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Also what begins a list, and what some readers would make a link of.
_SPECIAL = re.compile(r"[][\\`*_|~#$@<>&]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"""


class Markup(str):
    """Markdown that is ours, with all that is a player's escaped."""


def escaped(text: object) -> Markup:
    r"""
    >>> print(escaped("1. <b>|*x*"))
    1\. &lt;b&gt;\|\*x\*
    """
    if isinstance(text, Markup):
        return text
    line = _SPECIAL.sub(lambda m: _ENTITIES.get(m[0], f"\\{m[0]}"), flowed(printable(str(text))))
    return Markup(re.sub(r"^(\d+)([.)])", r"\1\\\2", line))


def form(template: str, *values: object) -> Markup:
    return Markup(template.format(*map(escaped, values)))


def joined(parts: Iterable[object], between: str = " ") -> Markup:
    return Markup(between.join(filter(None, map(escaped, parts))))


def bold(text: object) -> Markup:
    return form("**{}**", text) if escaped(text) else Markup()


def italic(text: object) -> Markup:
    return form("*{}*", text) if escaped(text) else Markup()


def block(*parts: object) -> Markup:
    """Paragraphs, lists and tables that belong together."""
    return joined(parts, "\n\n")


def titled(title: object, *parts: object) -> Markup:
    """Nothing, if there is nothing to put under the title."""
    return block(form("### {}", title), *parts) if block(*parts) else Markup()


def bullets(items: Iterable[object]) -> Markup:
    return joined((form("- {}", item) for item in items), "\n")


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], align: str = "") -> Markup:
    """`align` has a "c" for each column that is centred. With no rows there is no table."""
    if not (body := list(rows)):
        return Markup()
    rule = [Markup(":-:" if how == "c" else "---") for how in align.ljust(len(headings))]
    lines = (f"| {' | '.join(map(escaped, row))} |" for row in (headings, rule, *body))
    return Markup("\n".join(lines))


def boxes(labels: Iterable[object]) -> Markup:
    """A box before each label, which no line's end parts from it."""
    return joined((form("{}\N{NO-BREAK SPACE}{}", BOX, label) for label in labels), " \N{EN SPACE}")


@frozen
class Section:
    title: str
    style: str  # its class in sheet.css
    blocks: Sequence[Markup]

    def parts(self, level: int) -> list[Markup]:
        found = list(filter(None, self.blocks))
        return [form(f"{'#' * level} {{}}", self.title), *found] if found else []


def _parts(document: Sequence[Section]) -> list[tuple[str, list[Markup]]]:
    """The first section's title is the document's."""
    found = ((each.style, each.parts(2 if n else 1)) for n, each in enumerate(document))
    return [(style, parts) for style, parts in found if parts]


def as_markdown(document: Sequence[Section]) -> str:
    return block(*(part for _, parts in _parts(document) for part in parts)) + "\n"


def as_html(document: Sequence[Section]) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference"])
    body = ""
    for style, (heading, *blocks) in _parts(document):
        inner = "".join(f"<article>\n{markdown.render(each)}</article>\n" for each in blocks)
        body += f'<section class="{style}">\n{markdown.render(heading)}'
        body += f"<div>\n{inner}</div>\n</section>\n"
    css = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
    return _PAGE.format(title=html.escape(printable(document[0].title)), style=css, body=body)
