import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from axisgame import rules
from axisgame.core.files import rules_folder
from axisgame.rules.language import schema
from tests.rules import editions_page, reference

VALIDATOR = jsonschema.Draft7Validator(json.loads(schema.as_text()))


def faults(text):
    return [error.message for error in VALIDATOR.iter_errors(tomllib.loads(text))]


def test_the_published_schema_and_the_reference_are_current(axisgame):
    published = (reference.DOCS / schema.FILE).read_text(encoding="utf-8")
    assert axisgame("rules", "--schema")[1] == published, "run make docs"
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run make docs"
    assert editions_page.PAGE.read_text(encoding="utf-8") == editions_page.page(), "run make docs"


def test_every_built_in_rule_fits_the_schema():
    VALIDATOR.check_schema(VALIDATOR.schema)
    files = [p for p in Path(rules.__file__).parent.glob("*/*.toml") if p.parent.name != "base"]
    assert len(files) > 100
    assert {p.name: found for p in files if (found := faults(p.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    "tables",
    [
        "change = []",
        "changes = [{ set = { cost = true } }]",
        "changes = [{ if = { round = { at_last = 2 } } }]",
        'units.tank = { domain = "mud", cost = 1 }',
        'units.tank = { domain = "land" }',
        'refits = [{ units = "armor", add_traits = "flies" }]',
        'triggers = [{ on = "buy", then = { gains = 1 } }]',
    ],
)
def test_the_schema_refuses_a_slip(tables):
    assert faults(f'title = "T"\ntext = "T"\n{tables}')


def test_a_starter_names_the_schema_beside_it(axisgame):
    axisgame("rules", "--new", "mine")
    text = (rules_folder() / "mine.toml").read_text(encoding="utf-8")
    beside = rules_folder() / text.splitlines()[0].removeprefix("#:schema ")
    assert (beside.read_text(encoding="utf-8"), faults(text)) == (schema.as_text(), [])
