"""The editions, in `base/`: each a rule file that states how it differs from the one it extends."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from axisgame.core.files import naming, read_text
from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.model.cards import OF_EDITION, Card
from axisgame.model.phrases import flowed
from axisgame.rules.language.file import read_file
from axisgame.rules.rule import Rule

FOLDER = Path(__file__).with_name("base")
_NAMED = ("units", "advances", "charts")


@frozen
class Edition:
    """`base` has its units and research. Each of its `parts` is a rule that is always on."""

    name: str
    base: Rule
    parts: tuple[Rule, ...]
    generation: int  # how many editions it descends from


def edition_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def edition(name: str) -> Edition:
    if name not in (known := edition_names()):
        raise BadFile(f"there is no edition called {name[:40]!r}.{did_you_mean(name, known)}")
    data = _tables(name)
    parts, generation = data.pop("parts", {}), data.pop("generation", 0)
    rules = (_rule(name, f"{OF_EDITION}{part}", table) for part, table in parts.items())
    return Edition(name, _rule(name, "base.game", data), tuple(rules), generation)


def _rule(name: str, rule_id: str, data: dict[str, Any]) -> Rule:
    with naming(origin := f"{name}.toml: {rule_id}"):
        file = read_file(data)
    card = Card(rule_id, file.title, flowed(file.text), flowed(file.author))
    return Rule(evolve(card, rulings=tuple(map(flowed, file.rulings))), file, origin)


def _tables(name: str) -> dict[str, Any]:
    """A unit, advance or chart is altered key by key. A part, or anything else, is replaced whole.

    `without` lists what is not inherited, as in "parts.victory" or "charts".
    """
    own = tomllib.loads(read_text(FOLDER / f"{name}.toml"))
    if "extends" not in own:
        return own
    whole = _tables(own.pop("extends"))
    whole["generation"] = whole.get("generation", 0) + 1
    for table, _, entry in (key.partition(".") for key in own.pop("without", ())):
        if entry:
            del whole[table][entry]
        else:
            whole[table] = type(whole[table])()
    for table in _NAMED:
        for entry, keys in own.pop(table, {}).items():
            whole[table][entry] = whole[table].get(entry, {}) | keys
    return whole | own | {"parts": whole.get("parts", {}) | own.get("parts", {})}
