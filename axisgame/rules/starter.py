"""A new rule file for a player to edit."""

from pathlib import Path

import tomli_w

from axisgame.core.files import naming, read_text, rules_folder, write_text
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.model.phrases import sentence
from axisgame.rules.catalogue import own_id
from axisgame.rules.language import schema


def write_starter(name: str) -> tuple[str, Path]:
    """Returns the new rule's id and its file."""
    title = printable(name).strip().removesuffix(".toml")[:60]
    rule_id = own_id(title)
    path = rules_folder() / f"{rule_id.partition('.')[2]}.toml"
    text = read_text(Path(__file__).with_name("starter.toml")).replace("RULE_ID", rule_id)
    heading = tomli_w.dumps({"title": sentence(title.replace("-", " "))})
    text = text.replace("title = RULE_TITLE\n", heading)
    with naming(path):
        if path.exists():
            raise BadFile("there is a file of that name already. Edit it, or choose another name.")
        write_text(path.with_name(schema.FILE), schema.as_text())
        write_text(path, f"#:schema ./{schema.FILE}\n{text}")
    return rule_id, path
