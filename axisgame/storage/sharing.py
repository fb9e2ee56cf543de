"""Writing a table's choice of rules as one file, which `rules/selection_file.py` reads."""

from pathlib import Path

import tomli_w

from axisgame.core.files import naming, write_new, write_text
from axisgame.core.refusal import BadFile
from axisgame.model.names import slug
from axisgame.model.ruleset import RuleSet
from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.rules import selection_file
from axisgame.rules.catalogue import SELECTION_SUFFIX
from axisgame.storage import maps, opening

_HEAD = "# House rules for axisgame. To play them: axisgame new --rules THIS-FILE\n"


def shared_text(name: str, rules: RuleSet) -> str:
    board, in_force = opening.chosen_board(rules), rules.in_force.values()
    own_map = {} if maps.is_shipped(board) else dict(board.source)
    optional = {
        "map": board.name if own_map or board.name != DEFAULT_MAP else "",
        "set": selection_file.settings_of(in_force),
        "own_rules": {rule.id: rule.source for rule in in_force if rule.source},
        "own_map": own_map,
    }
    keys = {"format": selection_file.FORMAT, "name": name, "rules": list(rules.in_force)}
    keys |= {key: value for key, value in optional.items() if value}
    text = _HEAD + tomli_w.dumps(keys | {"end": {}}, multiline_strings=True)
    selection_file.read_choice(
        text
    )  # what is past a limit is refused here, and not at the other table
    return text


def share_in(folder: Path, name: str, rules: RuleSet) -> Path:
    """Under a name that is free."""
    return write_new(folder, slug(name), SELECTION_SUFFIX, shared_text(name, rules))


def share(name: str, rules: RuleSet, path: Path) -> None:
    """It replaces only an earlier shared file, since rules, maps and scenarios are TOML too."""
    with naming(path):
        if path.suffix.casefold() != ".toml" or "," in path.name:
            raise BadFile("a shared file's name ends in .toml, and has no comma.")
        if path.is_file() and not _is_shared(path):
            raise BadFile("this is not a shared file, so it was left as it is. Give another name.")
        write_text(path, shared_text(name, rules))


def _is_shared(path: Path) -> bool:
    try:
        found = selection_file.in_file(path)
    except BadFile:
        return False
    return bool(found and found.choice.is_shared)
