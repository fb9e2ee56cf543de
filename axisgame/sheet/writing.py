"""A sheet as a file."""

from pathlib import Path

from axisgame.core.files import naming, saves_folder, write_new, write_text
from axisgame.core.refusal import BadFile
from axisgame.model.names import slug
from axisgame.model.ruleset import RuleSet
from axisgame.sheet.contents import document
from axisgame.sheet.document import as_html, as_markdown

_WRITERS = {".html": as_html, ".htm": as_html, ".md": as_markdown, ".markdown": as_markdown}


def write_sheet(name: str, rules: RuleSet, path: Path) -> None:
    if not (writer := _WRITERS.get(path.suffix.casefold())):
        raise BadFile(f"{path}: a sheet's name ends in .html, or in .md for Markdown.")
    text = writer(document(name, rules))
    with naming(path):
        write_text(path, text)


def write_beside_the_saves(name: str, rules: RuleSet) -> Path:
    """Under a name that is free."""
    return write_new(saves_folder(), f"{slug(name)}-sheet", ".html", as_html(document(name, rules)))
