"""A choice of rules in a file: kept by name in the rules folder, or shared with another table."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from attrs import Factory, evolve, frozen

from axisgame.core.files import naming, read_text, rules_folder, write_text
from axisgame.core.reading import parse_toml, read
from axisgame.core.refusal import BadFile
from axisgame.model.cards import InForce, Setting
from axisgame.model.names import slug
from axisgame.rules.catalogue import SELECTION_SUFFIX, Catalogue, built_in_ids, own_rule
from axisgame.rules.language.file import WORD
from axisgame.rules.rule import LONGEST as LONGEST_RULE

FORMAT = 1
LONGEST, LONGEST_NAME = 2_000_000, 60  # characters
MOST_RULES, MOST_OWN = 500, 200


@frozen
class SavedSelection:
    """A choice that a table has given a name."""

    name: str
    rules: tuple[str, ...] = ()
    set: dict[str, Setting] = Factory(dict)
    own_rules: dict[str, str] = Factory(dict)  # by id, the text of a rule file
    map: str = ""
    own_map: dict[str, Any] = Factory(dict)  # the tables of that map, unless it is the game's
    # A shared file has both. TOML that is cut short between two lines is still TOML.
    format: int | None = None
    end: dict[str, str] | None = None

    @property
    def is_shared(self) -> bool:
        """It takes nothing from the player's other files."""
        return self.format is not None


@frozen
class SelectionFile:
    path: Path
    choice: SavedSelection

    def ids(self, catalogue: Catalogue) -> list[str]:
        """Its rules. Those that it holds join the catalogue, in place of any with their ids."""
        choice = self.choice
        for rule_id, text in choice.own_rules.items():
            rule = own_rule(text, f"{self.path}: the rule {rule_id[:80]}", rule_id)
            if rule.id != rule_id:
                raise BadFile(f"{self.path}: own_rules: {rule_id[:80]} has the id {rule.id}.")
            catalogue.add(rule)
        if not choice.is_shared:
            return [catalogue.find(each).id for each in choice.rules]
        for rule_id in (each for each in choice.rules if each not in choice.own_rules):
            if rule_id in built_in_ids():
                catalogue.keep_built_in(rule_id)
            elif rule_id not in catalogue or catalogue[rule_id].source:
                raise BadFile(
                    f"{self.path}: the rule {rule_id[:80]} is neither in this file nor the game's. "
                    "It may need a plug-in, or a newer axisgame."
                )
        return list(choice.rules)


def read_choice(text: str, by_name: bool = False) -> SavedSelection | None:
    """None if the text is a rule's. `by_name` says that its file is named as a choice is."""
    if len(text) > LONGEST:
        raise BadFile(
            f"a rule file is at most {LONGEST_RULE} characters long, and a shared file {LONGEST}."
        )
    data = parse_toml(text)
    if "title" in data or not (by_name or "rules" in data):
        return None
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadFile(f"this shared file has format {version}, and needs a newer axisgame.")
    if ("format" in data) != ("end" in data):
        raise BadFile("this shared file is not whole: it lacks its format or its last line, [end].")
    choice = read(data, SavedSelection)
    if len(choice.rules) > MOST_RULES or len(choice.own_rules) > MOST_OWN:
        raise BadFile(f"a choice has at most {MOST_RULES} rules, and holds at most {MOST_OWN}.")
    if choice.own_map and not choice.map:
        raise BadFile('own_map needs a name, such as: map = "my-map"')
    for each in choice.rules if choice.is_shared else ():
        if not re.fullmatch(rf"{WORD}\.{WORD}", each):
            raise BadFile(f"rules: a shared file names rules by their ids, unlike {each[:60]!r}.")
    return evolve(choice, name=" ".join(choice.name.split())[:LONGEST_NAME])


def in_file(path: Path) -> SelectionFile | None:
    with naming(path):
        choice = read_choice(read_text(path), path.name.endswith(SELECTION_SUFFIX))
    return SelectionFile(path, choice) if choice else None


def saved_selections() -> list[SelectionFile]:
    found = []
    for path in sorted(rules_folder().glob(f"*{SELECTION_SUFFIX}")):
        with suppress(BadFile):
            found.append(in_file(path))
    return list(filter(None, found))


def path_for(name: str) -> Path:
    return rules_folder() / f"{slug(name)}{SELECTION_SUFFIX}"


def settings_of(in_force: Iterable[InForce]) -> dict[str, Setting]:
    return {f"{r.id}.{name}": value for r in in_force for name, value in r.settings.items()}


def save_selection(name: str, in_force: Iterable[InForce]) -> None:
    """It holds the text of any rule that the rules folder lacks, as one from a shared file."""
    rules, here = list(in_force), Catalogue()
    table = {"name": name, "rules": [rule.id for rule in rules], "set": settings_of(rules)}
    lacking = (r for r in rules if r.source and (r.id not in here or here[r.id].source != r.source))
    if own := {rule.id: rule.source for rule in lacking}:
        table["own_rules"] = own
    with naming(path := path_for(name)):
        write_text(path, tomli_w.dumps(table, multiline_strings=True))
